"""The fit without the chosen fold, with the boundary of the fit to all the points beside it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from statlearn_app.contract.commands import Browse
from statlearn_app.contract.page import Canvas, SecondJob
from statlearn_app.contract.showing import Unsaved
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.regions import along_the_line, decision_picture, point_by_point
from statlearn_app.drawing.shapes import Curve, Markers, Picture, Rings, Window, marker_radius
from statlearn_app.labkit.support_vectors import support_rings
from statlearn_app.labs.kernels.common.far_field import FarField, far_field
from statlearn_app.labs.kernels.folds.analysis import (
    Now,
    Result,
    chosen_point,
    chosen_round,
    study_of,
)
from statlearn_app.labs.kernels.state import State
from statlearn_core import InputError
from statlearn_core.kernels import Rbf
from statlearn_core.learners.classifiers import Trained

_REGIONS = Unsaved[Picture | None](None)


def choose(point: int) -> Browse:
    return Browse({"left_out": point})


def _far_field(trained: Trained, points: PointSet) -> FarField | None:
    if trained.machine:
        return far_field(trained.machine)
    terms = trained.terms
    if not (terms and terms.beta and isinstance(terms.kernel, Rbf)) or terms.b:
        return None
    weights = np.array([*terms.beta.values()], dtype=float)
    return FarField(terms.kernel, points.xy[list(terms.beta)], weights)


@lru_cache(4)  # each new part of the result asks for the same again
def _traced(trained: Trained, points: PointSet, window: Window, on_a_line: bool) -> Picture:
    if trained.decision_function is None:
        return []
    score, far = trained.decision_function, _far_field(trained, points)
    surface = point_by_point(far.for_drawing(score) if far else score)
    try:
        return decision_picture(along_the_line(surface) if on_a_line else surface, window, False)
    except InputError:  # zoomed so far out that the kernel overflows
        return []


def _regions(now: Now) -> Iterator[Picture]:
    if not (study := study_of(now)):
        return
    view = now.state.points, now.frame.window, now.state.on_a_line
    picture: Picture = []
    if chosen := chosen_round(now):
        first = int(chosen.held[0])
        left_out = f"fold {study.folds[first] + 1}"
        legend = f"without {now.state.points.name(first) if study.leaves_one_out else left_out}"
        picture = [
            replace(shape, legend=legend, on_curve=False) if isinstance(shape, Curve) else shape
            for shape in _traced(chosen.trained, *view)
        ]
    yield picture + [
        Curve(shape.points, width=1.5, dash="dashed", legend="fit to all", name="whole")
        for shape in _traced(study.whole, *view)
        if isinstance(shape, Curve)
    ]


REGIONS = SecondJob[State, Result](_REGIONS, chosen_round, _regions)


def plane(now: Now) -> Canvas:
    points, on_a_line = now.state.points, now.state.on_a_line
    study, point = study_of(now), chosen_point(now)
    if study is None or point is None:
        return Canvas(click=choose, on_a_line=on_a_line)
    radius, held = marker_radius(len(points)), study.folds == study.folds[point]
    picture = [
        *(now[_REGIONS] or []),
        Markers(np.empty((0, 2)), points.labels[:0], 0, True, colour="positive", legend="held out"),
        Rings(points.xy[[point]], radius + 9, colour="focus", width=3),
    ]
    if (machine := study.whole.machine) and study.leaves_one_out:
        rings = support_rings(points.xy[machine.support], radius + 3.5)
        picture.append(replace(rings, legend="α > 0"))
    return Canvas(picture, [point], hollow=held, click=choose, on_a_line=on_a_line)
