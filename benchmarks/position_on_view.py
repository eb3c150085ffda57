"""A drag in the Perceptron lab, until the picture and headline of a position early in the run."""

import statistics
import time
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from PySide6.QtWidgets import QApplication

from benchmarks import inputs
from benchmarks.driving import Drag, await_result, lab_with, load, to_drag
from benchmarks.measuring import Rows, seconds_for
from benchmarks.replica import Replica
from benchmarks.seeds import Times, within_over
from statlearn_app.labkit.canvas_view import CanvasView
from statlearn_app.labs.perceptron.common.analysis import present_moment
from statlearn_app.shell.window.main_window import MainWindow

_POSITION, _MOVES = 30, 5  # the position is a number of checks


def _move_and_show(view: CanvasView[Any], mouse: Drag) -> None:
    before = view.state.points
    mouse.frame()
    while view.state.points is before or present_moment(view.now) is None:
        time.sleep(0.0005)
        QApplication.processEvents()
    for _ in range(2):  # the scene schedules its repaint in the first turn
        QApplication.processEvents()


def _drags(window: MainWindow) -> Iterator[Times]:
    """The run is finished before each move, so that none gains from the one before."""
    view = window.view
    assert isinstance(view, CanvasView)
    kinds = inputs.narrow, inputs.overlapping, inputs.unscaled
    for kind, count, seed in product(kinds, (20, 1000), inputs.SEEDS[:2]):
        load(window, to_drag(kind(seed, count)), position=_POSITION)
        replica = Replica(view)
        theirs = statistics.median(seconds_for(replica.redraw) for _ in range(3))
        replica.close()
        window.raise_()
        mouse, times = Drag(window), []
        for _ in range(_MOVES):
            times.append(seconds_for(partial(_move_and_show, view, mouse)))
            await_result(window)
        mouse.release()
        yield statistics.median(times), theirs


def early_position() -> Rows:
    with lab_with("perceptron") as window:
        times = list(_drags(window))
    yield within_over("Until the perceptron's position on view is drawn", "matplotlib", times, 1)


BENCHMARKS = [early_position]
