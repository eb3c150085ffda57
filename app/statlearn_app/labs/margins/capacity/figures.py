"""The lines that keep a required margin, and their number by that margin."""

from fractions import Fraction

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import (
    Circle,
    Curve,
    Picture,
    Region,
    Rings,
    Text,
    horizontal,
    vertical,
)
from statlearn_app.labs.margins.capacity.census import Census, Margins, surviving, survivors
from statlearn_app.labs.margins.state import State
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import square_root
from statlearn_core.exact.points import ExactPoints
from statlearn_core.theory.growth import sauer_sum
from statlearn_core.theory.margin_capacity import (
    MOST_POINTS,
    shattering_margin_squared,
    smallest_circle,
)


def worth_seeing(xy: Floats) -> Floats:
    if not 0 < len(xy) <= MOST_POINTS:
        return xy
    points = ExactPoints(xy)
    centre, squared = smallest_circle([points.fractions(at) for at in range(len(xy))])
    corners: Floats = np.array(centre, dtype=float) + np.outer(
        [-0.9, 0.9], [square_root(squared)] * 2
    )
    return corners


def plane(state: State, census: Census | None) -> Picture:
    if len(state.points) > MOST_POINTS:
        return []
    picture: Picture = [
        Circle(
            xy, state.required, colour="focus", width=1, fill=0.07, legend="" if at else "margin γ"
        )
        for at, xy in enumerate(state.points.xy)
    ]
    if census:
        legend = "survives in the plane" if state.padded_by else "line that survives"
        picture += [
            Region([census.lines[labelling]], colour="best", legend="" if at else legend)
            for at, labelling in enumerate(surviving(census.plane, state.required))
        ]
    if census and state.show_bound:
        centre, radius = np.array(census.centre, dtype=float), square_root(census.circle_squared)
        name = "radius r" if state.padded_by else "radius R"
        picture.append(
            Circle(
                centre,
                radius,
                colour="warning",
                width=1.5,
                dash="dashed",
                legend=name,
                on_curve=True,
            )
        )
    return picture


def _stairs(drops: list[float], counts: list[int], right: float) -> Floats:
    """counts[k] holds up to drops[k], and the last count from there on."""
    return np.column_stack([np.repeat([0, *drops, right], 2)[1:-1], np.log10(counts).repeat(2)])


def _counted(margins: Margins, right: float) -> Floats:
    drops = np.sort([square_root(squared) for squared in margins.values()]).tolist()
    return _stairs(drops, list(range(2 * len(drops) + 2, 0, -2)), right)


def _bounded(census: Census, right: float) -> Floats:
    sizes = range(min(census.size, census.dimension + 1), 0, -1)
    drops = [square_root(shattering_margin_squared(d) * census.radius_squared) for d in sizes[:-1]]
    return _stairs(drops, [sauer_sum(census.size, d) for d in sizes], right)


def chart(state: State, census: Census) -> ChartSpec:
    widest = 1.2 * square_root(max((census.margins or census.plane).values(), default=Fraction(0)))
    reach = max(square_root(census.radius_squared) if state.show_bound else widest, state.required)
    right = 1.1 * max(reach, 1e-100) if reach else 1  # an axis cannot be much shorter
    top = census.size * np.log10(2)
    legend = "in the plane" if state.show_bound or state.padded_by else ""
    picture: Picture = [
        Region(horizontal(top), colour="muted", width=1, dash="dotted"),
        Curve(_counted(census.plane, right), colour="best", width=2.5, legend=legend),
        Region(vertical(state.required), colour="focus"),
        Text((0, top), f"all {2**census.size:,}", (4, 3), colour="muted"),
    ]
    if state.show_bound:
        bound = Curve(_bounded(census, right), colour="warning", dash="dashed", legend="bound")
        picture.insert(1, bound)
    if census.margins is not None:
        if state.padded_by:
            padded = _counted(census.margins, right)
            picture.append(Curve(padded, colour="weight", width=2.5, legend="with the features"))
        left = survivors(census.margins, state.required)
        now = state.required, np.log10(left)
        picture.append(Text(now, f"{left:,} survive", colour="focus", bold=True))
        picture.append(Rings([now], 5, colour="focus", fill=1))
    up = Axis("labellings", 0, 1.15 * top, "log")
    return ChartSpec(Axis("required margin γ", 0, right), up, picture)
