"""Questions with a student's own numbers and order, in the window."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog

from homework import lesson_of, save, table
from statlearn_app.lesson.scene import Option
from statlearn_app.lesson.wording import worded
from statlearn_app.shell.cli.describe import scene_lines
from statlearn_app.teaching.authoring.exercise_form import ExerciseForm
from statlearn_app.teaching.exercises.trial import own_numbers
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.text import notes
from statlearn_app.text.markup import plain
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.note import Note
from varying import FIT, SUBSETS, WHY, named, needed, numbers_in, question, with_exercise

TASKS = FIT, SUBSETS, WHY


def at(user, number):
    workspace = user.window.workspace
    workspace.stage.go_to(number) if workspace.stage else workspace.study(number)
    user.wait()
    return workspace.stage.panel


def in_sight(widget, start):
    """The one line that begins so."""
    shown = (note.text for note in widget.findChildren(Note) if note.isVisible())
    (line,) = {line for text in shown for line in notes.plain_lines(text) if line.startswith(start)}
    return line


def rows(panel):
    return [line.note.text for line in panel.answers.options if line.isVisible()]


def do_homework(user, path, seed):
    """From what is on screen alone. Returns the row of the right option, and the last question."""
    user.open_file(save(path, student_copy(TASKS)))
    stage = user.window.workspace.stage
    with patch("statlearn_app.teaching.exercises.attempts.new_seed", lambda: seed):
        user.type(stage.name_bar.field, seed)
    asked = in_sight(stage, "A class has")
    assert f"A class of {numbers_in(asked)[0]:.0f}" in stage.title.markup
    user.type(stage.panel.fields[0], str(needed(asked)))
    panel = at(user, 1)
    right = rows(panel).index(str(2 ** int(*numbers_in(in_sight(stage, "How many")))))
    user.push(panel.answers.options[right])
    at(user, 2).answers.writing.field.insertPlainText("Radon.")
    last = in_sight(stage, "Why are")
    assert at(user, 1).answers.options[right].button.isChecked()
    described = "\n".join(scene_lines(user.window, stage.scene))
    assert (
        f"Answer: {right + 1}" in described and f"({right + 1}) {rows(panel)[right]}" in described
    )
    user.press("Ctrl+S")
    return right, last


@pytest.mark.sweep
def test_each_student_has_their_own_numbers_and_order_and_gets_their_marks(user, tmp_path):
    names = "Ada", "Bo", "Cy", "Di"
    done = [do_homework(user, tmp_path / "in" / f"{name}.statlearn", name) for name in names]
    assert all(len(set(found)) > 1 for found in zip(*done, strict=True))
    marks = [row["marks"] for row in table(tmp_path / "in", lesson_of(*TASKS))]
    assert marks == [["1", "1", ""]] * 4

    user.open_file(save(tmp_path / "own.statlearn", lesson_of(*TASKS)))
    with patch.object(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "in")):
        user.window.menus.homework.mark_folder()
    dialog = user.window.menus.homework.dialog
    view, scores = dialog.review.view, dialog.book.scores
    for file, (_, asked) in zip(scores.submissions, done, strict=True):
        for task in (FIT, SUBSETS):
            view.show_answer(file, task, file.mark(task))
            assert view.stage.panel.tracker.judgement.passed
        view.show_answer(file, WHY, file.mark(WHY))
        assert view.task.text == asked
        assert view.solution.text.endswith(f"any {numbers_in(asked)[0] + 2:.0f}.")
        dialog.review.begin(FIT, scores.submissions, file)
        title = worded(FIT, own_numbers(file.student, FIT)).title
        assert dialog.review.tasks.currentText() == f"1. {title}"
    dialog.close()


@pytest.mark.sweep
def test_other_numbers_change_the_words_the_hint_the_slip_and_the_solution(user, tmp_path):
    user.open_file(save(tmp_path / "own.statlearn", lesson_of(*TASKS)))
    panel, stage, seen = at(user, 0), user.window.workspace.stage, set()
    panel.hint.trigger()
    for _ in range(4):
        asked = in_sight(stage, "A class has")
        seen.add(asked)
        size = f"{numbers_in(asked)[0]:.0f}"
        assert size in panel.help.text and size in stage.title.markup
        user.type(panel.fields[0], str(needed(asked) - 1))
        assert panel.remark.text == f"Round up, to {needed(asked)}."
        panel.seed.roll.trigger()
    assert len(seen) > 1 and panel.fields[0].text() == ""
    panel.solution.trigger()
    right = needed(in_sight(stage, "A class has"))
    assert panel.fields[0].text() == str(right) and panel.help.text.strip().endswith(f"= {right}$")
    assert plain(panel.feedback.markup) == "✓ This is a solution."


def test_the_right_option_is_lit_wherever_it_stands(user, tmp_path):
    user.open_file(save(tmp_path / "own.statlearn", lesson_of(SUBSETS)))
    panel, places = at(user, 0), set()
    assert rows(panel) == ["32", "25", "10", "None of these"]
    for _ in range(5):
        panel.seed.roll.trigger()
        panel.solution.trigger()
        lines = panel.answers.options
        (lit,) = [at for at, line in enumerate(lines) if line.property("state") == "right"]
        assert rows(panel)[lit] == str(2 ** int(*numbers_in(panel.task)))
        assert lines[lit].button.isChecked()
        places.add(lit)
    assert len(places) > 1


@pytest.mark.parametrize(
    "scene",
    [
        *TASKS,
        with_exercise(FIT, tolerance=0),
        with_exercise(SUBSETS, options=(Option("Two\nlines", True, "One\n\nTwo"), Option("No"))),
    ],
)
def test_the_form_keeps_all_of_a_question(qtbot, scene):
    qtbot.addWidget(form := ExerciseForm(scene, (scene,)))
    assert (form.exercise, form.numbers, form.problem) == (scene.exercise, scene.numbers, "")


def test_numbers_and_a_tolerance_are_typed_in_the_form(qtbot):
    qtbot.addWidget(form := ExerciseForm(replace(FIT, numbers=()), ()))
    form.number_lines.setPlainText(
        'H = [C(5, 2), "0,5", 7,]  # sizes\n# The key\n\nSECRET_n = "max(H, 3)"'
    )
    assert form.numbers == named(H=["C(5, 2)", "0,5", 7], SECRET_n="max(H, 3)")
    assert form.options[1].reading.text() == "read as 9"
    qtbot.keyClicks(form.tolerance, "2")
    assert form.exercise.tolerance == 2
    qtbot.keyClick(form.tolerance, "\b")
    assert form.exercise.tolerance is None and not form.problem
    form.number_lines.setPlainText("H = [1, 2")
    assert form.problem.startswith("Write “H = [1, 2” as name")


def test_the_calculator_keeps_a_root_as_it_was_typed(user):
    user.open("pac", family="count", size="2^10", delta=0.05)
    user.type(user.field("size"), "ceil(exp(10))")  # 22,027
    user.type(user.field("epsilon"), "1/sqrt(1000)")
    assert user.verdict.startswith("411 examples")  # √1000 · ln 440,540 = 410.96
    assert r"1/\sqrt{1000}" in user.part(Formula).latex
    assert "≈ 0.03162" in user.control("epsilon").note.text()
    user.type(user.field("size"), "exp(10)")
    assert "not exactly a whole number" in user.field("size").problem


def test_other_numbers_are_never_the_same_again(user, tmp_path):
    user.open_file(save(tmp_path / "own", lesson_of(question("Double {{a}}.", "2*a", a=[2, 3]))))
    panel, seen = at(user, 0), []
    for _ in range(8):
        seen.append(panel.task)
        panel.seed.roll.trigger()
    assert seen == ["Double 2.", "Double 3."] * 4


@pytest.mark.sample(1)
@pytest.mark.parametrize("text", ["ln(500/0.01)/0.02", "ceil(495.5)", "n = 3/8"])
def test_an_answer_stays_as_it_was_typed(user, tmp_path, text):
    user.open_file(save(tmp_path / "own.statlearn", lesson_of(FIT)))
    panel = at(user, 0)
    user.type(panel.fields[0], text)
    user.press("Return")
    assert panel.answers.texts == (text,) and panel.answers.reading.isVisible()


def test_the_form_shows_every_line_of_numbers(qtbot):
    qtbot.addWidget(form := ExerciseForm(FIT, ()))
    form.show()
    form.number_lines.setPlainText("\n".join(f"a{at} = {at}" for at in range(7)))
    qtbot.waitUntil(lambda: form.number_lines.verticalScrollBar().maximum() == 0)
