"""One step of the perceptron, drawn; and its errors as a chart."""

import numpy as np

from statlearn_app.drawing import conflicts
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.frame import extremes
from statlearn_app.drawing.gram import sizes_by_alpha
from statlearn_app.drawing.hyperplanes import band, feet, perpendiculars, unit_side
from statlearn_app.drawing.shapes import (
    Arrow,
    Circle,
    Curve,
    Inset,
    Picture,
    Region,
    Rings,
    Segments,
    marker_radius,
    shaded_sides,
    vertical,
)
from statlearn_app.labs.perceptron.model import DUAL_PAGE, Result, State, Step
from statlearn_app.text.numbers import equals
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import square_root
from statlearn_core.learners.novikoff import Guarantee

LAYERS = {
    "margins": "Geometric margins",
    "sum": "w + ηyx, tip to tail",
    "radius": "Circle of radius R",
    "best": "Maximal margin, or the proof that there is none",
}
_ORIGIN = (0.0, 0.0)
_MOST_RINGED, _MOST_SIZED = 30, 5000


def worth_seeing(state: State) -> Floats:
    """The points, and the circle too unless that would shrink them to a speck."""
    xy = state.points.xy
    if not len(xy) or "radius" in state.hidden:
        return xy
    radius, box = np.sqrt((xy[:, 0] ** 2 + xy[:, 1] ** 2).max()), extremes(xy)
    if radius > 1.5 * np.ptp(box, axis=0).max():
        return box
    return np.vstack([box, np.array([[-0.8, -0.8], [0.8, 0.8]]) * radius])


def sizes(state: State, step: Step | None) -> Floats | None:
    if step is None or state.page != DUAL_PAGE or len(state.points) > _MOST_SIZED:
        return None
    history = step.run.history
    return sizes_by_alpha(history.counts(step.updates), history.counts(len(history.mistakes)).max())


def scene(state: State, result: Result, step: Step | None) -> Picture:
    behind = _guarantee(state, result.guarantee)
    if step is None:
        return behind
    if pocketed := result.pocketed(step.updates):
        kept = [unit_side(*step.run.history.hyperplane(pocketed[0]))]
        behind.append(Region(kept, colour="best", width=7, legend="pocket" * any(kept[0][:2])))
    side = unit_side(*step.after)
    return [
        *shaded_sides(side, 0.08),
        *behind,
        *_lines(state, step),
        *_point_under_test(state, step),
    ]


def _guarantee(state: State, guarantee: Guarantee) -> Picture:
    picture: Picture = []
    if "radius" not in state.hidden:
        radius = square_root(guarantee.radius_squared)
        legend = f"R {equals(radius)}"
        picture.append(
            Circle(_ORIGIN, radius, colour="warning", width=1.5, dash="dotted", legend=legend)
        )
    if "best" not in state.hidden and guarantee.gap:
        symbol = "γ₀" if state.bias == "none" else "γ"
        picture += band(
            guarantee.gap, f"best, {symbol} {equals(square_root(guarantee.gap.gamma_squared))}"
        )
    if "best" not in state.hidden and guarantee.witness:
        picture += conflicts.draw(state.points, guarantee.witness)
    return picture


def _lines(state: State, step: Step) -> Picture:
    points, picture = state.points, Picture()
    if step.before != step.after and any(step.before[0]):
        old = [unit_side(*step.before)]
        picture.append(Region(old, colour="muted", dash="dashed", legend="old line"))
    if any(step.after[0]):
        side = unit_side(*step.after)
        picture.append(Region([side], colour="weight", width=3, legend="line"))
        if "margins" not in state.hidden:
            picture += perpendiculars(points, side, step.wrong)
        some = points.xy[:: len(points) // 1000 + 1]
        foot = feet(some.mean(axis=0)[None], side)[0]
        tip = foot + np.array(side[:2]) * (np.abs(foot).max() + np.abs(some).max())
        picture.append(Arrow(foot, tip, "w", pixels=42, colour="weight", width=3))
    else:
        everywhere = "+" if step.after[1] > 0 else "−"
        legend = f"w = 0: no line, {everywhere} everywhere"
        picture.append(Segments([], [], width=0, legend=legend))
    if (
        step.updates
        and step.wrong.any()
        and len(points) <= _MOST_RINGED
        and state.page != DUAL_PAGE
    ):
        radius = marker_radius(len(points)) + 3
        picture.append(
            Rings(points.xy[step.wrong], radius, colour="bad", width=1.3, legend="mistakes")
        )
    return picture


def _point_under_test(state: State, step: Step) -> Picture:
    if step.check is None:
        return []
    x = state.points.xy[step.check.point]
    picture: Picture = [Rings([x], 18, colour="focus", width=3.5, legend="tested")]
    if step.check.mistake and "sum" not in state.hidden:
        old, new = (np.array(plane[0], dtype=float) for plane in (step.before, step.after))
        left_turn = bool(old[0] * new[1] >= old[1] * new[0])  # labels go outside the triangle
        arrows = [
            Rings([_ORIGIN], 2, fill=1),
            Arrow(_ORIGIN, old, "old w", label_right=left_turn, colour="muted"),
            Arrow(old, new, "ηyx", label_right=left_turn, colour="focus"),
            Arrow(_ORIGIN, new, "new w", label_right=not left_turn, colour="weight", width=3),
        ]
        title = "w + ηyx" if x.any() else "x = 0, so w stays"
        picture.append(Inset(title, arrows, np.array([_ORIGIN, old, new]), state.points.xy[:2000]))
    return picture


def error_chart(result: Result, step: Step) -> ChartSpec | None:
    if result.errors is None:
        return None
    updates, errors = result.errors
    total = max(int(updates[-1]), 1)
    sampled = len(updates) <= updates[-1]
    pocket: Picture = []
    if result.all_errors is not None:
        least = np.minimum.accumulate(result.all_errors)[updates]
        pocket = [Curve(np.column_stack([updates, least]), colour="best", width=3, legend="pocket")]
    title = f"update ({len(updates)} of them shown)" if sampled else "update"
    return ChartSpec(
        Axis(title, -0.03 * total, 1.03 * total, "whole"),
        Axis("mistakes left", -0.06 * errors.max(), 1.1 * errors.max(), "whole"),
        [
            Region(vertical(step.updates), colour="border", width=1.5),
            Curve(np.column_stack([updates, errors]), colour="bad", width=1 if total > 100 else 2),
            *pocket,
            Rings([(step.updates, step.wrong.sum())], 4, colour="weight", fill=1),
        ],
    )
