"""What one frame costs: in a drag, and in seeking through a long run."""

import random
import statistics
import tracemalloc

from PySide6.QtWidgets import QApplication

from benchmarks.driving import Drag, endless, lab_with, separable
from benchmarks.measuring import (
    Row,
    Rows,
    faster,
    in_turn,
    mb,
    ms,
    require_same,
    seconds_for,
    within,
)
from benchmarks.replica import Replica
from statlearn_app.labs.perceptron.view import View
from statlearn_core import perceptron

_LABS: dict[str, dict[str, object]] = {
    "perceptron": {"position": None},
    "margins": {"show_best": True},
}
_FRAME = 1 / 60


def drag() -> Rows:
    for lab, fields in _LABS.items():
        with lab_with(lab, separable(1000), **fields) as window:
            replica, mouse = Replica(window.view), Drag(window)
            require_same(replica.markers == 1000, "the points drawn")
            window.raise_()
            times = in_turn(mouse.complete_frame, replica.redraw, 100)
            replica.close()
            mouse.release()
        yield faster(f"Drag frame with results, {lab}, 1,000 points", "matplotlib", times, 3)


def _median_frame(lab: str, count: int) -> float:
    with lab_with(lab, separable(count), **_LABS[lab]) as window:
        mouse = Drag(window)
        times = [seconds_for(mouse.frame) for _ in range(100)]
        mouse.release()
    return statistics.median(times)


def crowded_drag() -> Rows:
    for lab in _LABS:
        times = _median_frame(lab, 100_000), _median_frame(lab, 1000)
        yield within(f"Drag frame, {lab}, 100,000 points", "1,000 points", times, 2)


def seeking() -> Rows:
    points, updates = endless(), 1_000_000
    tracemalloc.start()
    run = perceptron.train(points.xy, points.labels, max_updates=updates)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    require_same(len(run.mistakes) == updates, "the length of the run")
    yield Row("History of 1,000,000 updates", mb(size), "", "", "< 50 MB", size < 50e6)
    with lab_with("perceptron", points, budget=updates) as window:
        view, marks = window.view, random.Random(1).sample(range(updates), 100)
        assert isinstance(view, View)

        def seek(mark: int) -> None:
            view.playback.seek(2 * mark)  # an update has two beats
            for _ in range(2):
                QApplication.processEvents()

        times = [seconds_for(lambda mark=mark: seek(mark)) for mark in marks]  # type: ignore[misc]
        done = run.mistakes[: marks[-1]]
        shown = (
            view.lab.result.run.state(marks[-1])
            if view.lab.result and view.lab.result.run
            else None
        )
        require_same(
            shown and abs(points.labels[done] @ points.xy[done] - shown.w).max() < 1e-3, "w"
        )
    middle = statistics.median(times)
    yield Row(
        "Seeking in that run, painted", ms(middle), "", "", f"≤ {ms(_FRAME)}", middle <= _FRAME
    )


BENCHMARKS = [drag, crowded_drag, seeking]
