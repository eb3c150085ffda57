"""What a classifier says at one moment: about the points, and about everything in view."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from statlearn_app.contract.page import SecondJob
from statlearn_app.contract.showing import Showing, Unsaved
from statlearn_app.drawing.regions import along_the_line, decision_picture
from statlearn_app.drawing.shapes import Picture
from statlearn_app.labs.kernels.common.fitting import Fit
from statlearn_app.labs.kernels.state import State
from statlearn_core import InputError
from statlearn_core.arrays import Bools, Floats


@dataclass(frozen=True, eq=False)
class Predictions:
    scores: Floats
    wrong: Bools
    regions: Picture | None = None


PREDICTIONS = Unsaved[Predictions | None](None)


def _predict(now: Showing[State, Any], with_margins: bool) -> Iterator[Predictions]:
    state, fit, known = now.state, now.result, now[PREDICTIONS]
    if not isinstance(fit, Fit):
        return
    if known is None:
        scores = fit.scores(state, state.points.xy)
        yield (known := Predictions(scores, fit.wrong(state, scores)))
    surface = along_the_line(fit.surface(state)) if state.on_a_line else fit.surface(state)
    try:
        regions = decision_picture(surface, now.frame.window, with_margins)
    except InputError:  # zoomed so far out that the kernel overflows
        regions = []
    yield replace(known, regions=regions)


def predicting(with_margins: bool = False) -> SecondJob[State, Any]:
    return SecondJob(
        PREDICTIONS,
        lambda now: now.result.moment(now.state) if isinstance(now.result, Fit) else None,
        partial(_predict, with_margins=with_margins),
    )


def regions(now: Showing[State, Any]) -> Picture:
    seen = now[PREDICTIONS]
    return list(seen.regions or []) if seen else []
