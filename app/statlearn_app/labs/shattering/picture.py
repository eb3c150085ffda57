"""A hypothesis or a conflict, drawn."""

from math import inf

import numpy as np

from statlearn_app.drawing import conflicts
from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import (
    Circle,
    Picture,
    Polygon,
    Region,
    Rings,
    Segments,
    Shadows,
    Side,
    horizontal,
    marker_radius,
    shaded_sides,
    vertical,
)
from statlearn_app.labs.shattering import attempts
from statlearn_app.labs.shattering.catalogue import ENTRIES
from statlearn_app.text.markup import label_colour
from statlearn_core import shattering
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import decimal_value, square_root
from statlearn_core.hypotheses.base import Hypothesis, Witness
from statlearn_core.hypotheses.regions import (
    Box,
    Boxes,
    ConvexPolygon,
    Disc,
    HalfSpace,
    Intersection,
)
from statlearn_core.shattering import Explanation

_FILL = 0.15


def worth_seeing(xy: Floats, family: str) -> Floats:
    """The points, with the origin or their shadows where the class is about those."""
    if family == "origin_halfplanes":
        return np.vstack([xy, [0, 0]])
    if (
        len(xy)
        and ENTRIES[family].on_axis
        and np.abs(xy[:, 1]).min() <= 3 * max(1, *np.ptp(xy, axis=0))
    ):
        return np.vstack([xy, xy * (1, 0)])
    return xy


def _setting(points: PointSet, family: str) -> Picture:
    if ENTRIES[family].on_axis:
        return [Shadows(points.xy, points.labels, colour="muted", width=1, dash="dotted")]
    return [Rings([(0, 0)], 2.5, fill=1)] if family == "origin_halfplanes" else []


def proof(points: PointSet, explanation: Explanation, family: str) -> Picture:
    drawn: Picture = []
    if explanation.witness:
        drawn = _conflict(points, explanation.witness)
    elif explanation.hypothesis and len(points):
        drawn = region(explanation.hypothesis)
    return [*drawn, *_setting(points, family)]


def attempt(points: PointSet, family: str, handles: attempts.Handles, wrong: list[int]) -> Picture:
    picture = [*region(attempts.hypothesis(family, handles)), *_setting(points, family)]
    if family in attempts.PAIRED:
        picture.append(Segments(handles[::2], handles[1::2], colour="weight", width=1.5))
    elif family == "origin_halfplanes":
        picture.append(Segments([(0, 0)], handles, colour="weight", width=1.5))
    radius = marker_radius(len(points)) + 6
    return [*picture, Rings(points.xy[wrong], radius, colour="bad", width=3 if radius > 10 else 1)]


def region(hypothesis: Hypothesis) -> Picture:
    match hypothesis:
        case HalfSpace():
            side = unit_side(hypothesis.w, hypothesis.b)
            return [*shaded_sides(side), Region([side], colour="weight", width=2.5)]
        case Intersection():
            sides = [unit_side(part.w, part.b) for part in hypothesis.parts]
            lines = [Region([side], colour="weight", width=1, dash="dashed") for side in sides]
            return [*lines, *_filled(sides)]
        case Boxes():
            return [shape for box in hypothesis.boxes for shape in _filled(_sides(box))]
        case Disc():
            centre = np.array(hypothesis.centre, dtype=float)
            radius = square_root(hypothesis.radius_squared)
            inside = Circle(centre, radius, colour="positive", width=0, fill=_FILL)
            return [inside, Circle(centre, radius, colour="weight", width=2.5)]
    assert isinstance(hypothesis, ConvexPolygon)
    corners = hypothesis.corners
    if len(corners) == 1:
        return [Rings(corners, 13, colour="weight", width=2.5)]
    inner = Polygon(corners, colour="positive", width=0, fill=_FILL)
    return [inner, Polygon(corners, colour="weight", width=2.5)]


def _filled(sides: list[Side]) -> Picture:
    return [
        Region(sides, colour="positive", width=0, fill=_FILL),
        Region(sides, colour="weight", width=2.5),
    ]


def _sides(box: Box) -> list[Side]:
    sides = [(1, 0, -box.left), (-1, 0, box.right), (0, 1, -box.bottom), (0, -1, box.top)]
    return [side for side in sides if side[2] != inf]


def _conflict(points: PointSet, witness: Witness) -> Picture:
    first, *others = (list(part) for part in witness.parts)
    xy, labels = points.xy, points.labels
    minus = [index for index in witness.indices if labels[index] < 0]
    caught = Rings(xy[minus], 16, colour="bad", width=3)
    match witness.kind:
        case "same_shadow":
            return [Region(vertical(xy[first[0], 0]), colour="bad", width=2.5), caught]
        case "alternating":
            return [
                *(Region(vertical(xy[i, 0]), colour=label_colour(labels[i])) for i in first),
                caught,
            ]
        case "ranges_overlap":
            return [
                Region(line(xy[index, axis]), colour=label_colour(labels[index]), dash="dashed")
                for index in witness.indices
                for axis, line in enumerate((vertical, horizontal))
            ]
        case "in_box":
            (left, bottom), (right, top) = xy[others[0]].min(axis=0), xy[others[0]].max(axis=0)
            corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
            return [Polygon(corners, colour="positive", width=3, fill=_FILL), caught]
        case "disc_catches":
            discs = [_circle_through(xy[[*first, index]]) for index in minus]
            return [*discs, Polygon(xy[first], colour="positive", width=3), caught]
        case "too_few_lines":
            hull = Polygon(
                ConvexPolygon.around(xy[first]).corners, colour="positive", width=3, fill=_FILL
            )
            return [hull, *(_cutting_line(points, first + group) for group in others), caught]
    return conflicts.draw(points, witness)


def _circle_through(corners: Floats) -> Circle:
    """The disc that only just reaches one − point, and so holds the other."""
    (x, y), *rest = ((decimal_value(a), decimal_value(b)) for a, b in corners)
    (a, b), (c, d) = ((u - x, v - y) for u, v in rest)
    twice_area = 2 * (a * d - b * c)
    across = (d * (a * a + b * b) - b * (c * c + d * d)) / twice_area
    up = (a * (c * c + d * d) - c * (a * a + b * b)) / twice_area
    centre, radius = (float(x + across), float(y + up)), square_root(across**2 + up**2)
    return Circle(centre, radius, colour="positive", dash="dashed", fill=0.07)


def _cutting_line(points: PointSet, among: list[int]) -> Region:
    line = shattering.explain(points.xy[among], points.labels[among]).hypothesis
    assert isinstance(line, HalfSpace)
    return Region([unit_side(line.w, line.b)], colour="negative", dash="dashed")
