"""What a lecturer meets who uses the stage and the editor without reading the manual."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from proofs import ORDERING
from statlearn_app.drawing.omission import without
from statlearn_app.drawing.shapes import Text
from statlearn_app.lesson.scene import Scene
from statlearn_app.runtime import theme
from statlearn_app.teaching import numbering
from statlearn_app.teaching.authoring.editor import SceneEditor
from statlearn_app.teaching.exercises.attempts import Attempts, Purpose
from statlearn_app.teaching.exercises.panel import ExercisePanel
from statlearn_app.teaching.scene_menu import SceneMenu
from statlearn_app.teaching.source.reading import read_pasted
from statlearn_app.widgets.plot.plot import Plot

pytestmark = pytest.mark.sweep

LAB = '## A\n```toml perceptron\npoints = "(2, 1) +, (1, 3) +, (-2, -1) -"\n{}\n```\n{}\n'


def lab_scene(words="Words", settings=""):
    return read_pasted(LAB.format(settings, words), None)[0]


def present(user, *scenes):
    user.window.setFixedSize(1280, 720)
    user.window.workspace.document.show(scenes)
    user.press("F5")
    user.wait()
    return user.window.workspace.stage


@pytest.mark.parametrize("count", [5, 82, 500])
@pytest.mark.parametrize("parts", ["none", "sections", "long sections", "chapters"])
def test_every_scene_is_in_a_menu_that_fits_the_screen(user, count, parts):
    every = {"sections": 3, "long sections": 60}.get(parts)
    scenes = tuple(
        Scene(
            title="A long title " * 15,
            is_divider=bool(every and at % every == 2),
            chapter="Part" if parts == "chapters" and at % 30 == 0 else "",
        )
        for at in range(count)
    )
    theme.apply_for_hall(1280, 720)
    menu, chosen = SceneMenu("Scenes", user.window), []
    menu.list_scenes(scenes, [scene.title for scene in scenes], 3, chosen.append)

    def choose_all(one):
        room, size = one.screen().availableSize(), one.sizeHint()
        assert size.height() <= room.height() and size.width() <= 0.55 * room.width()
        for action in one.actions():
            choose_all(action.menu()) if action.menu() else action.trigger()

    choose_all(menu)
    assert chosen == list(range(count))


def test_a_divider_has_only_its_own_number():
    scenes = Scene(title="1 · Lines", is_divider=True), Scene(title="A line")
    assert numbering.listed(scenes, ["1 · Lines", "A line"]) == ["1 · Lines", "2.  A line"]


def test_usual_text_in_a_talk_is_that_of_the_talk(user):
    present(user, Scene(title="A", note="Words"))
    in_hall = theme.current().text_size
    user.press("Ctrl+-", "Ctrl+0")
    assert theme.current().text_size == in_hall == 20
    user.press("Esc", "Ctrl+-", "Ctrl+0")
    assert theme.current().text_size == 14


def test_the_steps_stay_still_when_their_order_is_revealed(user):
    stage = present(user, ORDERING)
    steps = stage.panel.answers.steps
    before = steps.mapTo(stage, QPoint())
    user.press("Right")
    user.wait()
    assert "other orders" in stage.panel.help.text and steps.mapTo(stage, QPoint()) == before


@pytest.mark.parametrize("key", ["Right", "Esc"])
def test_a_fault_leaves_with_its_slide(user, key):
    present(user, Scene(title="A", note="One"), Scene(title="B", note="Two"))
    user.window.fault_raised.emit("Something went wrong.", "Details")
    QApplication.processEvents()
    assert user.window.notice.isVisible()
    user.press(key)
    assert user.window.notice.isHidden()


def test_a_labelled_place_is_in_view_from_the_first_press(user):
    present(user, lab_scene('One\n\\pause\n[](place:9,-8 "far")'))
    frame = user.view.canvas.frame
    ((x, y),) = frame.to_pixels([(9, -8)])
    assert 0 < x < frame.width and 0 < y < frame.height


def test_text_alone_warns_of_the_replies(user):
    scene = lab_scene("::: try\nDrag.\n\n- [x] changed(points)\n  Good.\n:::")
    editor = SceneEditor(user.window, (scene,), 0, lambda _lab: scene)
    editor.text_alone.click()
    assert "replies" in editor.problem.markup
    editor.abandon()


@pytest.mark.parametrize("purpose", [Purpose.LESSON, Purpose.REVIEW])
def test_a_marker_is_not_told_to_drag(user, purpose):
    attempts = Attempts()
    attempts.purpose = purpose
    panel = ExercisePanel(attempts)
    panel.setParent(user.window)
    panel.begin(ORDERING, None)
    assert panel.answers.steps.advice.isHidden() == (purpose is Purpose.REVIEW)


def test_lesson_text_from_the_stage_keeps_what_is_omitted(user):
    user.present(lab_scene(settings='page = "bound"\nomit = ["radius"]'))
    user.window.menus.copy_lab.trigger()
    (pasted,) = read_pasted(f"## B\n{QApplication.clipboard().text()}", None)
    assert pasted.views[0].omit == ("radius",)


@pytest.mark.parametrize(
    ("lab", "fields", "name", "words"),
    [
        ("margins", {"page": "projection"}, "projection", "projection"),
        ("margins", {}, "least", "margin "),
    ],
)
def test_a_label_goes_with_its_object(user, lab, fields, name, words):
    def labels(names):
        pictures = (without(plot.picture, names) for plot in user.view.findChildren(Plot))
        texts = [one.text for picture in pictures for one in picture if isinstance(one, Text)]
        return [text for text in texts if text.startswith(words)]

    user.open(lab, **fields)
    user.wait()
    assert labels(set()) and not labels({name})


def test_an_omitted_event_takes_its_letter_along(user):
    user.open("pac", page="union", union_step="sum")
    user.wait()
    pictures = [without(plot.picture, {"second"}) for plot in user.view.findChildren(Plot)]
    letters = {one.text for picture in pictures for one in picture if isinstance(one, Text)}
    assert letters & {"B₁", "B₂", "B₃"} == {"B₁", "B₃"}
