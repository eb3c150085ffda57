"""What a student copy holds, and which tasks are refused for one."""

import numpy as np
import pytest
from msgspec.structs import replace

from homework import (
    BUILD,
    CHOICE,
    NUMBER,
    SCENES,
    TRIANGLE,
    WRITTEN,
    load,
    needed_by,
    save,
)
from statlearn_app.__main__ import main
from statlearn_app.drawing.image import Image
from statlearn_app.labs import registry
from statlearn_app.labs.experiments.play.guess.hidden import game_of, shown_round
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.marking_record import HandMark, MarkingRecord
from statlearn_app.lesson.scene import Exercise, Lesson, Option, SavedLab, Scene
from statlearn_app.lesson.seeds import candidate_numbers
from statlearn_app.teaching import built_in
from statlearn_app.teaching.exercises.tasks import given_view
from statlearn_app.teaching.exercises.trial import own_numbers, tried
from statlearn_app.teaching.homework.copying import checked_copy, student_copy
from statlearn_core import InputError


def test_a_copy_holds_no_key():
    pictures = tuple(Image(name, b"\x89PNG" + name.encode()) for name in ("task", "key"))
    drawn = replace(CHOICE, id="drawn", note="![](task)", answer="![](key)", pictures=pictures)
    copy = student_copy((*SCENES, drawn, WRITTEN))
    written = encode(copy, registry).decode()
    for secret in ("SECRET", "4.605", "6.644", "7.25", '"right"', '"key"'):
        assert secret in encode(Lesson("pac", {}, (*SCENES, drawn, WRITTEN)), registry).decode()
        assert secret not in written
    assert "Work alone." in written and "A triangle." in written and '"task"' in written
    assert [scene.id for scene in copy.scenes[:5]] == [scene.id for scene in SCENES]


def test_a_copy_is_the_same_whichever_answer_is_right():
    options = Option("Two", True), Option("Three"), Option("Four")
    other = replace(CHOICE, exercise=Exercise("choice", options=options))
    assert student_copy((other,)) == student_copy((CHOICE,))


def test_a_copy_drops_a_link_to_a_scene_that_it_lacks():
    assert student_copy(SCENES, [0, 1]).scenes[1].exercise.section == "Rules"
    assert student_copy(SCENES, [1]).scenes[0].exercise.section == ""


def test_a_question_without_a_right_answer_is_not_handed_out():
    with pytest.raises(InputError, match="“Lines” has no right answer"):
        student_copy(student_copy(SCENES).scenes)


def test_a_copy_holds_nothing_of_the_class(tmp_path):
    record = MarkingRecord(by_hand=(HandMark("Moodle 7", "size", "", comment="PRIVATE"),))
    own = save(tmp_path / "own.statlearn", Lesson("pac", {}, SCENES, marking=record))
    assert main([str(own), "--student-copy", str(copy := tmp_path / "copy.statlearn")]) == 0
    assert b"PRIVATE" in own.read_bytes() and b"PRIVATE" not in copy.read_bytes()
    assert load(copy).seed == ""


def test_seeds_give_students_many_different_tasks():
    assert len({needed_by(f"s{number}") for number in range(30)}) > 15


def misleading(error):
    state = replace(registry.model_of("experiments").initial(), experiment="play", page="guess")
    views = (SavedLab(replace(state, clues=20, trials=1)),)
    return Scene(
        title="Mislead", id="m", lab="experiments", exercise=Exercise("mislead", error), views=views
    )


def test_each_students_own_numbers_can_be_solved():
    """With 20 examples, most samples allow no fitting rectangle a true error of 0.25."""
    task, seeds = misleading(0.25), [f"s{number}" for number in range(12)]
    assert checked_copy((task,))
    assert sum(bool(tried(task, next(candidate_numbers(seed, "m"))).flaw) for seed in seeds) > 3
    for seed in seeds:
        numbers = own_numbers(seed, task)
        left, bottom, right, top = tried(task, numbers).solution.state.guess
        given = given_view(task, numbers).state
        sample = shown_round(given)
        inside = [left <= x <= right and bottom <= y <= top for x, y in sample.sample]
        assert inside == sample.positive.tolist()
        assert game_of(given).task.errors(np.array([[left, bottom], [right, top]]))[0] >= 0.25


FOUR = replace(BUILD, exercise=replace(BUILD.exercise, target=4), views=BUILD.views[:1])
UPDATES = next(s for s in built_in.scenes_of("exercises") if s.exercise.goal == "updates")


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        (replace(BUILD, views=(TRIANGLE,)), "It is solved as it is given"),
        (FOUR, "No solution is found. There is no such set"),
        (misleading(0.9), "It fails with 40 of 40 students' numbers"),
        (replace(UPDATES, views=UPDATES.views[:1] * 2), "its solution does not solve it"),
        (
            replace(
                NUMBER, exercise=Exercise("number", tolerance=1, options=(Option("3,021", True),))
            ),
            "Type 3021 or 3.021",
        ),
        (
            replace(
                NUMBER, exercise=Exercise("number", tolerance=1, options=(Option("1 1/2", True),))
            ),
            "A space parts two numbers",
        ),
    ],
)
def test_a_task_that_could_not_be_marked_fairly_is_refused(task, reason):
    with pytest.raises(
        InputError, match=f"Scene 2, “{task.title}”, cannot be handed out.*{reason}"
    ):
        checked_copy((CHOICE, task))
    assert checked_copy((CHOICE, task), [0])


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in built_in.LECTURES else pytest.mark.sweep)
        for name in built_in.TITLES
    ],
)
def test_each_built_in_lesson_can_be_handed_out(name):
    assert checked_copy(built_in.scenes_of(name))
