"""Coming back to a scene finds it as it was left, and a long chapter arrives in turns."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from statlearn_app.lesson.scene import CHOICE, Exercise, Option, Scene
from statlearn_app.shell.files.reading import read_lesson
from statlearn_app.teaching import built_in
from statlearn_app.teaching.authoring.section_choice import SectionChoice
from statlearn_app.teaching.situation import Place

TEXT = Scene(title="Rules", note="Some words.")


@pytest.mark.sweep
def test_a_prediction_in_the_course_is_still_revealed_after_esc_and_f5(user):
    workspace = user.window.workspace
    workspace.study_built_in(built_in.COURSE)
    user.press("F5")
    stage = workspace.stage
    number = next(at for at, one in enumerate(stage.scenes) if one.exercise and not one.is_task)
    stage.go_to(number)
    while not stage.panel.tracker.is_revealed:
        user.press("Right")
        user.wait()
    place = stage.place
    for key in ("Esc", "F5"):
        user.press(key)
        user.wait()
    assert stage.place == place and stage.panel.tracker.is_revealed


@pytest.mark.sweep
def test_j_returns_from_the_section_that_teaches_a_question(user):
    exercise = Exercise(CHOICE, options=(Option("Yes", True), Option("No")), section="Rules")
    question = Scene(title="Q", id="q", note="One\n\\pause\nTwo", question="So?", exercise=exercise)
    stage = user.present(question, TEXT)
    user.press("Right")
    stage.panel.section.linkActivated.emit("on")
    user.wait()
    assert stage.scene is TEXT
    user.press("J")
    assert stage.place == Place(0, 1) and not stage.panel.tracker.is_revealed


@pytest.mark.sweep
def test_undo_takes_back_the_changes_that_j_has_brought_back(user):
    user.open("shattering")
    stage = user.present(user.window.labs.as_scene(), TEXT)
    given = user.points
    user.drag(given.xy[0], given.xy[0] + 0.5)
    moved = user.points
    user.press("End", "J")
    assert user.points == moved != given
    user.press("Ctrl+Z")
    assert user.points == given and not stage.shown.is_edited
    user.press("Ctrl+Shift+Z")
    assert user.points == moved


@pytest.mark.sweep
def test_a_heading_stays_in_its_place_in_a_source_when_its_first_scene_moves(user, tmp_path):
    path = tmp_path / "lesson.md"
    path.write_text("# One\n\n## a\n\nx\n\n## b\n\ny\n\n# Two\n\n## c\n\nz\n")
    user.open_file(path)
    user.window.workspace.panel.select(0)
    user.window.workspace.panel.down.trigger()
    assert user.window.lessons.save()
    found = [(scene.chapter, scene.title) for scene in read_lesson(path).lesson.scenes]
    assert found == [("One", "b"), ("", "a"), ("Two", "c")]


def test_scenes_out_of_sight_are_added_later_and_move_nothing(user):
    words = "Words that take up some room. " * 25
    scenes = [Scene(title=f"{at}", note=words, chapter="" if at else "One") for at in range(6)]
    user.window.workspace.document.show(tuple(scenes))
    user.window.workspace.study(5)
    column, tops = user.window.workspace.stage.reader.column, set()
    assert [*column.sections] == [4, 5]
    while column.busy:
        tops.add(column.section.mapTo(column.viewport(), QPoint()).y())
        QApplication.processEvents()
    assert len(tops) == 1 and 0 < min(tops) < column.viewport().height() / 4
    places = [section.y() for section in column.sections.values()]
    assert [*column.sections] == [*range(6)] and places == sorted(places)


@pytest.mark.sweep
def test_a_built_in_lesson_is_read_in_the_background_and_gives_way_to_a_later_wish(
    user, monkeypatch
):
    monkeypatch.setattr(built_in, "_read", {})
    workspace = user.window.workspace
    workspace.commands.built_in["pac-learning"].trigger()
    assert workspace.stage is None and user.window.busy
    workspace.present()
    user.wait()
    assert not workspace.situation.built_in
    workspace.commands.built_in["pac-learning"].trigger()
    user.wait()
    assert workspace.situation.front_built_in == "pac-learning"


@pytest.mark.sweep
def test_the_editor_offers_the_course_once_it_is_read_and_keeps_what_is_typed(qtbot, monkeypatch):
    course = (Scene(title="Later"), TEXT)
    monkeypatch.setattr(built_in, "_read", {built_in.COURSE: course})
    qtbot.addWidget(choice := SectionChoice((TEXT,), "Typed"))
    assert choice.count() == 2
    choice.show()
    qtbot.waitUntil(lambda: not choice.jobs.busy)
    choice.shut_down()
    assert [choice.itemText(at) for at in range(choice.count())] == ["", "Rules", "Later"]
    assert choice.currentText() == "Typed"
