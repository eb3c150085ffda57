"""Exercises in the window. tests/labs/test_goals.py has how each is judged."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSettings

from statlearn_app.drawing.points import PointSet
from statlearn_app.teaching import built_in
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.text.markup import plain

SCENES = built_in.scenes_of("exercises")
TITLES = [scene.title for scene in SCENES]


def points(xy, labels=None):
    return {"points": PointSet.of(xy, labels)}


# A wrong attempt, words of its feedback, and a right one. A list is typed; a dict is an edit.
ATTEMPTS = {
    "Four points for rectangles": (
        points([[0, 0], [1, 1], [2, 2], [0, 5]]),
        "bounding box",
        points([[1, 3], [3, 2], [2, 0], [0, 1]]),
    ),
    "Count the dichotomies": (["15"], "Too few", ["16"]),
    "Be the perceptron": (["3", "1", "0"], "wrong sign", ["-1", "3", "0"]),
    "A geometric margin by hand": (["16"], "functional margin", ["16/5"]),
    "Stop it memorising": ({"gamma": 200}, "but only 0 of the", {"gamma": 1, "C": 5}),
    "Choose the degree by eye": ({"degree": 1}, "too stiff", {"degree": 3}),
    # (10(ln 2000 + 1) + ln 80)/10,000 = 0.009039
    "How far can training error mislead?": (["0.009039"], "Take the root", ["9,51%"]),
    "Break the guarantee": ({}, "assumptions hold", {"breach": "noise"}),
}


def begin(user, title):
    user.window.workspace.study_built_in("exercises")
    stage = user.window.workspace.stage
    stage.go_to(TITLES.index(title))
    user.wait()
    return stage, stage.shown.exercise


def attempt(user, panel, answer):
    if isinstance(answer, dict):
        user.view.document.edit(replace(user.view.state, **answer), "Attempt")
    for field, text in zip(panel.fields, answer if isinstance(answer, list) else (), strict=False):
        user.type(field, text)
    user.wait()
    return plain(panel.feedback.markup)


@pytest.mark.sample(1)
@pytest.mark.parametrize("title", ATTEMPTS)
def test_failing_solving_and_looking_up(user, title):
    wrong, why, right = ATTEMPTS[title]
    stage, panel = begin(user, title)
    panel.hint.trigger()
    user.wait()
    assert panel.help.text and not panel.help.problems and not stage.shown.card.problems
    assert why in attempt(user, panel, wrong) and not panel.tracker.judgement.passed
    panel.solution.trigger()
    user.wait()
    assert panel.tracker.judgement.passed and not panel.help.problems
    assert not stage.progress.has_solved(stage.scene)
    user.press("R")
    assert "Solved" in attempt(user, panel, right) and stage.progress.has_solved(stage.scene)
    assert not user.view.presentation.concealed


@pytest.mark.sample(1)
@pytest.mark.parametrize("title", ["Be the perceptron", "Examples for a perfect fit"])
def test_a_seed_gives_other_numbers_and_always_the_same_ones(user, title):
    _, panel = begin(user, title)
    states = [user.view.state]
    for _ in range(3):
        panel.seed.roll.trigger()
        user.wait()
        assert panel.tracker.judgement is None and user.view.state != states[-1]
        states.append(user.view.state)
        panel.solution.trigger()
        user.wait()
        assert panel.tracker.judgement.passed
    user.type(panel.seed.field, "2")
    assert user.view.state == states[2]


@pytest.mark.sweep
def test_what_is_given_cannot_be_changed(user):
    _, panel = begin(user, "Find the widest street")
    given = user.points
    user.drag((3, 2), (2, 2))
    assert user.points == given and "part of the task" in panel.feedback.markup
    begin(user, "Be the perceptron")
    user.view.setFocus()
    user.press("Right")
    assert user.view.state.position == 1


@pytest.mark.sweep
def test_a_point_may_be_added_and_moved_while_the_given_ones_stay(user):
    _, panel = begin(user, "A poor set of five")
    given = user.points
    user.drag((3, 2), (2, 2))
    assert user.points == given and "part of the task" in panel.feedback.markup
    user.click((-1, 0))
    user.wait()
    assert "There are 20" in panel.feedback.markup
    user.drag((-1, 0), (1.05, 0.95))
    user.wait()
    assert panel.tracker.judgement.passed


@pytest.mark.sweep
def test_points_are_erased_by_click_and_key(user):
    _, panel = begin(user, "Keep only what matters")
    for place in ((-3, 3), (-2, 2), (4, 1), (0, -3), (3, -2)):
        assert not panel.tracker.judgement.passed
        user.click(place)
        user.press("Del")
        user.wait()
    assert panel.tracker.judgement.passed


@pytest.mark.sweep
def test_the_table_is_open_only_for_a_task_about_order(user):
    _, panel = begin(user, "The luckiest order")
    given, table = user.points, user.view.point_table.table
    assert table.model().rowCount() == len(given) and not user.view.point_table.message.isVisible()
    rows = (table.model().index(row, 0) for row in (0, len(given) - 1))
    user.drag_pixels(table.viewport(), *(table.visualRect(row).center() for row in rows))
    user.wait()
    assert user.points.xy[-1].tolist() == given.xy[0].tolist() and "takes" in panel.feedback.markup
    begin(user, "Be the perceptron")
    assert not user.view.point_table.isVisible() and user.view.point_table.message.isVisibleTo(
        user.view.point_table
    )


@pytest.mark.sweep
def test_an_attempt_by_mouse_is_kept_while_the_student_looks_ahead(user):
    stage, panel = begin(user, "Three points that beat every line")
    user.drag((0, 2), (0, -1))
    user.wait()
    assert panel.tracker.judgement.passed and "1 solved" in stage.count.text()
    user.press("PgDown", "PgUp")
    assert user.points.xy[2].tolist() == [0, -1]


def test_progress_outlasts_the_window_and_follows_the_exercise(application, tmp_path):
    def progress():
        return Progress(QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat))

    progress().remember(SCENES[1])
    assert progress().has_solved(replace(SCENES[1], note="Reworded"))
    assert [progress().has_solved(scene) for scene in SCENES].count(True) == 1
    perfect, imperfect = (scene for scene in SCENES if scene.exercise.goal == "sample_size")
    progress().remember(perfect)
    assert not progress().has_solved(replace(imperfect, title=perfect.title))


@pytest.mark.sweep
def test_return_leaves_an_answer_ready_to_be_typed_over(user):
    _, panel = begin(user, "Examples for a perfect fit")
    user.type(panel.fields[0], "300")
    assert panel.fields[0].hasFocus() and panel.fields[0].selectedText() == "300"


def test_no_key_leads_to_the_impossible_labelling(user):
    _, panel = begin(user, "A labelling that no disc makes")
    user.press("N")
    user.wait()
    assert not panel.tracker.judgement.passed


def test_a_control_that_leads_away_from_the_task_is_explained(user):
    scene = SCENES[TITLES.index("Catch the positives")]
    user.window.workspace.document.show((replace(scene, controls=("attempt",)),))
    user.window.workspace.study()
    user.control("attempt").click()
    user.wait()
    assert (
        "needs “Try it” switched on" in user.window.workspace.stage.shown.exercise.feedback.markup
    )
