"""Questions, and homework from the teacher's menu to the student and back."""

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from homework import (
    LESSON,
    SCENES,
    SIZE,
    SLIDE,
    TRIANGLE,
    WRITTEN,
    hand_in,
    lesson_of,
    load,
    needed_with,
    save,
    table,
)
from statlearn_app.lesson.scene import Exercise, Lesson, Option, Scene
from statlearn_app.shell.cli.describe import scene_lines
from statlearn_app.teaching.built_in import COURSE, EXERCISES, scenes_of
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.text import notes
from statlearn_app.text.markup import plain


@pytest.fixture
def own(user, tmp_path):
    user.open_file(path := save(tmp_path / "own.statlearn", LESSON))
    return path


def at(user, number):
    workspace = user.window.workspace
    workspace.stage.go_to(number) if workspace.stage else workspace.study(number)
    user.wait()
    return workspace.stage.panel


def said(panel):
    return plain(panel.feedback.markup), panel.remark.text


def buttons(widget):
    return {one.text() for one in widget.findChildren(QAbstractButton) if one.isVisible()}


def test_a_choice_names_the_slip_and_then_explains(user, own):
    panel = at(user, 3)
    user.push(panel.answers.options[0])
    assert said(panel) == ("Not yet.", "SECRET more")
    user.push(panel.answers.options[1])
    assert said(panel) == ("✓ Solved.", "SECRET Radon")
    at(user, 0)
    assert at(user, 3).answers.options[1].button.isChecked()
    assert "✓" in user.window.workspace.stage.title.markup


def test_a_number_names_the_slip_and_its_solution_earns_no_tick(user, own):
    panel = at(user, 4)
    user.type(panel.fields[0], "6.64")
    assert said(panel) == ("Not yet.", "SECRET base 2")
    panel.solution.trigger()
    assert panel.fields[0].text() == "4.60517" and "a solution" in said(panel)[0]
    assert "✓" not in user.window.workspace.stage.title.markup


@pytest.mark.sweep
def test_hints_come_in_stages_and_a_link_leads_there_and_back(user, own):
    panel, workspace = at(user, 1), user.window.workspace
    panel.hint.trigger()
    assert (panel.help.text, panel.hint.text()) == ("Not in a row.", "Next hint")
    panel.hint.trigger()
    assert panel.help.text == "Not in a row.\n\nA triangle." and not panel.hint.isEnabled()
    user.drag((1, 1), (1.5, 0.5))
    panel.section.linkActivated.emit("on")
    user.wait()
    assert workspace.stage.scene.title == "Rules"
    workspace.commands.to_exercise.trigger()
    user.wait()
    assert (
        workspace.stage.panel.tracker.judgement.passed
        and not workspace.commands.to_exercise.isVisible()
    )


def test_the_teacher_chooses_what_to_hand_out(user, own, tmp_path):
    homework = user.window.menus.homework
    homework.make_copy()
    dialog = homework.dialog
    user.push(dialog.none)
    dialog.others.click()
    assert not dialog.confirm.isEnabled()
    dialog.tasks[3].click()
    with user.answering(own):
        user.push(dialog.confirm)
    assert "would replace" in dialog.status.markup and load(own).scenes == SCENES
    with user.answering(tmp_path / "copy"):
        dialog.confirm.click()
    assert [scene.title for scene in load(tmp_path / "copy.statlearn").scenes] == ["Lines"]


def test_a_student_does_the_homework_and_the_teacher_marks_it(user, tmp_path):
    path = save(tmp_path / "in" / "copy.statlearn", student_copy(SCENES))
    user.open_file(path)
    stage = user.window.workspace.stage
    assert not stage.stack.isVisible() and not user.window.isWindowModified()
    user.type(stage.name_bar.field, "s42")
    assert stage.stack.isVisible() and user.window.isWindowModified()
    panel = at(user, 1)
    assert not {"Solution", "Open in the lab"} & buttons(stage) and "Hint" in buttons(stage)
    user.drag((1, 1), (1.5, 0.5))
    panel = at(user, 2)
    needed = needed_with(panel.seed.value)
    for typed in (needed + 1, needed):
        user.type(panel.fields[0], str(typed))
        assert said(panel) == ("Your answer is recorded.", "")
        assert user.view.presentation.concealed and not panel.seed.isVisible()
    user.push(at(user, 3).answers.options[0])
    assert said(stage.panel) == ("Your answer is recorded.", "")
    assert stage.count.text().startswith("3 of 4 attempted")
    user.press("Ctrl+S")
    (row,) = table(path.parent)
    assert (row["student"], row["marks"], row["problem"]) == ("s42", ["1", "1", "0", "0"], "")


@pytest.mark.sweep
def test_homework_is_autosaved_and_the_built_in_exercises_leave_it_alone(user, tmp_path):
    user.window.lessons.protect(tmp_path / "autosave")
    user.open_file(hand_in(tmp_path / "copy.statlearn", "s42", ()))
    user.push(at(user, 3).answers.options[2])
    before = user.window.workspace.attempts.all
    user.window.workspace.study_built_in("exercises")
    number = next(at for at, one in enumerate(user.window.workspace.stage.scenes) if not one.lab)
    user.type(at(user, number).fields[0], "1")
    assert user.window.workspace.attempts.all == before
    user.window.lessons.autosave.write()
    user.leave(killed=True)
    user.arrive()
    user.window.lessons.protect(tmp_path / "autosave")
    user.push(user.window.offer.answers["Restore it"])
    assert user.window.workspace.stage.name_bar.field.text() == "s42"
    assert at(user, 3).answers.options[2].button.isChecked()


@pytest.mark.sample(1)
@pytest.mark.parametrize("built_in", ["", EXERCISES, COURSE])
def test_a_student_who_strays_is_told_so_and_led_back(user, tmp_path, built_in):
    user.open_file(path := hand_in(tmp_path / "copy.statlearn", "s42", ()))
    workspace, back = user.window.workspace, "Back to your homework"
    at(user, 4)
    assert back not in buttons(workspace)
    workspace.leave()
    if built_in:
        workspace.study_built_in(built_in)
    user.wait()
    assert ("do not count" in workspace.front.back_to_homework.advice.markup) == bool(built_in)
    assert back in buttons(workspace)
    user.push(workspace.front.back_to_homework.button)
    assert back not in buttons(workspace)
    user.type(workspace.stage.panel.fields[0], "4.6")
    user.press("Ctrl+S", "Ctrl+3")
    assert [one.typed for one in load(path).attempts] == [("4.6",)]
    assert back in buttons(workspace) and workspace.front.back_to_homework.isHidden()
    assert workspace.front.back_to_lesson.advice.text().startswith("Your homework waits")
    user.press("Ctrl+N")
    assert back not in buttons(workspace)


@pytest.mark.sweep
def test_the_copy_is_described_as_it_is(user, tmp_path):
    asking = Scene(title="Why?", question="Why?", answer="Because.")
    homework = user.window.menus.homework
    for number, scenes in enumerate([(asking,), SCENES]):
        user.open_file(save(tmp_path / "own.statlearn", Lesson("shattering", {}, scenes)))
        homework.make_copy()
        about = homework.dialog.about.markup
        with user.answering(path := tmp_path / f"{number}.statlearn"):
            homework.dialog.confirm.click()
        assert ("keep their answers" in about) == any(one.answer for one in load(path).scenes)
        has_tasks = scenes is SCENES
        assert ("hands the file back" in about) == has_tasks
        assert ("To mark" in user.window.notice.label.text()) == has_tasks


def test_describing_homework_tells_no_answer(user, tmp_path):
    user.open_file(path := hand_in(tmp_path / "copy.statlearn", "s42", ()))
    told = "\n".join(scene_lines(user.window, load(path).scenes[2]))
    assert "smallest n" in told and "Outcome" not in told


def new_question(user, goal):
    user.press("Ctrl+M")
    editor = user.window.workspace.panel.editor
    editor.exercise.goal.show_value(goal)
    editor.exercise.goal.chosen.emit(goal, None)
    return editor, editor.exercise


def test_the_editor_refuses_a_key_of_two_numbers(user):
    editor, form = new_question(user, "number")
    form.options[1].text.setText("1 1/2")
    assert "“1 1/2” is unclear. A space parts two numbers" in editor.problem.markup
    assert not editor.confirm.isEnabled()
    form.options[1].text.setText("1 500")
    assert editor.confirm.isEnabled()


def test_a_question_is_written_in_the_editor(user):
    editor, form = new_question(user, "choice")
    assert "two options" in editor.problem.markup and not editor.confirm.isEnabled()
    for line, text in zip(form.options, ("Yes", "No"), strict=False):
        line.text.setText(text)
    assert "only recorded" in editor.problem.markup
    form.options[1].right.click()
    form.section.setEditText("Overfitting")
    editor.chapter.setText("Quiz")
    user.push(editor.confirm)
    (scene,) = user.window.workspace.document.state
    options = Option("Yes"), Option("No", True)
    assert (scene.chapter, scene.exercise) == (
        "Quiz",
        Exercise("choice", 0, "", options, "Overfitting"),
    )
    assert scene.id


def signed(user, path, name):
    user.open_file(path)
    user.type(user.window.workspace.stage.name_bar.field, name)
    return user.window.workspace.stage


@pytest.mark.sweep
def test_each_copy_draws_its_own_seed_and_a_corrected_name_changes_no_task(user, tmp_path):
    numbers = set()
    for folder in ("first", "second"):
        path = save(tmp_path / folder / "copy.statlearn", student_copy((SIZE,)))
        stage = signed(user, path, "Ada Lovelce")
        task, own = stage.panel.task, stage.panel.seed.value
        numbers.add(own)
        user.type(stage.panel.fields[0], f"n = {needed_with(own)}")
        user.type(stage.name_bar.field, "Ada Lovelace")
        assert (stage.panel.task, stage.panel.fields[0].value) == (task, needed_with(own))
        user.press("Ctrl+S")
        (row,) = table(path.parent)
        assert (row["student"], row["total"], row["problem"]) == ("Ada Lovelace", "1", "")
    assert len(numbers) == 2


def test_a_field_says_how_it_read_an_answer(user, own):
    panel = at(user, 4)
    for typed, reading in [("3/8", "0.375"), ("error = 4,6", "4.6"), ("1/3", "about 0.3333333333")]:
        user.type(panel.fields[0], typed)
        assert plain(panel.answers.reading.markup) == f"Read as {reading}."
    user.type(panel.fields[0], "4.6")
    assert panel.answers.reading.isHidden()
    user.type(panel.fields[0], "3,021")
    assert "Type 3021 or 3.021" in panel.fields[0].problem and panel.tracker.judgement is None


def test_a_student_is_told_of_an_unreadable_answer_before_handing_in(user, tmp_path):
    stage = signed(user, save(tmp_path / "copy.statlearn", student_copy(SCENES)), "Ada")
    user.type(at(user, 4).fields[0], "about five")
    at(user, 0)
    warning = "The answer in scene 5 is unreadable"
    assert stage.count.text().startswith("0 of 4") and warning in stage.name_bar.advice.markup
    user.press("Ctrl+S")
    assert warning in user.window.notice.label.text() and user.window.notice.isVisible()
    user.type(at(user, 4).fields[0], "5")
    user.press("Ctrl+S")
    assert stage.count.text().startswith("1 of 4") and user.window.notice.isHidden()
    assert "hand it in" in stage.name_bar.advice.markup


def test_a_written_answer_is_kept_as_typed_and_its_formulas_are_shown(user, tmp_path):
    stage = signed(
        user, path := save(tmp_path / "c.statlearn", student_copy((WRITTEN, SLIDE))), "A"
    )
    writing, text = stage.panel.answers.writing, "Radon: a*b*c <b> and $x^2$. R B."
    assert writing.field.hasFocus() and writing.preview.isHidden()
    QTest.keyClicks(writing.field, text)
    user.press("Right", "Down")
    user.wait()
    assert stage.number == 0 and said(stage.panel) == ("Your answer is recorded.", "")
    assert notes.plain_lines(writing.preview.text) == ["Radon: a*b*c <b> and x^2. R B."]
    at(user, 1)
    assert at(user, 0).answers.texts == (text,)
    user.press("Ctrl+S")
    assert [one.typed for one in load(path).attempts] == [(text,)]


def test_a_wiped_written_answer_can_be_undone_after_turning_the_page(user, tmp_path):
    stage = signed(user, save(tmp_path / "c.statlearn", student_copy((WRITTEN, SLIDE))), "A")
    QTest.keyClicks(stage.panel.answers.writing.field, text := "Half an hour of work.")
    user.press("Ctrl+A", "X", "PgDown", "PgUp")
    assert stage.panel.answers.texts[0].upper() == "X"
    user.press("Ctrl+Z")
    assert [one.typed for one in user.window.workspace.attempts.all] == [(text,)]


def test_a_copy_with_no_tasks_opens_on_its_scenes(user, tmp_path):
    user.open_file(save(tmp_path / "copy.statlearn", student_copy((SLIDE,))))
    stage = user.window.workspace.stage
    assert stage.shown.note.isVisible() and stage.shown.note.text == "Work alone."
    assert not stage.name_bar.isVisible() and "attempted" not in stage.count.text()


def edited(user, number):
    user.window.workspace.panel.select(number)
    user.window.workspace.panel.edit.trigger()
    return user.window.workspace.panel.editor


def test_the_editor_says_when_an_edit_makes_a_new_revision(user, own):
    editor = edited(user, 4)
    editor.title.setText("Logarithms")
    editor.question.setPlainText("What is $\\ln 100$? Give 3 digits.")
    assert not plain(editor.problem.markup)
    editor.question.setPlainText("What is $\\ln 1000$?")
    assert "new revision of the task: it has other numbers" in editor.problem.markup
    user.push(editor.confirm)
    task = user.window.workspace.document.state[4]
    assert (task.id, task.exercise.revision) == ("number", 1)


def test_a_question_that_is_in_no_file_yet_is_rewritten_without_a_warning(user, own):
    user.window.workspace.panel.add_slide("question")
    editor = user.window.workspace.panel.editor
    for text, is_warned in (("Perhaps", False), ("Never", True)):
        editor.exercise.options[0].text.setText(text)
        assert ("new revision" in editor.problem.markup) == is_warned
        editor.confirm.click()
        user.window.lessons.save()
        editor = edited(user, editor.number)
    editor.abandon()


def test_the_editor_shows_how_it_reads_a_key(user, own):
    editor = edited(user, 4)
    line = editor.exercise.options[0]
    line.text.setText("23/5")
    assert line.reading.text() == "read as 4.6" and not line.reading.isHidden()
    line.text.setText("3,021")
    assert "Type 3021 or 3.021" in editor.problem.markup and not editor.confirm.isEnabled()
    editor.abandon()


@pytest.mark.sweep
def test_a_duplicate_or_a_copied_scene_is_a_task_of_its_own(user, own):
    workspace = user.window.workspace
    workspace.panel.select(3)
    workspace.panel.duplicate.trigger()
    for _ in range(2):
        workspace.study_built_in(EXERCISES)
        workspace.commands.copying.trigger()
    ids = [scene.id for scene in workspace.document.state if scene.exercise]
    copied = len(scenes_of(EXERCISES))
    assert len(ids) == len(set(ids)) == 5 + 2 * copied and ids[2] == "choice"


def test_a_flawed_task_is_refused_before_a_file_is_asked_for(user, tmp_path):
    solved = replace(SCENES[1], views=(TRIANGLE,))
    user.open_file(save(tmp_path / "own.statlearn", lesson_of(SLIDE, solved)))
    homework = user.window.menus.homework
    homework.make_copy()
    with user.answering(tmp_path / "copy"):
        homework.dialog.confirm.click()
    assert "Scene 2, “Shatter three”" in homework.dialog.status.markup
    assert not (tmp_path / "copy.statlearn").exists()
    homework.dialog.reject()
