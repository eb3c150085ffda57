"""A drag whose result is slow: no frame waits for it, and none shows it with other points."""

import threading
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from statlearn_app.labkit import look_ahead
from statlearn_app.labkit.look_ahead import LookAhead
from statlearn_app.labs.kernels.common.predictions import PREDICTIONS
from statlearn_app.labs.perceptron.common import analysis
from statlearn_app.runtime import jobs
from statlearn_app.widgets.canvas.in_hand import InHand
from statlearn_core.progress import report

LEFT = Qt.MouseButton.LeftButton
START, NEAR, FAR = (0, 0), (0.5, 0.5), (1, 0.5)


class HeldDrag:
    """The first point is in the hand, and each analysis stops after `parts` until it may go on."""

    def __init__(self, user, monkeypatch, lab="shattering", parts=0):
        for limit in ("_MOST_WORK", "_WELL_IN_TIME", "_MOST_WORK_ON_TRIAL", "_BETWEEN_TRIALS"):
            monkeypatch.setattr(look_ahead, limit, 1000)
        self.user, self.view = user, user.open(lab)
        user.place([START, (2, 2), (-2, 1), (1, -2)], [1, 1, -1, -1])
        self.may_go_on, self.is_held = threading.Event(), threading.Event()
        analyse = self.view.model.analyse

        def held(state, previous):
            *_, result = analyse(state, previous)
            yield from [result] * parts
            while not self.may_go_on.is_set():
                self.is_held.set()
                report(0.5)
                time.sleep(0.001)
            yield result

        monkeypatch.setattr(self.view.model, "analyse", held)
        self.frames = []
        self.view.redrawn.connect(lambda: self.frames.append(self.view.now))
        QTest.mousePress(self.view.canvas, LEFT, pos=user.pixel(START))

    def move(self, to):
        QTest.mouseMove(self.view.canvas, self.user.pixel(to))

    def release(self, at):
        QTest.mouseRelease(self.view.canvas, LEFT, pos=self.user.pixel(at))

    def miss_the_deadline(self):
        self.user.qtbot.waitUntil(self.is_held.is_set)
        ahead = self.view.findChild(LookAhead)
        ahead._settle_for_less(ahead._attempt)

    def is_at(self, place):
        return self.user.points.xy[0] == pytest.approx(place, abs=0.05)

    @property
    def in_hand(self):
        (layer,) = (one for one in self.view.canvas.view_box.childItems() if type(one) is InHand)
        return layer.shapes[0].xy[0] if layer.isVisible() else None


def test_a_copy_follows_the_mouse_and_the_point_comes_with_its_result(user, monkeypatch):
    drag = HeldDrag(user, monkeypatch, "kernels")
    for place in (NEAR, FAR):
        drag.move(place)
        assert drag.in_hand == pytest.approx(place, abs=0.05)
        user.qtbot.waitUntil(drag.is_held.is_set)
    assert drag.is_at(START) and drag.view.result is not None and not drag.frames
    drag.may_go_on.set()
    user.wait()
    assert drag.is_at(FAR) and drag.in_hand is None and len(drag.frames) == 2
    assert all(now.result is not None for now in drag.frames)
    assert drag.view.now[PREDICTIONS].regions
    drag.release(FAR)
    user.press("Ctrl+Z")
    assert drag.is_at(START)


@pytest.mark.sample(1)
@pytest.mark.parametrize("parts", [0, 1])
def test_the_point_goes_on_without_the_parts_that_are_too_slow(user, monkeypatch, qtbot, parts):
    drag = HeldDrag(user, monkeypatch, parts=parts)
    drag.move(NEAR)
    drag.miss_the_deadline()
    qtbot.waitUntil(lambda: drag.is_at(NEAR))
    drag.move(FAR)
    qtbot.waitUntil(lambda: drag.is_at(FAR))
    assert {now.result is not None for now in drag.frames} == {bool(parts)}
    assert drag.view.lab.jobs.busy and drag.in_hand is None
    drag.may_go_on.set()
    user.wait()
    assert drag.view.result is not None
    drag.release(FAR)


@pytest.mark.sweep
def test_a_result_that_has_become_quick_comes_back_without_a_rest(user, monkeypatch, qtbot):
    monkeypatch.setattr(jobs, "_MOUSE_RESTS", 1000)
    drag = HeldDrag(user, monkeypatch)
    drag.move(NEAR)
    drag.miss_the_deadline()
    drag.may_go_on.set()
    drag.view.findChild(LookAhead)._next_trial = 0
    drag.move(FAR)
    qtbot.waitUntil(lambda: drag.is_at(FAR))
    assert drag.frames[-1].result is not None and not drag.view.lab.jobs.busy
    drag.release(FAR)


@pytest.mark.sweep
def test_letting_go_puts_the_point_down_at_once(user, monkeypatch):
    drag = HeldDrag(user, monkeypatch)
    drag.move(NEAR)
    drag.move(FAR)
    drag.release(FAR)
    assert drag.is_at(FAR) and drag.view.result is None and drag.in_hand is None
    drag.may_go_on.set()
    user.wait()
    assert drag.is_at(FAR) and drag.view.result is not None


@pytest.mark.sweep
def test_a_step_is_void_once_an_undo_has_taken_its_points(user, monkeypatch):
    drag = HeldDrag(user, monkeypatch)
    drag.move(FAR)
    drag.view.document.undo_stack.undo()
    restored = user.points
    drag.may_go_on.set()
    user.wait()
    drag.release(FAR)
    assert user.points == restored and drag.view.result is not None and drag.in_hand is None


def test_the_perceptrons_position_is_drawn_without_the_rest_of_its_run(user, monkeypatch, qtbot):
    monkeypatch.setattr(look_ahead, "_MOST_WORK", 1000)
    view, may_finish, with_run = user.open("perceptron"), threading.Event(), analysis._with_run
    user.place([START, (2.0137, 0.1), (0.9071, 1.7), (1.1013, 0.6)], [1, 1, 1, -1])
    view.browse(position=1)

    def held(state, result):
        while not may_finish.wait(0.001):
            report()
        return with_run(state, result)

    monkeypatch.setattr(analysis, "_with_run", held)
    monkeypatch.setattr(analysis, "_FEW_CHECKS", 0)
    QTest.mousePress(view.canvas, LEFT, pos=user.pixel(START))
    QTest.mouseMove(view.canvas, user.pixel(NEAR))
    qtbot.waitUntil(lambda: user.points.xy[0].any())
    assert view.banner.verdict.text.startswith("Add A to w: now there is a line.")
    assert view.result.run is None and view.clicker_stops() is None
    may_finish.set()
    QTest.mouseRelease(view.canvas, LEFT, pos=user.pixel(NEAR))
    user.wait()
    assert view.clicker_stops().at == 2
