"""A real window, moved one mouse event at a time."""

import math
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import count, pairwise
from multiprocessing import get_context
from typing import TypeVar

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from benchmarks.measuring import require_same, seconds_for
from statlearn_app.contract.model import finished
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.canvas_view import CanvasView
from statlearn_app.runtime import process
from statlearn_app.shell.cli.unattended import settle, unattended_window
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_core.arrays import Ints
from statlearn_core.experiments import datasets

T = TypeVar("T")

_MOVES, _BETWEEN_MOVES = 17, 0.008  # seconds, as with a usual mouse
_MOST_RESULTS, _ENOUGH_TIME, _GIVES_UP = 3, 0.5, 1.0  # seconds
_FAINT = 16  # of 255: an SVM that starts from the last one may draw an edge a hair aside


def load(window: MainWindow, points: PointSet | None, **fields: object) -> None:
    if points is not None:
        assert isinstance(window.view, CanvasView)
        window.view.load(points, "Set up")
    window.view.document.edit(replace(window.view.state, **fields), "Set up")
    settle(window)


@contextmanager
def lab_with(lab: str, points: PointSet | None = None, **fields: object) -> Iterator[MainWindow]:
    with unattended_window(lab, "light") as window:
        load(window, points, **fields)
        yield window


def separable(size: int) -> PointSet:
    return PointSet.of(*datasets.separable(1, size, 0.1))


def endless(seed: int = 1) -> PointSet:
    """Overlapping clouds, with digits enough that the perceptron's weights never come back."""
    xy, labels = datasets.clouds(seed, 1000, 1)
    return PointSet.of(
        (xy + np.random.default_rng(seed).normal(0, 0.01, xy.shape)).round(7), labels
    )


def to_drag(sample: datasets.Sample) -> PointSet:
    """The point nearest the middle of the + class comes first, where it changes a whole run."""
    xy, labels = sample
    scaled = (xy - xy[labels > 0].mean(axis=0)) / xy.std(axis=0)
    middle = np.where(labels > 0, np.hypot(*scaled.T), np.inf).argmin()
    return PointSet.of(np.roll(xy, -middle, axis=0), np.roll(labels, -middle))


def _idle() -> None:
    time.sleep(0.0005)
    for _ in range(2):
        QApplication.processEvents()


def await_result(window: MainWindow, is_enough: Callable[[], bool] = lambda: False) -> None:
    """Run the window until its result is painted, or for a second, by when any target is missed."""
    deadline = time.perf_counter() + _GIVES_UP
    while window.view.awaits_result and not is_enough() and time.perf_counter() < deadline:
        _idle()


class Drag:
    """Holds the first point, and leads it round a small circle."""

    def __init__(self, window: MainWindow) -> None:
        assert isinstance(window.view, CanvasView)
        self._window, self._canvas = window, window.view.canvas
        self._start = self._canvas.points
        self._centre = self._canvas.widget_position(self._start.xy[0])
        self._turns = count()
        self._canvas.show_handles(np.empty((0, 2)))  # one may lie over the point
        self._send(QEvent.Type.MouseButtonPress, self._centre)

    def _send(self, kind: QEvent.Type, at: QPointF) -> None:
        left = Qt.MouseButton.LeftButton
        QApplication.sendEvent(
            self._canvas, QMouseEvent(kind, at, at, left, left, Qt.KeyboardModifier.NoModifier)
        )

    def frame(self) -> None:
        """Move, and paint whatever is ready."""
        angle = next(self._turns) / 4
        self._send(
            QEvent.Type.MouseMove, self._centre + QPointF(math.cos(angle), math.sin(angle)) * 25
        )
        for _ in range(2):  # the scene schedules its repaint in the first turn
            QApplication.processEvents()

    def complete_frame(self) -> None:
        """Move, and paint the finished results."""
        self.frame()
        await_result(self._window)

    def time_to_follow(self) -> float:
        """The median time from when a move is due until it is painted, in a steady drag.

        A move that comes while the window is drawing a result is charged for that wait too.
        """
        times, due = [], time.perf_counter()
        for _ in range(_MOVES):
            while time.perf_counter() < due - 0.0005:
                _idle()
            due = min(due, time.perf_counter())
            self.frame()
            times.append(time.perf_counter() - due)
            due = max(due + _BETWEEN_MOVES, time.perf_counter())
        return statistics.median(times)

    def time_to_result(self) -> float:
        """The median time from a move until all of its result that is on view is painted."""
        times: list[float] = []
        while len(times) < _MOST_RESULTS and sum(times) < _ENOUGH_TIME:
            times.append(seconds_for(self._move_and_show))
            await_result(self._window)
        return statistics.median(times)

    def _move_and_show(self) -> None:
        view = self._window.view
        before = view.state

        def is_shown() -> bool:
            has_moved = view.state is not before and view.result is not None
            return has_moved and view.page.suffices(view.state, view.result)

        self.frame()
        await_result(self._window, is_shown)
        for _ in range(2):
            QApplication.processEvents()

    def let_go(self) -> None:
        self._send(QEvent.Type.MouseButtonRelease, self._centre)

    def release(self) -> None:
        """Let go, and check that what is shown is what a fresh analysis gives."""
        self.let_go()
        settle(self._window)
        view = self._window.view
        require_same((view.state.points.xy != self._start.xy).any(axis=1).sum() == 1, "the drag")
        fresh = finished(view.model.analyse(view.state, None))
        words, pixels = (view.banner.verdict, view.describe()), self._pixels()
        view.lab.jobs.delivered.emit(fresh)
        settle(self._window)
        require_same((view.banner.verdict, view.describe()) == words, "the verdict or the numbers")
        require_same(np.abs(self._pixels() - pixels).max() <= _FAINT, "the picture")

    def _pixels(self) -> Ints:
        image = self._canvas.grab().toImage()
        return np.frombuffer(image.constBits(), np.uint8).astype(np.int64)


def longest_pause(window: MainWindow, start: Callable[[], object]) -> float:
    """Between beats of a 1 ms timer, from the request until all is drawn."""
    beats, loop, timer = [time.perf_counter()], QEventLoop(), QTimer()
    timer.setTimerType(Qt.TimerType.PreciseTimer)

    def beat() -> None:
        beats.append(time.perf_counter())
        stage = window.workspace.stage
        if len(beats) % 20 == 0 and not (window.busy or (stage and stage.stack.preparation.busy)):
            loop.quit()

    timer.timeout.connect(beat)
    timer.start(1)
    start()
    loop.exec()
    timer.stop()
    require_same(window.view.lab.error is None, "there being a result")
    return max(later - earlier for earlier, later in pairwise(beats))


def in_fresh_process(work: Callable[[], T]) -> T:
    """Where nothing has been imported, typeset or cached yet."""
    with ProcessPoolExecutor(1, get_context("spawn"), process.import_qt) as pool:
        return pool.submit(work).result()
