"""The chart of a polynomial's errors against its degree, which stands beside the canvas."""

from collections.abc import Sequence

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Picture, Region, Rings
from statlearn_app.labs.overfitting.common.charts import Quantity, picking
from statlearn_app.labs.overfitting.state import MOST_DEGREE, State
from statlearn_core.arrays import Floats

Series = tuple[Quantity, Floats, float]  # its values by degree, and the width of its curve

SHARE_BESIDE = 0.46
_FEWEST_DEGREES, _USUAL_DEGREES = 4, 12
_FULL_BELOW, _FULL_ABOVE = 2.6, 1.3  # powers of ten


def log_axis(state: State, usual: float, below: float, above: float) -> Axis:
    """It reaches so many powers of ten from an error, which is rounded so that a drag is still."""
    if state.full_chart:
        below, above = max(below, _FULL_BELOW), max(above, _FULL_ABOVE)
    middle = np.log10(usual or 1.0).round(1)
    return Axis("mean squared error", middle - below, middle + above, "log")


def places(errors: Floats, up: Axis) -> Floats:
    heights = np.log10(np.nan_to_num(errors, nan=1e300).clip(1e-300, 1e300))
    return np.column_stack([np.arange(len(errors)), heights.clip(up.low - 5, up.high + 5)])


def _last_degree(state: State, wanted: int) -> int:
    """The axis leaves out high degrees that are not asked for, so that its valley is wide."""
    if state.full_chart:
        return MOST_DEGREE
    count = len(state.points)
    usual = max(_USUAL_DEGREES, count // 2)
    last = usual if max(wanted, state.degree) <= usual else MOST_DEGREE
    determined = MOST_DEGREE if state.ridge else min(count - 1, MOST_DEGREE)
    return max(min(last, determined), state.degree, _FEWEST_DEGREES)


def by_degree(
    state: State, series: Sequence[Series], up: Axis, marks: Picture, wanted: int = MOST_DEGREE
) -> ChartSpec:
    """The curves, at least as far as the `wanted` degree, with dots at the chosen one."""
    picture: Picture = [*marks, Region(shapes.vertical(state.degree), colour="focus", width=1)]
    for quantity, errors, width in series:
        points = places(errors, up)
        picture += [
            quantity.curve(points, width),
            Rings(points[state.degree :][:1], 4, colour=quantity.colour, fill=1),
        ]
    return ChartSpec(Axis("degree", -0.5, _last_degree(state, wanted) + 0.5, "whole"), up, picture)


def degree_chart(state: State, spec: ChartSpec | None) -> ui.Chart:
    """It keeps its room while there are no points, so that the first does not move the canvas."""
    if not (spec or len(state.points)):
        spec = by_degree(state, [], log_axis(state, 1, 2, 1), [])
    return ui.Chart("Errors by degree", spec, picking(state, "degree"))
