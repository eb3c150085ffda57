"""One beat of the perceptron, drawn in the plane."""

from fractions import Fraction

import numpy as np

from statlearn_app.drawing import conflicts
from statlearn_app.drawing.frame import Frame, extremes
from statlearn_app.drawing.gram import sizes_by_alpha
from statlearn_app.drawing.hyperplanes import Hyperplane, band, feet, perpendiculars, unit_side
from statlearn_app.drawing.shapes import (
    Circle,
    Picture,
    Region,
    Rings,
    Segments,
    Side,
    marker_radius,
    shaded_sides,
)
from statlearn_app.labs.perceptron import vectors
from statlearn_app.labs.perceptron.model import (
    BOUND_PAGE,
    DUAL_PAGE,
    PADDING,
    PRACTICE_PAGE,
    Result,
    RunMoment,
    State,
)
from statlearn_app.text.exact_numbers import root_equals
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import square_root
from statlearn_core.learners.novikoff import Guarantee

LAYERS = {
    "margins": "Geometric margins",
    "sum": "w + ηyx, tip to tail",
    "radius": "Circle of radius R, with the bound",
    "best": "Maximal margin, or the proof that there is none",
}
_MOST_RINGED, _MOST_SIZED = 30, 5000


def shows_bound(state: State) -> bool:
    return state.page == BOUND_PAGE or (state.overview and state.page != PRACTICE_PAGE)


def worth_seeing(state: State) -> Floats:
    """The points, and R's circle too unless that would shrink them to a speck."""
    xy = state.points.in_the_plane.xy
    if not len(xy) or "radius" in state.hidden or not shows_bound(state):
        return xy
    radius, box = np.sqrt((xy[:, 0] ** 2 + xy[:, 1] ** 2).max()), extremes(xy)
    if radius > 1.5 * np.ptp(box, axis=0).max():
        return box
    return np.vstack([box, np.array([[-0.8, -0.8], [0.8, 0.8]]) * radius])


def sizes(state: State, step: RunMoment | None) -> Floats | None:
    if step is None or state.page != DUAL_PAGE or len(state.points) > _MOST_SIZED:
        return None
    history = step.run.history
    return sizes_by_alpha(history.counts(step.updates), history.counts(len(history.mistakes)).max())


def on_the_way(step: RunMoment, done: float) -> Hyperplane:
    """Where an update has got to, with `done` from 0 to 1."""
    if step.beat != "update" or done == 1:
        return step.shown
    share = Fraction(done)
    *w, b = (
        old + share * (new - old)
        for old, new in zip(
            (*step.before[0], step.before[1]), (*step.after[0], step.after[1]), strict=True
        )
    )
    return tuple(w), b


def scene(
    state: State, result: Result, step: RunMoment | None, frame: Frame, done: float = 1
) -> Picture:
    picture = _guarantee(state, result.guarantee, step) if result.guarantee else []
    if step is None or (step.beat == "start" and state.starts_at_zero):
        return picture
    if pocketed := result.pocketed(step.updates):
        kept = [unit_side(*step.run.history.hyperplane(pocketed[0]))]
        picture.append(
            Region(kept, colour="best", width=7, legend="pocket" if any(kept[0][:2]) else "")
        )
    side = unit_side(*on_the_way(step, done))
    if any(side[:2]):
        picture += _line(state, step, side)
    elif step.updates and done == 1:
        plus = side[2] > 0 or (side[2] == 0 and state.ties == "positive")
        picture.append(
            Segments([], [], width=0, legend=f"w = 0: no line, {'+' if plus else '−'} everywhere")
        )
    with_sum = "sum" not in state.hidden and state.page != BOUND_PAGE
    picture += vectors.draw(state.points, step, side, frame, done, with_sum)
    return [*shaded_sides(side, 0.08), *picture, *_rings(state, step)]


def _guarantee(state: State, guarantee: Guarantee, step: RunMoment | None) -> Picture:
    picture: Picture = []
    ended = step is not None and step.beat == "end"
    if shows_bound(state) and "radius" not in state.hidden and state.about_bound != PADDING:
        radius = square_root(guarantee.radius_squared)
        legend = f"R {root_equals(guarantee.radius_squared)}"
        picture.append(
            Circle(
                (0, 0),
                radius,
                colour="warning",
                width=1.5,
                dash="dotted",
                legend=legend,
                name="radius",
            )
        )
    if shows_bound(state) and "best" not in state.hidden and guarantee.gap:
        symbol = "γ₀" if state.bias == "none" else "γ"
        picture += band(guarantee.gap, f"best, {symbol} {root_equals(guarantee.gap.gamma_squared)}")
    drawable = guarantee.witness and not (guarantee.needs_free_bias and state.b0)
    if (
        (shows_bound(state) or ended)
        and "best" not in state.hidden
        and guarantee.witness
        and drawable
    ):
        picture += conflicts.draw(state.points, guarantee.witness)
    return picture


def _line(state: State, step: RunMoment, side: Side) -> Picture:
    points, picture = state.points, Picture()
    if step.beat == "update" and any(step.before[0]) and state.page != BOUND_PAGE:
        old = [unit_side(*step.before)]
        picture.append(Region(old, colour="muted", width=1.3, dash="dashed", legend="old line"))
    picture.append(Region([side], colour="weight", width=3, legend="line", name="line"))
    if state.page == PRACTICE_PAGE or (state.page == BOUND_PAGE and not state.overview):
        return picture
    if "margins" not in state.hidden:
        picture += perpendiculars(points, side, step.wrong)
    if step.check and step.beat == "mistake":
        x = points.xy[[step.check.point]]
        picture.append(Segments(x, feet(x, side), colour="bad", width=5))
    return picture


def _rings(state: State, step: RunMoment) -> Picture:
    points = state.points
    if step.check:
        return [Rings(points.xy[[step.check.point]], 18, colour="focus", width=3.5, name="tested")]
    if step.beat == "end" and step.wrong.any() and len(points) <= _MOST_RINGED:
        radius = marker_radius(len(points)) + 3
        return [Rings(points.xy[step.wrong], radius, colour="bad", width=1.3, legend="mistakes")]
    return []


def line_beyond_view(step: RunMoment | None, frame: Frame) -> Floats | None:
    """Its point nearest to the middle of the view, if none of it shows."""
    if step is None or not any(step.shown[0]):
        return None
    side, corners = unit_side(*step.shown), np.reshape(frame.window, (2, 2))
    scores = np.add.outer(corners[0] * side[0], corners[1] * side[1]) + side[2]
    return None if scores.min() < 0 < scores.max() else feet(corners.mean(axis=1)[None], side)[0]
