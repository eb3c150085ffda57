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
    marker_radius,
    shaded_sides,
)
from statlearn_app.labs.kernels.common import classifier
from statlearn_app.labs.kernels.common.sides import side
from statlearn_app.labs.kernels.lift.analysis import Lifted, Result, analyse
from statlearn_app.labs.kernels.lift.goals import GOALS
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.equations import linear
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.notations import Latex
from statlearn_core import InputError
from statlearn_core.hypotheses.regions import HalfSpace
from statlearn_core.learners import feature_maps

Now = Showing[State, Result]

_AXES = {"squares": ("x₁²", "x₂²"), "sum_product": ("(x₁ + x₂)", "x₁x₂")}
_PRODUCTS = {"squares": "x_1^2z_1^2+x_2^2z_2^2", "sum_product": "(x_1+x_2)(z_1+z_2)+x_1x_2z_1z_2"}
_NOTE = Markup(
    "A kernel is the scalar product after such a map, so a learner never needs the map itself."
)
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
            Markup("Even after this map, no line separates."),
            Markup(f"There, {reason}. The first map suits Rings, and the second XOR."),
            "bad",
        )
    assert isinstance(line, HalfSpace)
    curve = tint(f"{linear(line.w, line.b, 40, _AXES[now.state.feature_map])} = 0", "weight")
    detail = f"The straight line on the right and the curve here are the same equation: {curve}."
    *w, b = unit_side(line.w, line.b)
    if np.abs(lifted.points.xy @ w + b).min() < 2e-3 * np.ptp(lifted.points.xy, axis=0).max():
        detail += " The gap is too thin to see."
    headline = Markup("After the map, a straight line separates the points.")
    return Verdict(headline, Markup(detail), "good")


def _picture(now: Now) -> Canvas:
    points, lifted = now.state.points, now.result
    if not isinstance(lifted, Lifted):
        return Canvas()
    if (witness := lifted.explanation.witness) is None:
        return Canvas(now[_REGIONS])
    rings = Rings(points.xy[list(witness.indices)], marker_radius(len(points)) + 6.5, colour="bad")
    return Canvas([rings], [*witness.indices, *(lifted.twins or ())])


def _after_the_map(lifted: Lifted) -> Picture:
    points, line = lifted.points, lifted.explanation.hypothesis
    proof: Picture = []
    if isinstance(line, HalfSpace):
        half = unit_side(line.w, line.b)
        proof = [*shaded_sides(half, 0.12), Region([half], colour="weight", width=2.5)]
    elif lifted.explanation.witness:
        proof = conflicts.draw(points, lifted.explanation.witness)
    return [*proof, Markers(points.xy, points.labels, marker_radius(len(points)) * 0.8)]


def _side(now: Now) -> ui.Part:
    name = now.state.feature_map
    lifted = now.result if isinstance(now.result, Lifted) else None
    plane = ui.Plane(
        "The points after the map",
        _after_the_map(lifted) if lifted else [],
        _AXES[name],
        lifted.points.xy if lifted else None,
    )
    formula = Latex(rf"K(x,z) = \varphi(x)\cdot\varphi(z) = {_PRODUCTS[name]}")
    kernel = ui.column(ui.Formula(formula, 2, 1.1), ui.Label(_NOTE, 2, 0.93, "muted"), gap=4)
    return side(
        now.state, ui.form("feature_map"), (plane, 1), ui.off_stage(kernel), holds_out=False
    )


PAGE = Page[State, Result](
    title="Why it works",
    where={"page": "lift"},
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
