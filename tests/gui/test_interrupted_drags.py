"""A drag that is hidden, cancelled or only passing through leaves nothing behind."""

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsView

from driver import LEFT
from statlearn_app.widgets.controls.slider import Slider
from trying import source_of

START, SEEN, UNSEEN = (0, 0), (1, 1), (-1, -1)
TASK = """\
## Spoil it {#spoil}

```toml perceptron
points = "(2, 2) +, (2, -2) +, (-2, 2) -, (-2, -2) -"
```

::: task {goal=spoil}
:::
"""


def begin(user, presents=False):
    user.open("shattering")
    user.place([START, (2, 2), (-2, 1), (1, -2)], [1, 1, -1, -1])
    if presents:
        user.press("F5")
        user.wait()
    view, far = user.view, user.pixel(UNSEEN)
    user.drag(START, SEEN, release=False)
    assert user.points.xy[0] == pytest.approx(SEEN, abs=0.05)
    return view, far


def finish(user, widget, pixel):
    QTest.mouseMove(widget, pixel)
    QTest.mouseRelease(widget, LEFT, pos=pixel)
    user.wait()


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("presents", "key", "place"),
    [
        (False, "Ctrl+3", SEEN),
        (False, "Ctrl+F", SEEN),
        (False, "Esc", START),
        (True, "Ctrl+3", SEEN),
        (True, "B", SEEN),
        (True, "Esc", START),
    ],
)
def test_a_point_stays_where_it_was_last_seen_and_esc_takes_it_back(user, presents, key, place):
    view, far = begin(user, presents)
    user.press(key)
    finish(user, view.canvas, far)
    assert view.state.points.xy[0] == pytest.approx(place, abs=0.05)
    assert len(view.state.points) == 4
    assert user.window.workspace.situation.is_presenting == presents


@pytest.mark.sweep
def test_esc_before_a_drag_has_changed_anything_undoes_nothing(user):
    view, far = begin(user)
    QTest.mouseRelease(view.canvas, LEFT, pos=user.pixel(SEEN))
    QTest.mousePress(view.canvas, LEFT, pos=user.pixel(SEEN))
    user.press("Esc")
    finish(user, view.canvas, far)
    assert user.points.xy[0] == pytest.approx(SEEN, abs=0.05)


@pytest.mark.sweep
@pytest.mark.parametrize("key", ["Ctrl+3", "Esc"])
def test_a_slider_is_let_go_likewise(user, key):
    view = user.open("shattering")
    user.turn_to("Second sample")
    slider, before = user.control("gap").findChild(Slider), view.state
    user.drag_pixels(slider, QPoint(10, 5), QPoint(25, 5), release=False)
    seen = view.state
    user.press(key)
    finish(user, slider, QPoint(slider.width(), 5))
    assert seen != before and view.state == (before if key == "Esc" else seen)


@pytest.mark.sweep
def test_a_construction_is_credited_only_where_its_drag_ends(user, tmp_path):
    user.open_file(source_of(tmp_path, TASK))
    user.window.workspace.study(0)
    user.wait()
    tracker, solved = user.window.workspace.stage.panel.tracker, []
    tracker.solved.connect(solved.append)
    harmless, spoiling = (1.5, 0), (-2.4, 0)  # for a + point
    user.click(harmless)
    user.drag(harmless, spoiling, release=False)
    assert tracker.judgement.passed
    finish(user, user.view.canvas, user.pixel(harmless))
    assert not (solved or tracker.is_settled)
    user.drag(harmless, spoiling, release=False)
    finish(user, user.view.canvas, user.pixel(spoiling))
    assert len(solved) == 1 and tracker.is_settled


@pytest.mark.sweep
def test_the_canvas_and_the_picture_beside_it_are_painted_in_one_frame(user):
    view = user.open("shattering")
    user.turn_to("Second sample")
    user.place([START, (2, 2), (-2, 1), (1, -2)], [1, 1, -1, -1])
    surfaces = {one.viewport() for one in user.parts(QGraphicsView)}
    frames = []

    class Painted(QObject):
        def eventFilter(self, watched, event):
            if watched is user.window and event.type() == QEvent.Type.UpdateRequest:
                frames.append(set())
            elif watched in surfaces and event.type() == QEvent.Type.Paint:
                frames[-1].add(watched)
            return False

    user.qtbot.wait(20)
    painted = Painted()
    for watched in (user.window, *surfaces):
        watched.installEventFilter(painted)
    view.edit_points(lambda points: points.placed([0], [SEEN]), "Move point")
    user.qtbot.waitUntil(lambda: any(frames))
    assert len(surfaces) == 2 and next(filter(None, frames)) == surfaces
