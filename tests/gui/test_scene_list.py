"""A lecturer makes a lesson without editing a file."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from statlearn_app.text.markup import plain


def titles(user):
    listed = user.window.workspace.panel.list
    shown = [listed.item(at).text() for at in range(listed.count())]
    assert shown == [scene.title for scene in user.window.workspace.document.state]
    return shown


def three_scenes(user):
    user.press("Ctrl+K", "Ctrl+2", "Ctrl+K", "Ctrl+3", "Ctrl+K")
    return user.window.workspace.panel


def edit(user, panel):
    user.press("Return")
    user.wait()
    return panel.editor


def confirm(user, editor):
    user.push(editor.confirm)
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)


def test_undo_brings_back_the_work_that_a_click_on_a_scene_displaced(user):
    user.press("Ctrl+K", "Ctrl+K")
    user.place([[0, 0], [5, 1]])
    listed = user.window.workspace.panel.list
    listed.setCurrentRow(0)
    assert len(user.points) == 3
    user.press("Ctrl+Z")
    assert (len(user.points), len(titles(user))) == (2, 2)
    user.press("Shift+Del", "Ctrl+Z")
    assert len(titles(user)) == 2


def test_capture_rename_reorder_and_delete_can_all_be_undone(user):
    three_scenes(user)
    history = [titles(user)]
    assert history[0] == ["Labellings", "The algorithm", "PAC bounds"]
    user.press("F2")
    QTest.keyClicks(QApplication.focusWidget(), "Bounds")
    for keys in ("Return", "Ctrl+Up", "Shift+Del"):
        user.press(keys)
        history.append(titles(user))
    assert history[2:] == [
        ["Labellings", "Bounds", "The algorithm"],
        ["Labellings", "The algorithm"],
    ]
    assert user.window.isWindowModified()
    user.press("Ctrl+Z")
    assert user.window.workspace.panel.list.currentItem().text() == "Bounds"
    user.press("Ctrl+Y")
    for earlier in history[-2::-1]:
        user.press("Ctrl+Z")
        assert titles(user) == earlier


@pytest.mark.sweep
def test_choosing_a_scene_does_not_lose_the_drawing_and_updating_keeps_the_words(user):
    panel = three_scenes(user)
    user.open("shattering")
    user.click((0, 1))
    panel.list.setCurrentRow(0)
    assert "8 of 8" in user.verdict
    user.view.setFocus()
    user.press("Ctrl+Z")
    assert len(user.points) == 4
    user.press("Ctrl+U")
    assert user.window.workspace.document.state[0].views[0].state.points == user.points


def test_a_written_scene_is_saved_reopened_and_presented(user, tmp_path):
    user.open("perceptron")
    user.press("End", "Ctrl+K")
    panel = user.window.workspace.panel
    editor = edit(user, panel)
    editor.note.setPlainText(r'<img src="x.png"> $\frac{1}{2}$ $\frac{1}$')
    editor.question.setPlainText("How many?")
    editor.options.hidden["answer"].click()
    confirm(user, editor)
    user.example("AND")
    user.view.playback.last.trigger()
    panel.add_step.trigger()
    scenes = user.window.workspace.document.state
    user.save_as(tmp_path / "mine.statlearn")
    user.press("Ctrl+N")
    assert titles(user) == []
    user.window.files.open(tmp_path / "mine.statlearn")
    user.wait()
    assert user.window.workspace.document.state == scenes
    user.press("F5")
    user.wait()
    shown = user.window.workspace.stage.shown
    assert shown.view.frame.prompt.isVisible() and shown.view.frame.prompt.text == "How many?"
    assert list(shown.note.problems) == [r"\frac{1}"] and "<img" in shown.note.accessibleName()
    user.press("PgDown")
    assert "4 updates" in user.verdict
    user.press("PgDown")
    assert "17 updates" in user.verdict


@pytest.mark.sweep
def test_a_goal_turns_a_scene_into_an_exercise_if_it_suits(user):
    user.press("Ctrl+K")
    editor = edit(user, user.window.workspace.panel)
    user.choose(editor.exercise.goal, "Drag a hypothesis")
    assert "“Try it” switched on" in editor.problem.markup and not editor.confirm.isEnabled()
    user.choose(editor.exercise.goal, "Count the possible")
    confirm(user, editor)
    user.window.workspace.study()
    panel = user.window.workspace.stage.shown.exercise
    assert user.view.presentation.concealed
    user.type(panel.fields[0], "8")
    assert "Solved" in plain(panel.feedback.markup)
