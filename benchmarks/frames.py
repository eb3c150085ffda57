"""What a drag costs on every page with a canvas: its frame, and the time until its result."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from benchmarks import inputs
from benchmarks.driving import Drag, await_result, lab_with, to_drag
from benchmarks.measuring import Row, Rows, faster, seconds_for, within
from benchmarks.replica import Replica
from statlearn_app.contract.page import Page
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.canvas_view import CanvasView
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.labs.registry import LABS
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_core.experiments import datasets

_RowMaker = Callable[[str, str, tuple[float, float]], Row]

_COUNTS = 20, 1000
_WITH_PROMPT_RESULTS = "shattering", "perceptron", "pac", "margins"


class _Drag(NamedTuple):
    """The seconds that one drag took, beside those that matplotlib takes to draw the same."""

    case: str
    frame: float
    result: float | None
    matplotlib: float


def _wave(seed: int, count: int) -> datasets.Sample:
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 6, count)
    return np.column_stack([x, np.sin(x) + rng.normal(0, 0.3, count)]), np.ones(count, np.int64)


def _wave_in_years(seed: int, count: int) -> datasets.Sample:
    xy, labels = _wave(seed, count)
    return xy * [5, 15_000] + [1990, 70_000], labels


def _samples(is_labelled: bool) -> Iterator[tuple[str, PointSet]]:
    """Each kind of data comes at both sizes, and each sample has a seed of its own."""
    labelled = inputs.wide, inputs.narrow, inputs.overlapping, inputs.unscaled
    kinds = labelled if is_labelled else (_wave, _wave_in_years)
    for seed, (kind, count) in enumerate(product(kinds, _COUNTS)):
        name = kind.__name__.strip("_").replace("_", " ")
        yield f"{count:,} points, {name}", to_drag(kind(seed + seed // 2 + 1, count))


def _time_of_matplotlib(view: AnyLabView) -> float:
    replica = Replica(view)
    seconds = min(seconds_for(replica.redraw) for _ in range(3))  # the first also lays out text
    replica.close()
    del replica
    gc.collect(0)  # or the window would collect it in the middle of the drag
    return seconds


def _drags(window: MainWindow, page: Page[Any, Any], times_result: bool) -> Iterator[_Drag]:
    """A run is dragged at its end, where it depends on every point, if the points show there."""
    view = window.view
    assert isinstance(view, CanvasView)
    opening = view.model.opening(page)
    ended = replace(opening, **page.playback.fields_at(None)) if page.playback else opening
    for state in (ended, opening):
        view.document.show(state)
        if view.shows_points:
            break
    else:
        return
    for at, (case, points) in enumerate(_samples(view.model.labelled)):
        view.load(points, "Set up")
        position = page.playback.fields_at(None) if page.playback and state is ended else {}
        view.browse(**position)
        await_result(window)
        wait_while(lambda: False, lambda: None)  # for the layout
        theirs = _time_of_matplotlib(view)
        window.raise_()
        wait_while(lambda: False, lambda: None)  # for the window to be uncovered
        mouse = Drag(window)
        result = mouse.time_to_result() if times_result else None
        yield _Drag(case, mouse.time_to_follow(), result, theirs)
        if at:
            mouse.let_go()
        else:
            mouse.release()


def _rows(work: str, pages: dict[str, list[tuple[str, float, float]]], row: _RowMaker) -> Rows:
    """A row for each page that misses the target, and one for the worst of those that meet it."""
    worst = {page: min(cases, key=lambda one: one[2] / one[1]) for page, cases in pages.items()}
    ranked = sorted(worst.items(), key=lambda item: item[1][2] / item[1][1])
    missed = sum(not row("", "", (ours, theirs)).met for _, ours, theirs in worst.values())
    for at, (page, (case, ours, theirs)) in enumerate(ranked[: missed + 1]):
        among = f"the worst of {len(ranked) - missed} {'other ' if missed else ''}pages: "
        name = f"{work}, {among if at == missed else ''}{page} ({case})"
        yield row(name, "matplotlib", (ours, theirs))


def drag() -> Rows:
    pages: dict[str, list[_Drag]] = {}
    for lab in LABS:
        with lab_with(lab) as window:
            for page in window.view.model.pages if window.view.model.has_canvas else ():
                if drags := [*_drags(window, page, lab in _WITH_PROMPT_RESULTS)]:
                    pages[page.title] = drags
    frames = {page: [(d.case, d.frame, d.matplotlib) for d in all_] for page, all_ in pages.items()}
    yield from _rows("Drag frame", frames, partial(faster, least=5))
    results = {
        page: [(d.case, d.result, d.matplotlib) for d in all_ if d.result]
        for page, all_ in pages.items()
        if all_[0].result
    }
    yield from _rows("Until the result is drawn", results, partial(within, most=1))


BENCHMARKS = [drag]
