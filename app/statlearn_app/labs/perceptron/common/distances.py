"""The picture for points of more or fewer than two features."""

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.hyperplanes import Hyperplane
from statlearn_app.drawing.points import MOST_LETTERED
from statlearn_app.drawing.shapes import (
    Markers,
    Picture,
    Region,
    Rings,
    Segments,
    Text,
    marker_radius,
    shaded_sides,
    vertical,
)
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.state import State
from statlearn_core.arrays import Floats
from statlearn_core.margins import unit_hyperplane

_MOST_WITH_MARGINS = 100


def _distances(xy: Floats, hyperplane: Hyperplane) -> Floats:
    if not any(hyperplane[0]):
        return np.zeros(len(xy))
    normal, offset = unit_hyperplane(*hyperplane)
    distances: Floats = xy @ normal + offset
    return distances


def distance_chart(state: State, step: RunMoment | None, done: float, measured: bool) -> ChartSpec:
    """One row a point, from the top, at its signed distance from the hyperplane if `measured`."""
    points, size = state.points, len(state.points)
    shown = step if measured else None
    now, reach, picture = np.zeros(size), 1.0, Picture()
    if shown:
        before, after = (_distances(points.xy, plane) for plane in (shown.before, shown.after))
        now = before if shown.beat == "mistake" else before + done * (after - before)
        reach = 1.25 * float(np.abs([before, after]).max()) or 1.0
    rows: Floats = np.column_stack([now, -np.arange(size, dtype=float)])
    if shown and any(shown.shown[0]):
        picture += [
            *shaded_sides((1, 0, 0), 0.08),
            Region(vertical(0), colour="weight", width=3, legend="hyperplane", name="line"),
        ]
        if size <= _MOST_WITH_MARGINS and "margins" not in state.hidden:
            right, wrong = rows[~shown.wrong], rows[shown.wrong]
            picture.append(
                Segments(
                    right,
                    right * (0, 1),
                    colour="weight",
                    width=1,
                    legend="margins",
                    name="margins",
                )
            )
            picture.append(
                Segments(
                    wrong,
                    wrong * (0, 1),
                    colour="bad",
                    width=2,
                    legend="mistakes" if len(wrong) else "",
                )
            )
    elif shown:
        picture.append(
            Segments(
                [],
                [],
                width=0,
                legend="w = 0: no hyperplane yet" if not shown.updates else "w = 0: no hyperplane",
            )
        )
    picture.append(Markers(rows, points.labels, marker_radius(size)))
    named = (
        range(size) if size <= MOST_LETTERED else [step.check.point] if step and step.check else []
    )
    picture += [
        Text(rows[at], points.name(at), (22 if now[at] >= 0 else -22, 0), True) for at in named
    ]
    if step and step.check:
        picture.append(Rings(rows[[step.check.point]], 16, colour="focus", width=3.5))
    across = Axis("signed distance, (w·x + b)/‖w‖", -reach, reach)
    return ChartSpec(across, Axis("", -size + 0.3, 0.7 + 0.07 * size, "bare"), picture)
