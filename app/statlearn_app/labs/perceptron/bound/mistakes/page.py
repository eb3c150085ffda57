"""The bound with its numbers, and a chart of the mistakes that are left after each update."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.hyperplanes import feet, unit_side
from statlearn_app.drawing.shapes import Arrow, Curve, Picture, Region, Rings, vertical
from statlearn_app.labs.perceptron.bound.common import bound_canvas, bound_page, charted_updates
from statlearn_app.labs.perceptron.bound.mistakes import narration
from statlearn_app.labs.perceptron.common import sides
from statlearn_app.labs.perceptron.common.analysis import Result, in_stages, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.common.playback import seek_update
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup
from statlearn_core.arrays import Ints


@dataclass(frozen=True, eq=False)
class CountedResult(Result):
    errors: tuple[Ints, Ints] | None = None  # numbers of updates, and the mistakes after them


def _with_errors(_state: State, result: CountedResult) -> CountedResult:
    if result.errors:
        return result
    assert result.run
    updates = charted_updates(result.run)
    return replace(result, errors=(updates, result.run.history.error_counts(updates)))


def _analyse(state: State, previous: Result | None) -> Iterator[CountedResult]:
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


def _side(now: Showing[State, CountedResult]) -> ui.Part:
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
    formula_and_run = ui.column(
        ui.Formula(narration.BOUND_FORMULAS[state.bias], 3.4, 1.2),
        ui.Label(narration.bound_numbers(state, guarantee)),
        ui.Label(narration.bound_symbols(state), 2, 0.93, "muted"),
        ui.row((ui.Label(progress), 5), (gauge, 1)),
        (chart, 1),
        gap=4,
    )
    return sides.side(now, (formula_and_run, 1))


def _lengths(state: State, result: Result) -> Picture:
    """R as an arrow to the farthest point, and γ as one from the best line to the nearest."""
    xy, guarantee, arrows = state.points.xy, result.guarantee, Picture()
    if guarantee is None or guarantee.gap is None:
        return arrows
    if "radius" not in state.hidden:
        farthest = xy[np.hypot(*xy.T).argmax()]
        arrows.append(Arrow((0, 0), farthest, "R", colour="warning", name="radius"))
    if "best" not in state.hidden:
        side = unit_side(guarantee.gap.w, guarantee.gap.b)
        nearest = xy[[np.abs(xy @ side[:2] + side[2]).argmin()]]
        foot, symbol = feet(nearest, side)[0], state.margin_symbol
        arrows.append(Arrow(foot, nearest[0], symbol, colour="best", name="margin"))
    return arrows


def _picture(now: Showing[State, CountedResult]) -> Canvas:
    canvas = bound_canvas(now)
    if now.result is None or canvas.beyond_the_plane:
        return canvas
    return replace(canvas, picture=[*canvas.picture, *_lengths(now.state, now.result)])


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
    ),
    taught_in="The mistake bound",
    analyse=_analyse,
    picture=_picture,
)
