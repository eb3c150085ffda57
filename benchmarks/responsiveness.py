"""How long the window ever stands still during background work, typesetting and opening."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from benchmarks import inputs
from benchmarks.driving import endless, in_fresh_process, lab_with, longest_pause, separable
from benchmarks.measuring import Rows, require_same
from benchmarks.pace import frame, in_frames
from statlearn_app.drawing.point_files import points_as_csv
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.scene import Lesson
from statlearn_app.shell.cli.unattended import settle
from statlearn_app.teaching import built_in
from statlearn_app.teaching.reading.chapters import chapters_of
from statlearn_core.experiments import datasets

_RUNS = 2

_Fields = dict[str, object]


def _jobs() -> dict[str, tuple[str, PointSet | None, _Fields, _Fields]]:
    """For each, the lab, its points, its settings, and the change that starts the work."""
    moons = PointSet.of(*datasets.moons(1, 5000))
    soft_rbf: _Fields = {"kernel": "rbf", "hard": False, "held_out": 0.25}
    return {
        "labellings of 16 points": (
            "shattering",
            PointSet.of(*datasets.scattered(1, 16)),
            {},
            {"family": "three_halfplanes"},
        ),
        "1,000,000 updates": ("perceptron", endless(), {}, {"budget": 1_000_000}),
        "perceptron on 100,000 points": ("perceptron", separable(100_000), {}, {"bias": "unit"}),
        "SVM on 5,000 points": ("kernels", moons, soft_rbf, {"gamma": 20.0, "C": 100.0}),
        "network on 5,000 points": (
            "kernels",
            moons,
            {"page": "network", "epochs": 1, "held_out": 0.25},
            {"epochs": 2000},
        ),
        "SRM with 100,000 examples": ("overfitting", None, {"page": "srm"}, {"n": 100_000}),
        "10,000 trials": ("experiments", None, {"experiment": "pac_game"}, {"trials": 10_000}),
    }


def background() -> Rows:
    pauses: dict[str, list[float]] = {}
    for name, (lab, points, before, change) in _jobs().items():
        for _ in range(_RUNS):
            with lab_with(lab, points, **before) as window:
                edit = partial(window.view.document.edit, replace(window.view.state, **change), "")
                pauses.setdefault(name, []).append(longest_pause(window, edit))
    one_frame = frame()
    for name, times in pauses.items():
        yield in_frames(f"Longest pause: {name}", times, one_frame, 1)


def _typesetting() -> list[float]:
    with lab_with("pac", evidence="derivation") as window:
        view, bounds = window.view, ("vapnik", "hoeffding", "devroye")
        states = [replace(view.state, bound=bound, vc_dim=10**9) for bound in bounds]
        return [longest_pause(window, partial(view.document.edit, one, "")) for one in states]


def _opening_lectures(paths: list[Path]) -> list[float]:
    times = []
    with lab_with("shattering") as window:
        for path in paths:
            times.append(longest_pause(window, partial(window.files.open, path)))
            require_same(window.lessons.path == path, "the lesson opened")
            times.append(longest_pause(window, window.lessons.begin_save))
    return times


def _opening_course() -> list[float]:
    with lab_with("shattering") as window:
        pause = longest_pause(window, window.workspace.commands.built_in[built_in.COURSE].trigger)
        require_same(window.workspace.situation.front_built_in == built_in.COURSE, "the course")
    return [pause]


def _returning_to_chapters() -> list[float]:
    """At the last scene of every fourth, with all the text before it."""
    with lab_with("shattering") as window:
        window.workspace.study_built_in(built_in.COURSE)
        settle(window)
        stage = window.workspace.stage
        assert stage
        ends = [chapter[-1] for chapter in chapters_of(stage.scenes)[1::4]]
        return [longest_pause(window, partial(stage.jump_to, end)) for end in ends]


def _opening_rows(paths: list[Path]) -> list[float]:
    times = []
    with lab_with("perceptron") as window:
        for path in paths:
            times.append(longest_pause(window, partial(window.files.open, path)))
            read = points_as_csv(window.view.state.points, labelled=True)
            require_same(read == path.read_bytes(), "the points read")
    return times


@contextmanager
def _first_times() -> Iterator[dict[str, Callable[[], list[float]]]]:
    with tempfile.TemporaryDirectory() as folder:
        lectures = [Path(folder, f"{name}.statlearn") for name in built_in.LECTURES]
        for path in lectures:
            lesson = Lesson("shattering", {}, built_in.scenes_of(path.stem))
            path.write_bytes(encode(lesson, registry))
        kinds = inputs.wide, inputs.unscaled_overlapping
        tables = [Path(folder, f"{kind.__name__}.csv") for kind in kinds]
        for path, kind in zip(tables, kinds, strict=True):
            path.write_bytes(points_as_csv(PointSet.of(*kind(2, 100_000)), labelled=True))
        yield {
            "typesetting a derivation": _typesetting,
            "opening and saving a lecture": partial(_opening_lectures, lectures),
            "opening the course": _opening_course,
            "returning to the end of a chapter": _returning_to_chapters,
            "opening 100,000 rows": partial(_opening_rows, tables),
        }


def first_times() -> Rows:
    """Each runs in a fresh process, so that first imports count."""
    with _first_times() as works:
        pauses = {
            name: [pause for _ in range(_RUNS) for pause in in_fresh_process(work)]
            for name, work in works.items()
        }
    one_frame = frame()
    for name, times in pauses.items():
        yield in_frames(f"Longest pause: {name}", times, one_frame, 1)


BENCHMARKS = [background, first_times]
