"""A straight line after the map, beside the curve that it is in the plane."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas, Page, SecondJob
from statlearn_app.contract.showing import Showing, Unsaved
from statlearn_app.contract.ties import Ties
from statlearn_app.drawing import conflicts
from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.drawing.regions import decision_picture, point_by_point
from statlearn_app.drawing.shapes import (
    Markers,
    Picture,
    Region,
    Rings,
    Segments,
    Shape,
    marker_radius,
    shaded_sides,
)
from statlearn_app.labs.kernels.common import classifier
from statlearn_app.labs.kernels.common.sides import side
from statlearn_app.labs.kernels.examples import RINGS
from statlearn_app.labs.kernels.lift.analysis import Lifted, Result, analyse
from statlearn_app.labs.kernels.lift.goals import GOALS
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.equations import linear
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import vector
from statlearn_core import InputError
from statlearn_core.hypotheses.regions import HalfSpace
from statlearn_core.learners import feature_maps

Now = Showing[State, Result]

_AXES = {"squares": ("x₁²", "x₂²"), "sum_product": ("(x₁ + x₂)", "x₁x₂")}
_X1, _X2, _Z1, _Z2 = (f"{name}<sub>{index}</sub>" for name in "xz" for index in (1, 2))
_SQUARED = "<sup>2</sup>"
_PRODUCTS = {
    "squares": f"{_X1}{_SQUARED}{_Z1}{_SQUARED} + {_X2}{_SQUARED}{_Z2}{_SQUARED}",
    "sum_product": f"({_X1} + {_X2})({_Z1} + {_Z2}) + {_X1}{_X2}{_Z1}{_Z2}",
}
_NOTE = Markup(
    "The map φ moves each point, and keeps its label. Click a point to see where it goes.<br><br>"
    "A learner needs only the scalar products φ(x)·φ(z) of the moved points, "
    "which are the map’s <b>kernel</b>:"
)
_ADVICE = " Squares suit the example Rings, and x₁x₂ suits XOR."
_REGIONS = Unsaved[Picture]([])


def _regions(now: Now) -> Iterator[Picture]:
    line = now.result.explanation.hypothesis if isinstance(now.result, Lifted) else None
    if isinstance(line, HalfSpace):
        *w, b = unit_side(line.w, line.b)
        surface = point_by_point(lambda xy: feature_maps.lift(now.state.feature_map, xy) @ w + b)
        try:
            yield decision_picture(surface, now.frame.window, False)
        except InputError:  # zoomed so far out that the map overflows
            yield []


def _verdict(now: Now) -> Verdict:
    lifted = now.result
    if not isinstance(lifted, Lifted):
        return lifted.verdict if lifted else classifier.TRAINING
    line, witness = lifted.explanation.hypothesis, lifted.explanation.witness
    if witness:
        reason = conflicts.describe(lifted.points, witness)
        return Verdict(
            Markup("Even after this map, no line separates the points."),
            Markup(f"There, {reason}.{_about_selected(now, lifted) or _ADVICE}"),
            "bad",
        )
    assert isinstance(line, HalfSpace)
    curve = tint(f"{linear(line.w, line.b, 40, _AXES[now.state.feature_map])} = 0", "weight")
    detail = f"Before the map, that same boundary is the curve <nobr>{curve}</nobr>."
    *w, b = unit_side(line.w, line.b)
    if np.abs(lifted.points.xy @ w + b).min() < 2e-3 * np.ptp(lifted.points.xy, axis=0).max():
        detail += " The gap is too thin to see."
    headline = Markup("After the map, a straight line separates the points.")
    return Verdict(headline, Markup(detail + _about_selected(now, lifted)), "good")


def _about_selected(now: Now, lifted: Lifted) -> str:
    """A sentence to follow another, if just one point is selected."""
    if len(selected := _selected(now, lifted)) != 1:
        return ""
    points, (at,) = now.state.points, selected
    before, after = (vector(one.xy[at].tolist()) for one in (points, lifted.points))
    return f" The map sends {points.tinted_name(at)} from {before} to {after}."


def _picture(now: Now) -> Canvas:
    points, lifted = now.state.points, now.result
    title = [_title("Before the map")] if now.presentation.shows_panel else []
    canvas = Canvas(title, beside=_second_plane(now), share_beside=0.48, select=lambda _: None)
    if not isinstance(lifted, Lifted):
        return canvas
    if (witness := lifted.explanation.witness) is None:
        return replace(canvas, picture=[*title, *now[_REGIONS]])
    rings = Rings(points.xy[list(witness.indices)], marker_radius(len(points)) + 6.5, colour="bad")
    named = [*witness.indices, *(lifted.twins or ())]
    return replace(canvas, picture=[*title, rings], named=named)


def _title(words: str) -> Shape:
    """An entry of the legend without a sample."""
    return Segments([], [], width=0, legend=words)


def _selected(now: Now, lifted: Lifted) -> list[int]:
    return [at for at in now.selection if at < len(lifted.points)]


def _after_the_map(now: Now, lifted: Lifted) -> Picture:
    points, line = lifted.points, lifted.explanation.hypothesis
    radius = 0.8 * marker_radius(len(points))
    proof: Picture = []
    if isinstance(line, HalfSpace):
        half = unit_side(line.w, line.b)
        proof = [
            *shaded_sides(half, 0.12),
            Region([half], colour="weight", width=2.5),
        ]
    elif lifted.explanation.witness:
        proof = conflicts.draw(points, lifted.explanation.witness)
    picture = [*proof, Markers(points.xy, points.labels, radius)]
    if selected := _selected(now, lifted):
        picture.append(Rings(points.xy[selected], radius + 5, colour="accent", for_the_mouse=True))
    return picture


def _second_plane(now: Now) -> ui.Part:
    name = now.state.feature_map
    lifted = now.result if isinstance(now.result, Lifted) else None
    return ui.Plane(
        "The points after the map",
        [*(_after_the_map(now, lifted) if lifted else []), _title("After the map")],
        _AXES[name],
        lifted.points.xy if lifted else None,
    )


def _side(now: Now) -> ui.Part:
    product = _PRODUCTS[now.state.feature_map]
    note = ui.off_stage(ui.Paragraph(Markup(f"{_NOTE}<br>K(x, z) = {product}"), "muted"))
    return side(now.state, ["feature_map"], note, ui.Spring(), holds_out=False)


PAGE = Page[State, Result](
    title="Feature maps",
    question=Markup("Can the points be moved so that a straight line separates them?"),
    keywords=(
        "feature space",
        "feature transform",
        "nonlinear transformation",
        "basis expansion",
        "lifting",
        "embedding",
        "quadratic features",
        "phi",
    ),
    taught_in="Feature maps",
    where={"page": "lift"},
    example=lambda: {"points": RINGS.points(), "held_out": 0.0},
    inputs=lambda state: (state.points, state.feature_map),
    analyse=analyse,
    second_job=SecondJob(_REGIONS, lambda _now: None, _regions),
    verdict=_verdict,
    picture=_picture,
    side=_side,
    goals=GOALS,
    ties=Ties(
        (replace(classifier.SIZE, value=lambda state: len(state.points)),),
        (classifier.BOUNDARY,),
        has_points=True,
    ),
)
