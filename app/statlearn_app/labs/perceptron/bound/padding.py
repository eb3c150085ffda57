"""The same points with up to a million irrelevant features, under one mistake bound."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING
from fractions import Fraction

import msgspec
import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Edit, Export
from statlearn_app.contract.page import Canvas
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Drawn, Value, root, setting, written_up
from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Curve, Picture, Region, Rings, horizontal, vertical
from statlearn_app.labs.perceptron.bound.common import TIES, bound_page, run_verdict
from statlearn_app.labs.perceptron.common import (
    analysis,
    on_paper,
    outcome,
    picture,
    sides,
    ties,
    update_files,
)
from statlearn_app.labs.perceptron.common.analysis import Result, in_stages, with_guarantee
from statlearn_app.labs.perceptron.state import FEATURE_COUNTS, State
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import about, counted
from statlearn_core.exact.decimals import log10
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Gap
from statlearn_core.learners import novikoff
from statlearn_core.learners.padding import MOST_FEATURES, MOST_POINTS, Padding

_EXPLANATION = Markup(
    "Each point gets N more features, all random, which together have the same length for any N. "
    "These runs start at 0 and go in order.<br><br>"
    "The <b>VC dimension</b> measures how flexible the hyperplanes are, and it grows with N."
)
_NOT_USED = "eta", "order", "ties", "w0", "b0", "pocket", "overview"


@dataclass(frozen=True, eq=False)
class PaddedRuns:
    radius_squared: Fraction
    bound: Fraction
    updates: dict[int, int | None]  # by the number of features added; None if it was stopped


@dataclass(frozen=True, eq=False)
class PaddedResult(Result):
    padded: PaddedRuns | None = None  # if there is a best line, and not too many points


def _padded_runs(state: State, gap: Gap) -> PaddedRuns:
    points, labels = ExactPoints(state.points.xy), state.points.labels
    counts = sorted(
        {*(digit * 10**power for digit in (1, 3) for power in range(6)), 10**6, state.padding}
    )
    pads = [Padding(count, state.padding_length, state.seed) for count in counts]
    tolerance = on_paper.tolerance(msgspec.structs.replace(state, eta=1.0, w0=(), b0=0.0))
    updates = {
        pad.features: pad.updates(points, labels, state.bias, state.budget, tolerance)
        for pad in pads
    }
    radius_squared = pads[0].radius_squared(points)
    bound = novikoff.mistake_bound(radius_squared, gap, state.bias)
    return PaddedRuns(
        radius_squared, on_paper.whole_if_close(bound) if tolerance else bound, updates
    )


def _with_padded_runs(state: State, result: PaddedResult) -> PaddedResult:
    result = with_guarantee(state, result)
    gap = result.guarantee.gap if result.guarantee else None
    can_be_padded = len(state.points) <= MOST_POINTS
    return replace(result, padded=_padded_runs(state, gap) if gap and can_be_padded else None)


def _analyse(state: State, previous: Result | None) -> Iterator[PaddedResult]:
    """The padded runs come first, so that the chart never blinks."""
    return in_stages(PaddedResult, state, previous, first=_with_padded_runs)


def _vc_dimension(state: State, features: int) -> int:
    return state.points.dimension + features + (state.bias != "none")


def verdict(state: State, result: PaddedResult) -> Verdict:
    runs, gap = result.padded, result.guarantee.gap if result.guarantee else None
    if len(state.points) > MOST_POINTS:
        return Verdict(
            Markup(f"This page takes at most {MOST_POINTS} points."), Markup(""), "warning"
        )
    if gap is None:
        need = Markup(f"This needs a best {state.noun}, with a margin.")
        return Verdict(need, outcome.about_bound(state, result.guarantee), "warning")
    if runs is None:
        return Verdict(Markup("Running the perceptron on the padded points…"), is_pending=True)
    updates, most = runs.updates[state.padding], about(math.floor(runs.bound), ROUND_CEILING)
    took = f"takes {counted(updates, 'update')}" if updates else f"is stopped at {state.budget:,}"
    capacity = tint(f"{_vc_dimension(state, state.padding):,}", "bad")
    radius = tint(f"R {root_equals(runs.radius_squared)}", "warning")
    margin = tint(f"{state.margin_symbol} {root_equals(gap.gamma_squared)}", "best")
    return Verdict(
        Markup(f"The mistake bound is {most}, with one extra feature or a million."),
        Markup(
            f"For any N, {radius}, and the same line keeps its margin {margin}. "
            f"With N = {state.padding:,} the run {took}, and the VC dimension is {capacity}."
        ),
        "accent",
    )


def _chart(state: State, runs: PaddedRuns) -> ChartSpec:
    bound = log10(runs.bound)
    capacities = logs([(n, _vc_dimension(state, n)) for n in runs.updates])
    ended = logs(np.reshape([(n, k) for n, k in runs.updates.items() if k], (-1, 2)))
    shapes: Picture = [
        Region(vertical(math.log10(state.padding)), colour="focus", width=1),
        Curve(capacities, colour="bad", legend="VC dimension", on_curve=True, name="capacity"),
        Region(
            horizontal(bound),
            colour="best",
            dash="dashed",
            legend="mistake bound",
            on_curve=True,
            name="bound",
        ),
        Curve(ended, colour="weight", width=2.5, legend="updates", on_curve=True, name="updates"),
        Rings(ended, 3, colour="weight", fill=1),
    ]
    across = Axis("extra features N", -0.15, math.log10(MOST_FEATURES) + 0.15, "log")
    return ChartSpec(across, Axis("", -0.2, max(bound, 6) * 1.08, "log"), shapes)


def _table(state: State, runs: PaddedRuns) -> bytes:
    """The updates are left empty where the limit stopped the run."""
    rows = (
        (features, _vc_dimension(state, features), updates, math.floor(runs.bound))
        for features, updates in runs.updates.items()
    )
    return as_csv([("irrelevant_features", "vc_dimension", "updates", "mistake_bound"), *rows])


def _picture(now: Showing[State, PaddedResult]) -> Canvas:
    state, runs = now.state, now.result.padded if now.result else None

    def pick(log_features: float, _height: float) -> Edit:
        features = min(FEATURE_COUNTS, key=lambda count: abs(math.log10(count) - log_features))
        return Edit(msgspec.structs.replace(state, padding=features), "Change “Features N”")

    spec = _chart(state, runs) if runs else None
    chart = ui.Chart("Updates by the number of features", spec, pick)
    is_absent = not len(state.points) or (now.result and not runs)
    canvas = picture.canvas(now, None, picture.Detail(radius=False, best=True))
    return replace(canvas, beside=ui.Blank() if is_absent else chart, share_beside=0.62)


def _side(now: Showing[State, PaddedResult]) -> ui.Part:
    sliders = ui.form("padding", "padding_length")
    return sides.side(now, sliders, *sides.notes(_EXPLANATION), without=_NOT_USED)


def _total(state: State, result: PaddedResult) -> Value:
    return result.padded.updates[state.padding] if result.padded else None


def _radius(_state: State, result: PaddedResult) -> Value:
    return root(result.padded.radius_squared) if result.padded else None


def _bound(_state: State, result: PaddedResult) -> Value:
    return written_up(result.padded.bound) if result.padded else None


_CURVES = (
    Drawn("updates", "The curve of the updates", "weight"),
    Drawn("bound", "The line at the mistake bound", "best"),
    Drawn("capacity", "The curve of the VC dimension", "bad"),
)
_EXPORT = Export(
    "The runs with more features as CSV",
    "features.csv",
    lambda now: _table(now.state, now.result.padded),
    lambda now: bool(now.result and now.result.padded),
)
PAGE = replace(
    bound_page("Many features", "padding", _side),
    question=Markup("Does the mistake bound grow with the number of features?"),
    keywords=(
        "irrelevant features",
        "high dimensions",
        "dimension-free bound",
        "curse of dimensionality",
        "noise features",
    ),
    taught_in="A million features",
    inputs=lambda state: (analysis.inputs(state), state.padding, state.padding_length),
    analyse=_analyse,
    verdict=lambda now: verdict(now.state, now.result) if now.result else run_verdict(now),
    picture=_picture,
    worth_seeing=None,
    playback=None,
    exports=(*update_files.EXPORTS, _EXPORT),
    ties=ties.with_numbers(
        replace(TIES, objects=(*TIES.objects, *_CURVES)),
        *(replace(number, value=lambda _state, _result: None) for number in ties.OF_THE_STEP),
        replace(ties.TOTAL, value=_total),
        replace(ties.RADIUS, value=_radius),
        replace(ties.BOUND, value=_bound),
        setting(State, "padding"),
    ),
)
