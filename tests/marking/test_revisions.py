"""Mending a task's words changes no mark, and revising it gives blanks."""

import json
from itertools import permutations

import pytest
from msgspec.structs import replace

from homework import (
    BUILD,
    CHOICE,
    IN_A_ROW,
    NUMBER,
    SIZE,
    attempt,
    hand_in,
    lesson_of,
    load,
    needed_with,
    plane,
    save,
    table,
)
from released import folder
from statlearn_app.drawing.image import Image
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.revisions import difference, option_places, revised
from statlearn_app.lesson.scene import Exercise, Option, Scene
from statlearn_app.lesson.seeds import candidate_numbers
from statlearn_app.lesson.version_2 import exercise_key
from statlearn_app.teaching.homework.copying import checked_copy, student_copy
from statlearn_core import InputError

RELEASED = folder(2) / "homework"


def choice(question, *texts, right=0, title="A question", id="q"):
    options = tuple(Option(text, at == right) for at, text in enumerate(texts))
    return Scene(
        title=title, id=id, question=question, exercise=Exercise("choice", options=options)
    )


def marks(source, *scenes):
    return {
        row["file"]: (row["marks"], row["problem"]) for row in table(source, lesson_of(*scenes))
    }


def as_released(path, scenes, student=None, attempts=()):
    """In format 2, where a task's key took the place of its id."""
    lesson = student_copy(scenes) if student else lesson_of(*scenes)
    file = json.loads(encode(lesson, registry)) | {"version": 2}
    for scene in file["scenes"]:
        del scene["id"], scene["exercise"]["revision"]
    if student:
        file["student"] = student
        file["attempts"] = [
            {"exercise": exercise_key(task), "lab": task.lab, "numbers": numbers, "typed": [typed]}
            for task, numbers, typed in attempts
        ]
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(file))
    return path


@pytest.mark.parametrize(
    "mend",
    [
        {"title": "Something else"},
        {"question": CHOICE.question.replace("points", "poinst").upper()},
        {"answer": "Another explanation"},
    ],
)
def test_mended_words_change_no_mark(tmp_path, mend):
    for name, chosen in (("right", "2"), ("wrong", "3")):
        hand_in(tmp_path / name, name, [attempt(name, CHOICE, chosen)], (CHOICE,))
    assert revised(CHOICE, replace(CHOICE, **mend))[1] == ""
    assert marks(tmp_path, replace(CHOICE, **mend)) == {"right": (["1"], ""), "wrong": (["0"], "")}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Is the set shattered?", "Is the set not shattered?"),
        ("Is the set not shattered?", "Is the set shattered?"),
        ("Is the set shattered by lines?", "Is the set shattered by boxes?"),
        ("Is it so that $A \\subset B$?", "Is it so that $A \\supset B$?"),
        ("Is the bound at most $n!$?", "Is the bound at most $n$?"),
        ("Is the bound at most $R$?", "Is the bound at most $r$?"),
    ],
)
def test_after_other_words_no_answer_is_taken_for_wrong(tmp_path, before, after):
    old, new = choice(before, "Yes", "No"), choice(after, "Yes", "No", right=1)
    for name, chosen in (("yes", "1"), ("no", "2"), ("nothing", "")):
        hand_in(tmp_path / name, name, [attempt(name, old, chosen)], (old,))
    assert marks(tmp_path, new) == {
        "yes": ([""], "Another revision: “A question”."),
        "no": (["1"], ""),
        "nothing": (["0"], ""),
    }


def test_a_change_that_is_taken_back_after_a_mend_restores_the_marks(tmp_path):
    old = choice("Do 3 halfspaces seperate it?", "Yes", "No")
    for chosen in "12":
        hand_in(tmp_path / chosen, chosen, [attempt(chosen, old, chosen)], (old,))
    task = old
    for count in (4, 3):
        task, _ = revised(task, replace(task, question=f"Do {count} half-spaces separate it?"))
    assert marks(tmp_path, task) == {"1": (["1"], ""), "2": (["0"], "")}


def numbered(*classes):
    dimensions = {"halfspaces": "4", "half-spaces": "4", "orthants": "3"}
    dimensions |= {"boxes": "6", "closed boxes": "6"}
    return tuple(
        Scene(
            title=f"Question {number}",
            id=f"q{number}",
            question=f"What is the VC dimension of {name} in 3 dimensions?",
            exercise=Exercise("number", options=(Option(dimensions[name], True),)),
        )
        for number, name in enumerate(classes, start=1)
    )


@pytest.mark.parametrize(
    ("classes", "cells"),
    [
        (("boxes", "halfspaces"), ["0", "1"]),
        (("orthants", "halfspaces", "boxes"), ["1", "0"]),
        (("orthants", "half-spaces", "boxes"), ["1", "0"]),
        (("boxes",), ["0"]),
        (("closed boxes", "halfspaces"), ["", "1"]),
    ],
)
def test_renumbered_questions_are_found_by_their_words(tmp_path, classes, cells):
    tasks = numbered("halfspaces", "boxes")
    hand_in(tmp_path / "a", "A", [attempt("A", task, "4") for task in tasks], tasks)
    found, problem = marks(tmp_path, *numbered(*classes))["a"]
    assert found == cells and bool(problem) == ("" in cells)


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("is_released", [False, True])
def test_reordered_and_respelt_options_change_no_mark(tmp_path, order, is_released):
    before = choice("Which?", "Seperable", "Not seperable", "It depends", right=1)
    texts = "Separable", "Not separable", "It depends"
    after = choice("Which?", *(texts[at] for at in order), right=order.index(1))
    for chosen in "123":
        if is_released:
            as_released(tmp_path / "in" / chosen, (before,), chosen, [(before, 0, chosen)])
        else:
            hand_in(tmp_path / "in" / chosen, chosen, [attempt(chosen, before, chosen)], (before,))
    if is_released:
        (after,) = load(as_released(tmp_path / "own", (after,))).scenes
    assert marks(tmp_path / "in", after) == {"1": (["0"], ""), "2": (["1"], ""), "3": (["0"], "")}


@pytest.mark.parametrize(
    ("old", "new", "places"),
    [
        (("Yes", "No"), ("No", "Yes"), (1, 0)),
        (("Yse", "No"), ("No", "Yes, always"), (1, 0)),
        (("A", "A", "B"), ("B", "A", "A"), (1, 2, 0)),
        (("$n = 3$", "$n = 4$"), ("$n = 4$", "$n = 5$"), (None, 0)),
        (("1", "-1"), ("1", "2"), (0, None)),
        (("Two", "Three"), ("Two", "Four"), (0, None)),
        (("Two", "Three"), ("Two", "Three", "Four"), (0, 1)),
        (("line a", "line b"), ("line c", "line d"), (None, None)),
        (("3", "2", "4"), ("2 points", "3 points", "5 points"), (1, 0, None)),
    ],
)
def test_options_are_paired_by_their_words(old, new, places):
    before, after = choice("?", *old), choice("?", *new)
    assert tuple(map(option_places(before, after).get, range(len(old)))) == places
    assert bool(difference(before, after)) == (None in places or len(old) != len(new))


def pictured(data):
    return replace(CHOICE, note="![](p)", pictures=(Image("p", b"\x89PNG" + data),))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (NUMBER, replace(NUMBER, question="What is $\\ln 10$?"), "other numbers"),
        (NUMBER, replace(NUMBER, question="Give the margin of this line."), "quite differently"),
        (CHOICE, replace(CHOICE, question="How many?"), "words are gone"),
        (pictured(b"a"), pictured(b"b"), "another picture"),
        (BUILD, replace(BUILD, views=(plane([[0, 0]]),)), "set up differently"),
        (BUILD, replace(BUILD, exercise=replace(BUILD.exercise, target=2)), "another target"),
        (BUILD, replace(BUILD, controls=()), "other controls"),
        (CHOICE, replace(CHOICE, exercise=NUMBER.exercise), "another goal"),
    ],
)
def test_a_revised_task_is_left_blank(tmp_path, old, new, reason):
    edited, told = revised(old, new)
    assert reason in told and edited.exercise.revision == 1
    hand_in(
        tmp_path / "a", "A", [attempt("A", old, "1", view=IN_A_ROW if old.lab else None)], (old,)
    )
    assert marks(tmp_path, edited) == {"a": ([""], f"Another revision: “{new.title}”.")}
    assert not difference(old, revised(edited, old)[0])  # and taking the edit back heals that


def test_a_corrected_key_or_tolerance_is_no_revision(tmp_path):
    hand_in(tmp_path / "a", "A", [attempt("A", NUMBER, "6.7")], (NUMBER,))
    keyed = replace(
        NUMBER, exercise=Exercise("number", tolerance=1, options=(Option("6.644", True),))
    )
    assert revised(NUMBER, keyed) == (keyed, "")
    assert marks(tmp_path, keyed) == {"a": (["1"], "")}


@pytest.mark.parametrize(
    ("lesson", "files", "totals"),
    [
        ("comma", "comma", ["2", "2"]),
        ("comma-in-key", "comma", ["2", "2"]),
        ("typo-before", "typo", ["2", "0"]),
        ("typo-mended", "typo", ["2", "0"]),
    ],
)
def test_files_that_the_release_marked_wrongly(lesson, files, totals):
    rows = table(RELEASED / files, load(RELEASED / f"{lesson}.statlearn"))
    assert [(row["total"], row["problem"]) for row in rows] == [(total, "") for total in totals]


@pytest.mark.parametrize(
    ("before", "after", "cell"),
    [
        ({"title": "Sise"}, {"title": "The size of the sample"}, "1"),
        ({"question": "Is teh set seperable?"}, {"question": "Is the set separable?"}, "1"),
        ({"question": "Is the set separable?"}, {"question": "Is the set inseparable?"}, ""),
        ({"question": "Is it symmetric?"}, {"question": "Is it asymmetric?"}, ""),
        ({"question": "Is $a < b$?"}, {"question": "Is $a > b$?"}, ""),
        ({"question": "Can lines do it?"}, {"question": "Can circles do it?"}, ""),
    ],
)
def test_without_ids_only_spelling_may_differ(tmp_path, before, after, cell):
    old, new = replace(CHOICE, **before), replace(CHOICE, **after)
    as_released(tmp_path / "in" / "a", (old,), "A", [(old, 0, "2")])
    (row,) = table(tmp_path / "in", load(as_released(tmp_path / "own", (new,))))
    assert row["marks"] == [cell] and bool(row["problem"]) == (cell == "")


def test_two_questions_that_differ_in_their_picture_are_two_tasks(tmp_path):
    first, second = scenes = load(RELEASED / "two-pictures.statlearn").scenes
    hand_in(tmp_path / "new", "A", [attempt("A", first, "1"), attempt("A", second, "2")], scenes)
    old = as_released(tmp_path / "old", scenes, "B", [(first, 0, "2")])
    save(
        tmp_path / "saved again", load(as_released(tmp_path / "x", scenes, "C", [(first, 0, "2")]))
    )
    (tmp_path / "x").unlink()
    unknown = ["", ""], "Not judged: “Picture” and “Picture”."
    assert marks(tmp_path, *scenes) == {
        "new": (["1", "1"], ""),
        "old": unknown,
        "saved again": unknown,
    }
    shown = {one.exercise: one.typed for one in load(old).attempts}
    assert shown[first.id] == shown[second.id] == ("2",)


def test_a_copy_of_only_the_second_picture_is_marked_by_the_second(tmp_path):
    _, second = scenes = load(RELEASED / "two-pictures.statlearn").scenes
    as_released(tmp_path / "a", (second,), "A", [(second, 0, "2")])
    assert marks(tmp_path, *scenes) == {"a": (["1"], "")}


def first_numbers(name, task):
    return next(candidate_numbers(name, exercise_key(task)))


def test_a_name_that_was_corrected_in_the_release_costs_no_mark(tmp_path):
    numbers = first_numbers("ada lovelce", SIZE)
    work = [(SIZE, numbers, str(needed_with(numbers)))]
    as_released(tmp_path / "in" / "ada", (SIZE,), "Ada Lovelace", work)
    own = load(as_released(tmp_path / "own", (SIZE,))).scenes
    assert marks(tmp_path / "in", *own) == {"ada": (["1"], "")}
    as_released(tmp_path / "in" / "friend", (SIZE,), "Bo", work)
    assert marks(tmp_path / "in", *own)["friend"][1].startswith("Same seed as ada")


def test_the_answer_under_the_present_name_is_the_one_that_counts(tmp_path):
    own, other = first_numbers("ada", SIZE), first_numbers("bo", SIZE)
    as_released(
        tmp_path / "a", (SIZE,), " ADA", [(SIZE, own, str(needed_with(own))), (SIZE, other, "1")]
    )
    assert marks(tmp_path, SIZE) == {"a": (["1"], "")}


@pytest.mark.sweep
def test_a_released_task_that_was_solved_as_given_gets_its_point_and_is_not_set_again(tmp_path):
    scenes = load(RELEASED / "untouched-solved.statlearn").scenes
    as_released(tmp_path / "a", scenes, "A")
    assert marks(tmp_path, *scenes) == {"a": (["1", "0", "1"], "")}
    with pytest.raises(InputError, match=r"Scene 1, .* solved as it is given\. Scene 3, "):
        checked_copy(scenes)


def test_released_numbers_that_cannot_be_solved_are_left_blank(tmp_path):
    scenes = load(RELEASED / "mislead.statlearn").scenes
    for number in range(12):
        as_released(tmp_path / f"s{number}", scenes, f"s{number}")
    found = {(*cells, problem) for cells, problem in marks(tmp_path, *scenes).values()}
    assert found == {("0", ""), ("", "Not judged: “Mislead”.")}


@pytest.mark.parametrize(
    ("ids", "cause"), [(("a", "a"), "scenes 1 and 2 have the same id"), (("a", ""), "needs an id")]
)
def test_a_file_must_tell_its_tasks_apart(ids, cause):
    file = json.loads(encode(lesson_of(CHOICE, NUMBER), registry))
    for scene, own in zip(file["scenes"], ids, strict=True):
        scene["id"] = own
    with pytest.raises(InputError, match=cause):
        decode(json.dumps(file).encode(), registry)
