"""The bound with its numbers, and a chart of the mistakes that are left after each update."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.hyperplanes import feet, strip, unit_side
from statlearn_app.drawing.shapes import Arrow, Curve, Picture, Region, Rings, Side, vertical
from statlearn_app.labs.perceptron.bound.common import (
    bound_canvas,
    bound_page,
    charted_updates,
    run_verdict,
)
from statlearn_app.labs.perceptron.bound.mistakes import narration, separator, separator_working
from statlearn_app.labs.perceptron.common import analysis, picture, sides
from statlearn_app.labs.perceptron.common.analysis import Now, Result, in_stages, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.common.playback import playback, seek_update
from statlearn_app.labs.perceptron.common.scoring import FROM_W
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.markup import Markup, Verdict
from statlearn_core.arrays import Ints
from statlearn_core.exact.decimals import square_root

_OF_A_SEPARATOR = picture.Detail(radius=True, best=False, update=False, margins=False)


@dataclass(frozen=True, eq=False)
class CountedResult(Result):
    errors: tuple[Ints, Ints] | None = None  # numbers of updates, and the mistakes after them


def _with_errors(_state: State, result: CountedResult) -> CountedResult:
    if result.errors:
        return result
    assert result.run
    updates = charted_updates(result.run)
    return replace(result, errors=(updates, result.run.history.error_counts(updates)))


def _analyse(state: State, previous: Result | None) -> Iterator[Result]:
    if state.separator:
        return separator.analyse(state, previous)
    return in_stages(CountedResult, state, previous, after_the_run=_with_errors)


def _chart(result: CountedResult, step: RunMoment) -> ChartSpec | None:
    if result.errors is None:
        return None
    updates, errors = result.errors
    total, most = max(int(updates[-1]), 1), max(errors.max(), 1)
    sampled = len(updates) <= updates[-1]
    pocket: Picture = []
    if result.all_errors is not None:
        least = np.minimum.accumulate(result.all_errors)[updates]
        pocket = [
            Curve(
                np.column_stack([updates, least]),
                colour="best",
                width=3,
                legend="pocket",
                on_curve=True,
            )
        ]
    title = f"update ({len(updates)} of them shown)" if sampled else "update"
    return ChartSpec(
        Axis(title, -0.03 * total, 1.03 * total, "whole"),
        Axis("mistakes left", -0.06 * most, 1.1 * most, "whole"),
        [
            Region(vertical(step.updates), colour="border", width=1.5),
            Curve(np.column_stack([updates, errors]), colour="bad", width=1 if total > 100 else 2),
            *pocket,
            Rings([(step.updates, step.wrong.sum())], 4, colour="weight", fill=1),
        ],
    )


def _formula_and_run(now: Showing[State, CountedResult]) -> ui.Part:
    state, result, step = now.state, now.result, present_moment(now)
    guarantee = result.guarantee if result else None
    progress = narration.progress(step.updates, guarantee) if step and guarantee else None
    gauge = None
    if guarantee and guarantee.bound is not None:
        used = step.updates / guarantee.bound if step and guarantee.bound else Fraction(0)
        gauge = ui.Panel(f"{__package__}.panel.Gauge", (used,))
    chart = ui.Chart(
        "Mistakes left after each update",
        _chart(result, step) if result and step else None,
        pick=lambda update, _mistakes: seek_update(update),
    )
    return ui.column(
        ui.Formula(narration.BOUND_FORMULAS[state.bias], 3.4, 1.2),
        ui.Label(narration.bound_numbers(state, guarantee)),
        ui.Label(narration.bound_symbols(state), 2, 0.93, "muted"),
        ui.row((ui.Label(progress), 5), (gauge, 1)),
        (chart, 1),
        gap=4,
    )


def _side(now: Now) -> ui.Part:
    state = now.state
    offset = (ui.Caption(" b"), ui.Field("separator_b")) if state.separator else (None, None)
    asks = ui.line((ui.Field("separator"), 1), *offset)
    if not state.separator:
        return sides.side(now, (_formula_and_run(now), 1), asks=asks)
    notes = narration.beside_a_separator(state, now.result.guarantee if now.result else None)
    return sides.side(now, *sides.notes(notes), without=["pocket"], asks=asks)


def _verdict(now: Now) -> Verdict:
    if now.state.separator and now.result and (step := present_moment(now)):
        return separator_working.verdict(now.state, now.result, step)
    if now.state.separator and len(now.state.points):
        return Verdict(Markup("Measuring your separator…"), is_pending=True)
    return run_verdict(now)


def _lengths(state: State, side: Side, symbol: str) -> Picture:
    """R as an arrow to the farthest point, and γ as one from the line to the nearest."""
    xy, arrows = state.points.xy, Picture()
    if "radius" not in state.hidden:
        farthest = xy[np.hypot(*xy.T).argmax()]
        arrows.append(Arrow((0, 0), farthest, "R", colour="warning", name="radius"))
    if "best" not in state.hidden:
        nearest = xy[[np.abs(xy @ side[:2] + side[2]).argmin()]]
        arrows.append(
            Arrow(feet(nearest, side)[0], nearest[0], symbol, colour="best", name="margin")
        )
    return arrows


def _with_separator(now: Now) -> Canvas:
    state, step = now.state, present_moment(now)
    found = now.result.found if now.result else None
    rows = separator_working.rows(state, step, found) if step and found else None
    worked = separator_working.worked(state, now.result, step) if now.result and step else None
    canvas = replace(
        picture.canvas(now, step, _OF_A_SEPARATOR),
        beside=ui.column(
            (ui.Table("Each point's margin", rows, is_uncut=True), 1),
            ui.Label(worked, lines=11, scale=1.05),
        ),
        share_beside=0.58,
    )
    if canvas.beyond_the_plane or not (step and found and found.gamma_squared):
        return canvas
    side, legend = unit_side(*step.shown), f"γ {root_equals(found.gamma_squared)}"
    empty = strip(side, square_root(found.gamma_squared), legend)
    return replace(canvas, picture=[*empty, *canvas.picture, *_lengths(state, side, "γ")])


def _picture(now: Now) -> Canvas:
    if now.state.separator:
        return _with_separator(now)
    canvas, guarantee = bound_canvas(now), now.result.guarantee if now.result else None
    if guarantee is None or guarantee.gap is None or canvas.beyond_the_plane:
        return canvas
    side = unit_side(guarantee.gap.w, guarantee.gap.b)
    arrows = _lengths(now.state, side, now.state.margin_symbol)
    return replace(canvas, picture=[*canvas.picture, *arrows])


def _inputs(state: State) -> object:
    return analysis.inputs(state), state.separator and (state.separator, state.separator_b)


PAGE = replace(
    bound_page("Mistake bound", "bound", _side),
    question=Markup("How many updates can the perceptron need, at worst?"),
    keywords=(
        "Novikoff's theorem",
        "perceptron convergence theorem",
        "mistake bound",
        "number of updates",
        "radius",
        "R/gamma",
        "Block",
        "bound for a given separator",
        "margin of my own separator",
    ),
    taught_in="The mistake bound",
    inputs=_inputs,
    analyse=_analyse,
    verdict=_verdict,
    picture=_picture,
    playback=playback(lambda _state: True, lambda state: not state.separator),
    scoring=FROM_W,
)
