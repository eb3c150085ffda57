"""The marks of files in a plain folder."""

import json
import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from homework import (
    BUILD,
    CHOICE,
    IN_A_ROW,
    LESSON,
    NUMBER,
    SCENES,
    SIZE,
    SLIDE,
    TRIANGLE,
    WRITTEN,
    all_right,
    attempt,
    hand_in,
    lesson_of,
    load,
    needed_by,
    plane,
    save,
    table,
)
from statlearn_app.__main__ import main
from statlearn_app.lesson.scene import Exercise, Lesson, Option, SavedLab
from statlearn_app.teaching import built_in
from statlearn_app.teaching.marking import marker
from statlearn_app.teaching.marking.judging import judge


def rows(folder, lesson=LESSON):
    return {
        row["file"]: [row["student"], *row["marks"], row["total"], row["problem"]]
        for row in table(folder, lesson)
    }


@pytest.mark.parametrize(
    ("typed", "passed"),
    [("4.61", True), ("4.6", True), ("461/100", True), ("4.58", False), ("6.64", False)],
)
def test_a_number_passes_within_its_tolerance(typed, passed):
    assert judge(NUMBER, attempt("a", NUMBER, typed)).passed == passed


@pytest.mark.parametrize("typed", ["", "0", "4", "1.5", "two", "9" * 5000])
def test_a_choice_that_does_not_exist_gets_no_point(typed):
    assert not judge(CHOICE, attempt("a", CHOICE, typed)).passed


def test_marks(tmp_path):
    hand_in(tmp_path / "a.statlearn", "A")
    wrong = (
        attempt("B", BUILD, view=plane([[0, 0], [1, 0], [5, 0]])),
        attempt("B", SIZE, str(needed_by("B") - 1)),
        attempt("B", CHOICE, "2"),
    )
    hand_in(tmp_path / "B_123_upload" / "b.statlearn", "B", wrong)
    hand_in(tmp_path / "c.txt", "C", ())
    for clutter in (".DS_Store", "Thumbs.db", "__MACOSX/._a.statlearn"):
        hand_in(tmp_path / clutter, "A")
    assert rows(tmp_path) == {
        "a.statlearn": ["A", "1", "1", "1", "1", "4", ""],
        "B_123_upload/b.statlearn": ["B", "0", "0", "1", "0", "1", ""],
        "c.txt": ["C", "0", "0", "0", "0", "0", ""],
    }


@pytest.mark.parametrize("key", ["3021", "3,021", "3.021"])
@pytest.mark.parametrize("typed", ["3,021", "n = 3,021"])
def test_either_reading_of_an_answer_counts(key, typed):
    task = replace(NUMBER, exercise=Exercise("number", tolerance=0, options=(Option(key, True),)))
    assert judge(task, attempt("a", task, typed)).passed
    assert judge(task, attempt("a", task, "3,022")).passed is False


def test_an_unreadable_answer_is_no_attempt_and_is_shown_to_the_teacher(tmp_path):
    hand_in(tmp_path / "a", "A", [attempt("A", NUMBER, "4.6 or so")], (NUMBER,))
    assert rows(tmp_path)["a"] == ["A", "0", "0", "Unreadable answer: “A logarithm”."]


def test_a_written_answer_is_left_blank_unless_it_is_missing(tmp_path):
    for name, text in (("A", "Because."), ("B", " \n")):
        hand_in(tmp_path / name, name, [attempt(name, WRITTEN, text)], (WRITTEN,))
    assert rows(tmp_path, lesson_of(WRITTEN)) == {
        "A": ["A", "", "", "To mark by hand: “Why?”."],
        "B": ["B", "0", "0", ""],
    }


def test_files_that_share_a_seed_are_flagged(tmp_path):
    hand_in(tmp_path / "a", "A")
    hand_in(tmp_path / "b", "A", typed_as="B")
    hand_in(tmp_path / "c", "C", all_right("A")[1:2])  # another seed, but A's numbers
    hand_in(tmp_path / "d", "D")
    found = {name: row[-1] for name, row in rows(tmp_path).items()}
    assert found["a"] == "Same seed as b: one may be a copy of another."
    assert found["b"].startswith("Same seed as a:") and found["c"].startswith("Same seed as a and")
    assert found["d"] == "" and rows(tmp_path)["b"][-2] == "4"


def test_each_bad_file_gets_a_row_and_the_rest_go_on(tmp_path):
    whole = hand_in(tmp_path / "good", "A").read_bytes()
    (tmp_path / "cut.statlearn").write_bytes(whole[:900])
    (tmp_path / "empty.statlearn").touch()
    (tmp_path / "essay.pdf").write_bytes(b"%PDF-1.4")
    hand_in(tmp_path / "other", "B", (), (replace(CHOICE, id="x", title="X", question="Why?"),))
    save(tmp_path / "teacher's", LESSON)
    hand_in(tmp_path / "twin 1", "C D")
    hand_in(tmp_path / "twin 2", "c  d")
    hand_in(tmp_path / "blank", "", ())
    hand_in(tmp_path / "short", "E", scenes=SCENES[:3])
    found = rows(tmp_path)
    assert {name: (row[-2], row[-1].split()[:1]) for name, row in found.items()} == {
        "good": ("4", []),
        **dict.fromkeys(["cut.statlearn", "empty.statlearn", "essay.pdf"], ("", ["Unreadable:"])),
        **dict.fromkeys(["other", "teacher's"], ("", ["Foreign:"])),
        **dict.fromkeys(["twin 1", "twin 2"], ("4", ["Duplicate:"])),
        "blank": ("0", ["No"]),
        "short": ("", ["Altered,"]),
    }
    assert "twin 2" in found["twin 1"][-1] and "twin 1" in found["twin 2"][-1]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such files")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.statlearn")
    assert rows(tmp_path)["pipe.statlearn"][-1].startswith("Unreadable")


def test_nothing_in_the_students_file_is_trusted(tmp_path):
    easier = replace(BUILD, exercise=replace(BUILD.exercise, target=1))
    one = attempt("A", easier, view=plane([[0, 0]]))
    hand_in(tmp_path / "target", "A", [one], (SLIDE, easier, *SCENES[2:]))
    richer = SavedLab(replace(IN_A_ROW.state, family="rectangles"))
    hand_in(tmp_path / "given", "B", [attempt("B", BUILD, view=richer)])
    hand_in(tmp_path / "peeked", "C", [replace(all_right("C")[2], peeked=True)])
    hand_in(tmp_path / "numbers", "D", [replace(attempt("D", SIZE, "86"), numbers=0)])
    keyed = json.loads(hand_in(tmp_path / "key", "F", [attempt("F", CHOICE, "1")]).read_bytes())
    keyed["scenes"][3]["exercise"]["options"][0]["right"] = True
    (tmp_path / "key").write_text(json.dumps(keyed))
    assert {name: row[-2:] for name, row in rows(tmp_path).items()} == {
        "target": ["", "Another revision: “Shatter three”."],
        "given": ["0", "Altered: “Shatter three”."],
        "peeked": ["0", "Altered: “Lines”."],
        "numbers": ["", "Altered: “How many?”."],
        "key": ["0", "Altered: “Lines”."],
    }


def test_only_the_tasks_that_were_set_get_columns(tmp_path):
    hand_in(tmp_path / "a", "A", scenes=(CHOICE, BUILD))
    (row,) = table(tmp_path)
    assert [*row][:6] == ["file", "student", "1. Shatter three", "2. Lines", "total", "problem"]
    assert [*row.values()][:6] == ["a", "A", "1", "1", "2", ""]


def test_a_slow_attempt_is_left_blank_and_does_not_hold_up_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(marker, "SECONDS_FOR_AN_ATTEMPT", -1)
    scenes = BUILD, CHOICE
    hand_in(
        tmp_path / "a", "A", [attempt("A", BUILD, view=TRIANGLE), attempt("A", CHOICE, "2")], scenes
    )
    assert rows(tmp_path)["a"] == ["A", "", "1", "", "Not judged: “Shatter three”."]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "@A1", "+44", "-5", "007", "1e5", "12-3")),
        *((name, f"'{name}") for name in ("123456789012", "MAR 1", "TRUE", "3,5")),
        *((name, name) for name in ("20261234", "s1234567", "May", 'Wu, "Zoë"', "李明")),
    ],
)
def test_names_stay_text(tmp_path, name, cell):
    hand_in(tmp_path / "a", name, ())
    (row,) = table(tmp_path)
    assert row["student"] == row["typed name"] == cell


def test_the_command_line(tmp_path, capsys):
    own, copy = save(tmp_path / "own.statlearn", LESSON), tmp_path / "copy.statlearn"
    assert main([str(own), "--student-copy", str(copy)]) == 0
    assert load(copy).student == "" and len(load(copy).scenes) == 5
    hand_in(copy, "Zoë")
    assert main([str(own), "--mark", str(tmp_path)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "file,student,1. Shatter three,2. How many?,3. Lines,4. A logarithm,total,problem,"
        "out of,typed name,platform id,late,time,comments",
        "copy.statlearn,Zoë,1,1,1,1,4,,4,Zoë,,,,",
    ]
    for arguments, cause in (
        ([own, "--student-copy", own], "would replace its own input"),
        ([copy, "--mark", tmp_path], "A student copy holds no answers"),
        ([own, "--mark", tmp_path / "absent"], "cannot be read"),
        (["--mark", tmp_path], "--mark needs a lesson FILE"),
        ([own, "--mark", tmp_path, "--describe"], "cannot go with"),
        ([own, "--gradebook", own], "--gradebook needs --mark"),
        ([own, "--mark", tmp_path, "--column", "A"], "--column needs --gradebook"),
        ([own, "--student-copy", copy, "--feedback", "a.zip"], "--feedback needs --mark"),
    ):
        assert main(list(map(str, arguments))) == 1
        assert cause in capsys.readouterr().err
    assert load(own).scenes == SCENES


@pytest.mark.parametrize("name", [built_in.COURSE, built_in.EXERCISES])
def test_a_built_in_lesson_can_be_set_as_homework(tmp_path, name):
    scenes = built_in.scenes_of(name)
    hand_in(tmp_path / "a", "A", (), scenes)
    (row,) = rows(tmp_path, Lesson("pac", {}, scenes)).values()
    assert row == ["A", *["0"] * sum(scene.is_task for scene in scenes), "0", ""]


def test_marking_loads_no_qt(tmp_path):
    own = save(tmp_path / "own.statlearn", LESSON)
    hand_in(tmp_path / "in" / "a", "A")
    flags = [str(own), "--mark", str(tmp_path / "in"), "--feedback", str(tmp_path / "out.zip")]
    program = (
        f"import sys; from statlearn_app.__main__ import main; assert main({flags!r}) == 0; "
        "assert 'PySide6' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
