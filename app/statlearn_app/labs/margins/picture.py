"""The user's line with its margins, its rivals, and the margins' distribution."""

import numpy as np

from statlearn_app.drawing import conflicts
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.hyperplanes import band, feet, perpendiculars, unit_side
from statlearn_app.drawing.shapes import (
    Arrow,
    Bars,
    Picture,
    Polygon,
    Region,
    Rings,
    Segments,
    Side,
    Text,
    marker_radius,
    shaded_sides,
    vertical,
)
from statlearn_app.labkit.support_vectors import idle_rings, support_rings
from statlearn_app.labs.margins.model import BEST_PAGE, PROJECTION_PAGE, TABLE_PAGE, Result, State
from statlearn_app.text.markup import label_colour
from statlearn_app.text.numbers import short
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import square_root
from statlearn_core.exact.separation import Gap
from statlearn_core.hypotheses.base import Witness

LARGEST_SLID_SCALE = 3
_BINS = 18


def scene(state: State, result: Result | None, handles: Floats) -> Picture:
    side = state.side
    if state.page == BEST_PAGE:
        return _best(state, result, "best line") if result else []
    picture = _rivals(state, result) if result else []
    if side is None:
        return picture
    if result and state.page == PROJECTION_PAGE:
        picture += _projection(state, side)
    elif result and (state.show_margins or state.page == TABLE_PAGE):
        weakest = state.points.xy[[result.weakest]]
        picture += perpendiculars(state.points, side, result.wrong)
        picture.append(
            Segments(
                weakest, feet(weakest, side), colour="focus", width=4, legend="least", name="least"
            )
        )
    return [
        *shaded_sides(side, 0.08),
        *picture,
        Region([side], colour="weight", width=3, legend="your line", name="line"),
        Arrow(
            handles[0],
            handles[0] + (handles[1] - handles[0]) * 0.9,
            "w",
            colour="weight",
            width=3,
            name="w",
        ),
    ]


def _rivals(state: State, result: Result) -> Picture:
    rivals, picture = result.rivals, Picture()
    if state.show_hulls and rivals.hulls:
        picture += [
            Polygon(corners, colour=label_colour(label), width=1.5, fill=0.13)
            for corners, label in zip(rivals.hulls, (1, -1), strict=True)
        ]
        if isinstance(rivals.best, Gap):
            ends = np.array(rivals.best.link, dtype=float)
            picture.append(
                Segments(ends[:1], ends[1:], colour="ink", width=3, legend="link", name="link")
            )
    if state.show_best:
        picture += _best(state, result, "best")
    if state.show_perceptron and rivals.run and rivals.run.w.any():
        line = unit_side(*rivals.run.history.hyperplane(len(rivals.run.mistakes)))
        picture.append(
            Region([line], colour="warning", dash="dashed", legend="perceptron", name="perceptron")
        )
    return picture


def _best(state: State, result: Result, legend: str) -> Picture:
    best, points = result.rivals.best, state.points
    if not isinstance(best, Gap) or not (solution := result.rivals.solution):
        return conflicts.draw(points, best) if isinstance(best, Witness) else []
    radius = marker_radius(len(points)) + 5
    return [
        *band(best, legend, 0.14),
        support_rings(points.xy[solution.support], radius),
        *idle_rings(points.xy[solution.idle], radius),
    ]


def _projection(state: State, side: Side) -> Picture:
    x, unit = state.points.xy[state.chosen_point], np.array(side[:2])
    shadow, origin = unit * (x @ unit), np.zeros(2)
    return [
        Region(
            [(-side[1], side[0], 0)],
            colour="muted",
            width=1,
            dash="dashed",
            legend="direction of w",
        ),
        Segments(
            [origin], [shadow], colour="accent", width=6, legend="projection", name="projection"
        ),
        Segments([x], [shadow], colour="accent", width=1.5, dash="dotted"),
        Segments([x], feet(x[None], side), colour="weight", width=1.5, legend="margin"),
        Arrow(origin, x, "x", colour="focus", width=3, name="x"),
        Rings([x], 16, colour="focus", width=3),
    ]


def distributions(state: State, result: Result) -> tuple[ChartSpec, ChartSpec | None]:
    """The functional axis holds still under rescaling, so that its bars are seen to move."""
    margins = result.margins
    functional = margins.all_functional()
    room = max(LARGEST_SLID_SCALE / state.scale, 1)
    first = _histogram("functional", functional, result, room)
    if state.side is None:
        return first, None
    return first, _histogram(
        "geometric", functional / square_root(margins.length_squared), result, 1
    )


def _histogram(kind: str, values: Floats, result: Result, room: float) -> ChartSpec:
    low, high = min(values.min(), 0), max(values.max(), 0)
    span = max(high - low, 1e-100) if high > low else 1.0
    breadth = span / _BINS
    bins = np.ceil(values / breadth - 1e-9).astype(np.int64)
    unsure = np.flatnonzero((bins <= 0) != result.wrong)  # where floats cannot tell the side
    bins[unsure] = ~result.wrong[unsure]
    tally = np.bincount(bins + _BINS + 1)
    numbers, counts = np.flatnonzero(tally) - _BINS - 1, tally[tally > 0]
    centres, heights = (numbers - 0.5) * breadth, counts.astype(float)
    least, top = values[result.weakest], 1.7 * counts.max()
    across = Axis("", (low - 0.08 * span) * room, (low + 1.08 * span) * room)
    shown = short(0 if abs(least) < 1e-12 * span else least)
    return ChartSpec(
        across,
        Axis("", 0, top, "whole"),
        [
            Bars(
                centres[numbers > 0],
                heights[numbers > 0],
                breadth * 0.9,
                colour="weight",
                width=0,
                fill=0.6,
            ),
            Bars(
                centres[numbers <= 0],
                heights[numbers <= 0],
                breadth * 0.9,
                colour="bad",
                width=0,
                fill=0.6,
            ),
            Region(vertical(least), colour="focus"),
            Text((across.high, top), f"{kind} margins, least {shown}", (-4, -3)),
        ],
    )
