"""An attempt outlasts other windows, R, Undo and Esc."""

from dataclasses import replace

import pytest
from msgspec import structs
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest

from homework import BUILD, LESSON, NUMBER, SCENES, load, save
from statlearn_app.labs import registry
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.scene import Lesson, SavedAttempt
from statlearn_app.teaching import built_in
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.widgets.controls.fields import NumberField

COURSE = built_in.scenes_of(built_in.COURSE)
CHOICES = [at for at, one in enumerate(COURSE) if one.exercise and one.exercise.goal == "choice"]


def settings_in(folder):
    return QSettings(str(folder / "settings"), QSettings.Format.IniFormat)


def options_at(user, number):
    user.window.workspace.study_built_in(built_in.COURSE)
    user.window.workspace.stage.go_to(number)
    user.wait()
    return user.window.workspace.stage.panel.answers.options


def chosen_at(user, number):
    return [at for at, one in enumerate(options_at(user, number)) if one.button.isChecked()]


def restart(user):
    user.leave()
    user.arrive()


@pytest.mark.sweep
def test_two_windows_add_up_their_answers_to_the_course(user, other_user, tmp_path):
    first, second = CHOICES[:2]
    user.settings, other_user.settings = settings_in(tmp_path), settings_in(tmp_path)
    assert chosen_at(other_user, first) == []
    user.push(options_at(user, first)[1])
    restart(user)
    other_user.push(options_at(other_user, second)[0])
    restart(other_user)
    assert (chosen_at(user, first), chosen_at(user, second)) == ([1], [0])


@pytest.mark.sweep
def test_answers_that_were_stored_under_one_key_still_count(user, tmp_path):
    first, second = CHOICES[:2]
    scene = COURSE[first]
    answer = SavedAttempt(exercise=scene.id, lab=scene.lab, numbers=0, typed=("2",))
    user.settings = settings_in(tmp_path)
    stored = encode(Lesson("shattering", {}, attempts=(answer,)), registry)
    user.settings.setValue("practice", stored.decode())
    user.push(options_at(user, second)[0])
    restart(user)
    assert (chosen_at(user, first), chosen_at(user, second)) == ([1], [0])


@pytest.mark.sweep
def test_answers_that_cannot_be_read_are_set_aside(user, tmp_path):
    newer = '{"format": "statlearn", "version": 99}'
    user.settings = settings = settings_in(tmp_path)
    settings.setValue(f"answers/{COURSE[CHOICES[0]].id}", newer)
    options = options_at(user, CHOICES[0])
    assert "cannot be read" in user.window.notice.label.text()
    user.push(options[0])
    restart(user)
    assert newer in map(settings.value, settings.allKeys())
    assert chosen_at(user, CHOICES[0]) == [0]


@pytest.fixture(params=["study", "homework", "chapter"])
def path(request, user, tmp_path):
    """An open lesson, in each way that its tasks can be shown."""
    lesson = student_copy(SCENES) if request.param == "homework" else LESSON
    if request.param == "chapter":
        first = structs.replace(SCENES[0], chapter="One")
        lesson = replace(lesson, scenes=(first, *SCENES[1:]))
    user.open_file(path := save(tmp_path / "work.statlearn", lesson))
    if request.param == "homework":
        user.type(user.window.workspace.stage.name_bar.field, "Ada")
    else:
        user.window.workspace.study(0)
    return path


def at(user, scene):
    user.window.workspace.stage.go_to(SCENES.index(scene))
    user.wait()
    return user.window.workspace.stage.panel


def solve(user):
    panel = at(user, BUILD)
    user.drag((1, 1), (1.5, 0.5))
    user.wait()
    assert panel.tracker.judgement.passed
    return user.points


def leave_and_come_back(user):
    at(user, NUMBER)
    return at(user, BUILD)


def saved(user, path):
    user.press("Ctrl+S")
    return load(path).attempts


@pytest.mark.sample(1)
def test_r_and_a_page_turn_lose_no_construction(user, path):
    solved = solve(user)
    user.press("R")
    assert user.points == BUILD.views[0].state.points
    assert leave_and_come_back(user).tracker.judgement.passed and user.points == solved
    assert [one.view.state.points for one in saved(user, path)] == [solved]


@pytest.mark.sample(1)
def test_a_solved_construction_is_one_undo_behind_a_new_attempt(user, path):
    solved = solve(user)
    user.press("R")
    user.drag((2, 2), (1.5, 1.5))
    begun = user.points
    leave_and_come_back(user)
    assert user.points == begun != solved
    user.press("Ctrl+Z")
    assert [one.view.state.points for one in saved(user, path)] == [solved] == [user.points]


@pytest.mark.sample(1)
def test_undo_after_coming_back_leaves_the_attempt(user, path):
    solved = solve(user)
    leave_and_come_back(user)
    user.drag((0, 0), (0, 1))
    assert user.points != solved
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert [one.view.state.points for one in saved(user, path)] == [solved] == [user.points]


def type_and_escape(user, field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text) if text else user.press("Del")
    assert field.text() == text
    user.press("Esc")


@pytest.mark.sample(1)
def test_esc_keeps_the_old_answer_on_screen_and_in_the_file(user, path):
    field = at(user, NUMBER).fields[0]
    user.type(field, "14/3")
    for text in ("x5", ""):
        type_and_escape(user, field, text)
        assert [one.typed for one in saved(user, path)] == [("14/3",)] == [(field.text(),)]


@pytest.mark.sample(1)
@pytest.mark.parametrize("slip", ["", "x"])
def test_esc_never_erases_a_recorded_answer(user, path, slip):
    field = at(user, NUMBER).fields[0]
    for answer in ("0.2", "7"):
        type_and_escape(user, field, answer + slip)
        user.press("Esc")
        assert [one.typed for one in saved(user, path)] == [(answer,)] == [(field.text(),)]


def test_esc_leaves_a_labs_number_that_was_saved(user, tmp_path):
    view = user.open("pac")
    shown = (one for one in view.findChildren(NumberField) if one.isVisible())
    field = next(one for one in shown if one.value == view.state.delta)
    user.save_as(tmp_path / "work.statlearn")
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "0.2")
    user.press("Ctrl+S", "Esc")
    assert field.text() == "0.2" and not user.window.isWindowModified()


@pytest.mark.parametrize("path", ["homework"], indirect=True)
def test_esc_keeps_the_students_name(user, path):
    field = user.window.workspace.stage.name_bar.field
    type_and_escape(user, field, "Grace")
    user.press("Ctrl+S")
    assert field.text() == load(path).student == "Ada"


@pytest.mark.sweep
@pytest.mark.parametrize("lab", registry.LABS)
def test_esc_keeps_the_old_value_of_every_field(user, lab):
    view, tried = user.open(lab), set()

    def try_fields():
        for field in view.findChildren(NumberField):
            if field.isVisible() and field.isEnabled() and not field.isReadOnly():
                shown, value = field.text(), field.value
                for text in ("3", "3?"):
                    type_and_escape(user, field, text)
                    assert (field.text(), field.value, field.problem) == (shown, value, "")
                    view.redraw()  # which shows the state, as it would be saved
                    assert field.value == value
                tried.add(field)

    for page in view.model.pages:
        view.open_page(page)
        try_fields()
    assert tried
