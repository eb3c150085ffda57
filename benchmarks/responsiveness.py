"""How long the window ever stands still during background work, and whether it leaks."""

import gc
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import psutil
from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.driving import endless, lab_with, separable
from benchmarks.measuring import Row, Rows, mb, ms, require_same
from statlearn_app.drawing.point_files import points_as_csv
from statlearn_app.drawing.points import PointSet
from statlearn_app.shell.cli.unattended import settle
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_core.experiments import datasets

_LONGEST = 0.05


def _points(sample: datasets.Sample) -> PointSet:
    return PointSet.of(*sample)


def _longest_pause(window: MainWindow, start: Callable[[], object]) -> tuple[float, float]:
    """Between beats of a 1 ms timer, from the request until all is drawn; and that whole time."""
    beats, loop, timer = [time.perf_counter()], QEventLoop(), QTimer()
    timer.setTimerType(Qt.TimerType.PreciseTimer)

    def beat() -> None:
        beats.append(time.perf_counter())
        if len(beats) % 20 == 0 and not window.busy:
            loop.quit()

    timer.timeout.connect(beat)
    timer.start(1)
    start()
    loop.exec()
    timer.stop()
    require_same(window.view.lab.error is None, "there being a result")
    return max(later - earlier for earlier, later in pairwise(beats)), beats[-1] - beats[0]


def _row(name: str, pause: float, total: float) -> Row:
    beside = f"the work: {total:.1f} s"
    return Row(
        f"Longest pause: {name}", ms(pause), beside, "", f"< {ms(_LONGEST)}", pause < _LONGEST
    )


def pauses() -> Rows:
    noisy, moons = endless(), _points(datasets.moons(1, 5000))
    jobs: dict[str, tuple[str, PointSet | None, dict[str, object], dict[str, object]]] = {
        "labellings of 16 points": (
            "shattering",
            _points(datasets.scattered(1, 16)),
            {},
            {"family": "three_halfplanes"},
        ),
        "1,000,000 updates": ("perceptron", noisy, {}, {"budget": 1_000_000}),
        "perceptron on 100,000 points": ("perceptron", separable(100_000), {}, {"bias": "unit"}),
        "a new bound, typeset": (
            "pac",
            None,
            {"evidence": "derivation"},
            {"bound": "vapnik", "vc_dim": 10**9},
        ),
        "SVM on 5,000 points": ("kernels", moons, {}, {"gamma": 20.0, "C": 100.0}),
        "network on 5,000 points": (
            "kernels",
            moons,
            {"page": "network", "epochs": 1},
            {"epochs": 2000},
        ),
        "SRM with 100,000 examples": ("overfitting", None, {"page": "srm"}, {"n": 100_000}),
        "10,000 trials": ("experiments", None, {"experiment": "pac_game"}, {"trials": 10_000}),
    }
    for name, (lab, points, before, change) in jobs.items():
        with lab_with(lab, points, **before) as window:
            document, state = window.view.document, replace(window.view.state, **change)
            yield _row(name, *_longest_pause(window, lambda: document.edit(state, "Work")))  # noqa: B023
    with tempfile.TemporaryDirectory() as folder, lab_with("perceptron") as window:
        path = Path(folder) / "large.csv"
        path.write_bytes(points_as_csv(separable(100_000), labelled=True))
        yield _row("opening 100,000 rows", *_longest_pause(window, lambda: window.files.open(path)))


def memory() -> Rows:
    with lab_with("perceptron", separable(1000), position=None) as window:
        view, sizes = window.view, []
        for edit in range(11_000):
            points = view.state.points.placed([0], view.state.points.xy[0] + 1e-4 * (-1) ** edit)
            view.document.edit(replace(view.state, points=points), "Move point")
            settle(window)
            if edit in (999, 10_999):  # by the first, the undo history has reached its limit
                gc.collect()
                sizes.append(psutil.Process().memory_info().rss)
    ratio = sizes[1] / sizes[0]
    beside = f"before them: {mb(sizes[0])}"
    yield Row(
        "Memory after 10,000 edits", mb(sizes[1]), beside, f"{ratio:.2f}×", "≤ 1.05×", ratio <= 1.05
    )


BENCHMARKS = [pauses, memory]
