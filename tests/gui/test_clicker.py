"""What a lecturer's presses do to questions, to runs that were moved by hand, and after a jump."""

import pytest
from msgspec.structs import replace
from pypdfium2 import PdfDocument
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPushButton

from homework import BUILD, CHOICE, IN_A_ROW, NUMBER, SIZE, SLIDE, WRITTEN, save
from printed import handout
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import Exercise, Lesson, SavedLab, Scene
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.teaching.authoring.preview import ScenePreview
from statlearn_app.teaching.lab_scene import LabScene


def view(lab, **fields):
    return SavedLab(replace(registry.model_of(lab).initial(), **fields))


SQUARE = PointSet.of([[1, 1], [-1, 1], [-1, -1], [1, -1]], [1, 1, -1, -1])
CLASSES = Scene(
    title="Two classes",
    lab="shattering",
    answer="Fewer.",
    views=(view("shattering", points=SQUARE), view("shattering", points=SQUARE, family="rays")),
)
TRAINING = Scene(
    title="Training", lab="kernels", walks=True, views=(view("kernels", page="network", epoch=0),)
)
BESIDE_A_LAB = replace(CHOICE, lab="shattering", hidden=("answer",), views=(IN_A_ROW,))


def said(stage):
    panel = stage.panel
    right = [one.note.text for one in panel.answers.options if one.property("state") == "right"]
    typed = panel.answers.texts if panel.answers.is_typed else ()
    return " ".join([*right, *typed, panel.remark.text, panel.help.text]).split()


@pytest.mark.parametrize(
    ("question", "answer"),
    [(CHOICE, "Three SECRET Radon"), (NUMBER, "4.60517"), (WRITTEN, "SECRET hulls")],
)
def test_a_press_reveals_a_question_s_answer_and_leaves_no_attempt(user, question, answer):
    stage = user.present(question, SLIDE)
    assert said(stage) == []
    user.press("PgDown")
    assert stage.place == (0, 1) and said(stage) == answer.split()
    user.press("PgUp")
    assert stage.place == (0, 0) and said(stage) == []
    user.press("PgDown", "PgDown")
    assert stage.number == 1
    user.press("PgUp")
    assert stage.place == (0, 1) and said(stage) == answer.split()
    assert user.window.workspace.attempts.all == () and not stage.progress.has_solved(question)


def test_a_key_after_the_answer_is_the_lecture_s_and_never_an_attempt(user):
    stage = user.present(SLIDE, NUMBER, SLIDE)
    user.press("PgDown", "PgDown", "End")
    assert stage.number == 2
    user.press("PgUp", "Home")
    assert stage.number == 0 and user.window.workspace.attempts.all == ()


@pytest.mark.parametrize(
    "edited",
    [(replace(CHOICE, note="Reworded"), SLIDE), (replace(CHOICE, id="other"),), (NUMBER, SLIDE)],
)
def test_a_question_that_was_edited_or_took_another_s_place_is_hidden(user, edited):
    stage = user.present(CHOICE, SLIDE)
    user.press("PgDown")
    user.window.workspace.exchange_scenes(edited)
    user.wait()
    assert stage.place == (0, 0) and said(stage) == []


def test_a_scene_that_takes_the_place_of_a_finished_one_is_at_its_start(user):
    stage = user.present(replace(SLIDE, id="a", note="x\n\\pause\ny"))
    user.press("PgDown")
    user.window.workspace.exchange_scenes((replace(CLASSES, id="b"),))
    assert stage.place == (0, 0)


def test_the_end_of_a_lecture_shows_no_answer_and_nor_does_its_resumption(user):
    workspace = user.window.workspace
    user.present(CHOICE)
    workspace.show_list()
    user.press("PgDown", "Esc")
    workspace.panel.stay_at(0, None)
    preview = user.window.findChild(ScenePreview)
    wait_while(lambda: preview.busy, lambda: None)
    assert not preview.shown.exercise.tracker.is_revealed
    user.press("F5")
    assert said(workspace.stage) == []


def test_r_clears_a_rehearsed_answer_in_a_lecture_and_keeps_a_student_s(user):
    workspace = user.window.workspace
    workspace.document.show((CHOICE, SLIDE))
    workspace.study()
    user.push(workspace.stage.panel.answers.options[1])
    user.press("R")
    assert said(workspace.stage)[0] == "Three"
    user.press("F5", "R", "End", "Home")
    assert said(workspace.stage) == []


def test_what_was_changed_and_the_way_back_outlast_edits_of_the_words(user):
    stage, workspace = user.present(CLASSES, SLIDE), user.window.workspace
    user.drag((1, 1), (0.5, 0.9))
    dragged = user.points
    workspace.exchange_scenes((reworded := replace(CLASSES, note="Look."), SLIDE))
    assert user.points == dragged != SQUARE
    user.press("End")
    workspace.exchange_scenes((Scene(title="New"), reworded, SLIDE))
    user.press("J")
    assert stage.number == 1 and user.points == dragged


def test_hiding_an_answer_again_leaves_the_lab_as_it_is(user):
    user.present(BESIDE_A_LAB)
    user.press("PgDown")
    user.view.document.edit(replace(user.view.state, family="discs"), "Change")
    user.press("PgUp")
    assert user.view.presentation.withholds and user.view.state.family == "discs"


@pytest.mark.sweep
def test_the_answer_lifts_the_lab_s_curtain_and_a_press_back_drops_it(user):
    user.present(BESIDE_A_LAB)
    assert user.view.presentation.withholds
    user.press("Right")
    assert "6 of 8" in user.verdict
    user.press("Left")
    assert user.view.presentation.withholds and user.view.result is None


@pytest.mark.sweep
def test_the_hall_s_wrong_choice_is_put_right_and_its_right_one_needs_no_press(user):
    stage = user.present(CHOICE, SLIDE)
    user.push(stage.panel.answers.options[0])
    user.press("PgDown")
    assert said(stage)[0] == "Three"
    user.press("PgUp")
    assert said(stage) == ["SECRET", "more"]
    user.push(stage.panel.answers.options[1])
    user.press("PgDown")
    assert stage.number == 1


@pytest.mark.sweep
def test_the_console_shows_the_answer_as_the_next_step(user):
    user.present(CHOICE)
    user.press("N")
    console = user.window.workspace.front.presenter.tools.console
    wait_while(lambda: console.busy, lambda: None)
    assert not console.next.picture.isNull()
    user.press("PgDown")
    wait_while(lambda: console.busy, lambda: None)
    assert console.next.text == "The end of the lesson"


def test_a_student_pages_past_a_question_even_if_it_was_revealed_in_a_lecture(user):
    workspace = user.window.workspace
    workspace.document.show((CHOICE, SLIDE))
    workspace.study()
    user.press("F5", "PgDown", "Esc")
    assert said(workspace.stage) == []
    user.press("PgDown")
    assert workspace.stage.number == 1
    user.press("PgUp")
    assert said(workspace.stage) == []


@pytest.mark.sample(1)
@pytest.mark.parametrize("student", [None, "Ann"])
def test_no_press_solves_a_lab_s_task_or_homework(user, tmp_path, student):
    """This homework has kept its keys, which a student copy does not."""
    scenes = (BUILD, SIZE, *([BESIDE_A_LAB, NUMBER] if student else []))
    lesson = Lesson("shattering", {}, scenes, student=student, seed="1" if student else "")
    user.open_file(save(tmp_path / "a.statlearn", lesson))
    user.press("F5")
    stage, last = user.window.workspace.stage, len(scenes) - 1
    forwards, backwards = [*range(1, last + 1), last], range(last - 1, -1, -1)
    for key, numbers in (("PgDown", forwards), ("PgUp", backwards)):
        for number in numbers:
            user.press(key)
            user.wait()
            assert stage.place == (number, 0) and said(stage) == []
            assert not stage.scene.conceals or user.view.presentation.concealed


@pytest.mark.sweep
def test_a_handout_leaves_a_question_unanswered_and_shows_a_prediction_s_outcome(user):
    guess = replace(
        CHOICE, id="guess", exercise=Exercise("predict", options=CHOICE.exercise.options)
    )
    user.open("shattering")
    pages = PdfDocument(handout(CHOICE, guess))
    texts = ["".join(page.get_textpage().get_text_range().split()) for page in pages]
    assert ["Radon" in text for text in texts] == [False, True]


@pytest.mark.sweep
def test_j_brings_back_what_was_changed_and_r_still_undoes_it(user):
    stage = user.present(SLIDE, CLASSES, replace(CLASSES, title="Again"))
    user.press("2", "Return")
    user.drag((1, 1), (0.5, 0.9))
    dragged = user.view.saved()
    user.press("End")
    assert user.points == SQUARE
    user.drag((-1, 1), (-0.5, 0.5))
    other = user.view.state
    user.press("J")
    assert stage.place == (1, 0) and user.view.saved() == dragged
    user.press("J")
    assert user.view.state == other
    user.press("J", "Right")
    assert user.view.state.family == "rays" and user.points == dragged.state.points
    assert "as it was" in stage.shown.card.text
    user.press("R")
    assert user.view.state == CLASSES.views[1].state and stage.shown.card.text == "Fewer."
    user.drag((1, 1), (0.5, 0.9))
    user.press("Home", "2", "Return")
    assert user.view.state == CLASSES.views[0].state


def test_the_heading_offers_no_way_back_to_an_exercise_that_was_never_left(user):
    user.window.workspace.study()
    buttons = user.window.workspace.stage.heading.findChildren(QPushButton)
    shown = {button.text() for button in buttons if button.isVisible()}
    assert shown == {"Scenes", "Restore", "Open in the lab", "Present", "Close"}


def test_j_brings_back_the_ink(user):
    stage = user.present(SLIDE, replace(SLIDE, title="Other"))
    user.press("P")
    glass = user.window.workspace.front.presenter.tools.glass
    user.drag_pixels(glass, QPoint(100, 400), QPoint(300, 400))
    inked = []
    for key in ("End", "J", "Right", "Left"):
        user.press(key)
        inked.append(stage.grab().toImage().pixelColor(200, 400) != Qt.GlobalColor.white)
    assert inked == [False, True, False, False]


@pytest.mark.sweep
def test_presses_and_j_go_on_from_where_a_run_was_moved_by_hand(user):
    user.present(TRAINING, SLIDE)

    def epoch_after(*keys):
        user.press(*keys)
        user.wait()
        return user.view.clicker_stops().at

    assert epoch_after("PgDown") == 1
    user.view.clicker_stops().go(3)
    assert epoch_after("PgDown") == 4
    user.view.clicker_stops().go(30)
    assert epoch_after("End", "J") == 30
    assert epoch_after("PgUp") == 4


@pytest.mark.sweep
def test_the_next_scene_is_prepared_without_a_second_lab(user, monkeypatch):
    stage = user.present(replace(CLASSES, views=(IN_A_ROW,), answer=""), CLASSES)
    wait_while(lambda: stage.stack.preparation.busy, lambda: None)
    assert user.view.state == IN_A_ROW.state and len(stage.findChildren(LabScene)) == 1
    monkeypatch.setattr(user.view.lab.jobs, "submit", lambda _: pytest.fail("it was computed"))
    user.press("Right")
    assert "14 of 16" in user.verdict
    user.press("Right")
    assert "3 of 16" in user.verdict  # the square has two places along x₁
