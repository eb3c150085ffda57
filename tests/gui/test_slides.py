"""A lesson of six scenes, given with a clicker and interrupted by the hall."""

from io import BytesIO

import PIL.Image
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QSettings
from PySide6.QtTest import QTest

from driver import LEFT, RIGHT
from statlearn_app.drawing.image import Image
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.scene import Lesson, SavedLab, Scene
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.teaching.bookmarks import Bookmarks
from statlearn_app.teaching.situation import Place
from statlearn_app.text import notes
from statlearn_core import InputError


def green(size=(80, 45)):
    PIL.Image.new("RGB", size, "#00ff00").save(saved := BytesIO(), "PNG")
    return Image("green", saved.getvalue())


def view(lab, **fields):
    return SavedLab(replace(registry.model_of(lab).initial(), **fields))


SQUARE = PointSet.of([[1, 1], [-1, 1], [-1, -1], [1, -1]], [1, 1, -1, -1])
SCENES = (
    Scene(title="Title", note="# Lines that learn\n\nA first lecture", hidden=("title",)),
    Scene(
        title="A definition",
        note="> **Definition.** The margin is $y(w\\cdot x+b)$.\n\n\\pause\n"
        "> **Theorem.** It stops.\n>\n> \\pause\n> $$k\\le (2R/\\gamma)^2$$\n\n"
        "| rule | step |\n|---|---|\n| unit | $\\eta y$ |",
        question="Why?",
        answer="Because.",
        speaker="Slowly.",
    ),
    Scene(
        title="Predict",
        lab="shattering",
        question="How many?",
        hidden=("answer",),
        views=(view("shattering", points=SQUARE), view("shattering", points=SQUARE, family="rays")),
    ),
    Scene(
        title="A run",
        lab="perceptron",
        note="We start at 0.\n\\step\nA is a mistake.\n\\pause\nSo we add it.\n\\step\nDone.",
        walks=True,
        views=(view("perceptron"),),
    ),
    Scene(
        title="A proof",
        lab="pac",
        walks=True,
        views=(view("pac", evidence="derivation", lines_shown=1),),
    ),
    Scene(title="Page", note="![](green)", pictures=(green(),), hidden=("title",)),
)


@pytest.fixture
def stage(user):
    user.window.setFixedSize(1280, 720)
    user.window.workspace.document.show(SCENES)
    user.press("F5")
    return user.window.workspace.stage


def moment(user, stage):
    user.wait()
    shown = stage.shown
    return stage.number, shown.note.shown_text, shown.card.text, shown.view and shown.view.state


@pytest.mark.sweep
def test_every_key_of_a_clicker_walks_the_same_steps_both_ways(user, stage):
    steps, keys = [moment(user, stage)], ["Right", "Down", "Space", "Return", "PgDown"] * 6
    for key in keys:
        user.press(key)
        steps.append(moment(user, stage))
    steps = steps[: [step[0] for step in steps].index(5) + 1]
    assert [sum(step[0] == at for step in steps) for at in range(6)] == [1, 4, 3, 11, 7, 1]
    assert [step[2] for step in steps[1:5]] == ["Why?", "Why?", "Why?", "Because."]
    assert [step[2] for step in steps[5:8]] == ["", "How many?", "How many?"]
    in_step = [(step[1].count("."), step[3].position, step[3].mended) for step in steps[8:12]]
    assert in_step == [(1, 0, True), (2, 1, False), (3, 1, False), (4, 1, True)]
    for step, key in zip(steps[-2::-1], ["Left", "Up", "Backspace", "PgUp"] * 7, strict=False):
        user.press(key)
        assert moment(user, stage) == step


def test_a_click_advances_and_adds_no_point_until_editing_is_on(user, stage):
    QTest.mouseClick(stage.shown.note, LEFT)
    QTest.mouseClick(stage.shown.note, RIGHT)
    assert stage.place == (0, 0)
    user.press("3", "Return")
    user.click((0, 0.5))
    assert len(user.points) == 4 and "14 of 16" in user.verdict
    user.press("E")
    user.click((0, 0.5))
    assert len(user.points) == 5 and stage.place == (2, 1)


def test_a_what_if_survives_a_press_and_r_stays_at_the_step(user, stage):
    user.press("3", "Return")
    user.drag((1, 1), (0.5, 0.9))
    user.press("Right", "Right")
    assert "4 of 16" in user.verdict  # three places along x₁, where the square has two
    assert user.view.state.family == "rays" and user.points.xy[0, 0] < 0.6
    user.press("R")
    assert user.view.state == SCENES[2].views[1].state and stage.place == (2, 2)
    user.press(*["Right"] * 7)
    before = moment(user, stage)
    user.drag((0, 3), (1, 2))
    assert moment(user, stage) != before
    user.press("R")
    assert moment(user, stage) == before


@pytest.mark.sweep
def test_jumping_and_visiting_lose_no_place(user, stage):
    user.press("4", "Return", *["Right"] * 5)
    here = moment(user, stage)
    user.press("Home")
    assert stage.number == 0
    user.press("J")
    assert moment(user, stage) == here
    user.press("9", "9", "Return")
    assert "no scene 99" in user.window.notice.label.text() and moment(user, stage) == here
    user.press("Ctrl+4")
    assert user.window.workspace.stage is None and user.window.workspace.situation.is_presenting
    user.press("Right", "Esc")
    assert user.window.workspace.stage is stage and moment(user, stage) == here
    user.press("Esc", "F5")
    assert moment(user, stage) == here


def test_a_bookmark_lasts_over_a_restart(tmp_path):
    def bookmarks():
        return Bookmarks(QSettings(str(tmp_path / "s.ini"), QSettings.Format.IniFormat))

    bookmarks().keep("/lessons/a.statlearn", SCENES, Place(3, 5))
    assert bookmarks().of("/lessons/a.statlearn", SCENES) == (3, 5)
    assert bookmarks().of("/lessons/a.statlearn", SCENES[:3]) == (0, 0)
    assert bookmarks().of("b", SCENES) == (0, 0)


@pytest.mark.sweep
def test_the_next_scene_is_ready_at_the_press(user, stage):
    for _ in range(5):
        wait_while(lambda: stage.stack.preparation.busy, lambda: None)
        number = stage.number
        while stage.number == number:
            user.wait()
            stage.forward.trigger()
        shown = stage.shown
        assert not (shown.view and shown.view.lab.jobs.busy)
        assert shown.isEnabled() and shown.geometry() == stage.stack.rect()


def test_a_lone_picture_fills_the_screen_and_travels_in_the_file(user, stage):
    user.press("End")
    image = stage.grab().toImage()
    assert {image.pixelColor(QPoint(*at)).name() for at in ((8, 8), (1270, 710))} == {"#00ff00"}
    lesson = Lesson("pac", {}, SCENES)
    assert decode(encode(lesson, registry), registry) == lesson


@pytest.mark.sweep
def test_a_note_loads_no_picture_from_elsewhere(user, stage, tmp_path):
    (tmp_path / "x.png").write_bytes(green().data)
    bomb = Image("bomb", green((5000, 5000)).data)
    note = f"![]({tmp_path / 'x.png'}) ![](bomb) <img src='{tmp_path / 'x.png'}'>"
    stage.show_scenes((Scene(title="", note=note, pictures=(bomb,)),))
    text = stage.shown.note.document.toPlainText()
    assert "holds no picture called" in text and "too large" in text and "<img" in text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"pictures": (Image("a", b"GIF89a"),)}, "no PNG, JPEG or SVG"),
        ({"pictures": (green(), green())}, "same name"),
        ({"controls": ("k",)}, "without a lab"),
    ],
)
def test_a_slide_that_cannot_be_shown_is_refused(fields, cause):
    with pytest.raises(InputError, match=cause):
        encode(Lesson("pac", {}, (Scene(title="", **fields),)), registry)


def test_a_note_as_text_has_its_table_and_no_breaks():
    lines = notes.plain_lines(SCENES[1].note)
    assert lines[-2:] == ["rule step", "unit ηy"] and "pause" not in " ".join(lines)
