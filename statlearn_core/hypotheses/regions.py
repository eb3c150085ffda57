"""The +1 regions that hypothesis classes are made of."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf

import numpy as np

from statlearn_core._arrays import Bools, Floats
from statlearn_core.exact import ExactPoints
from statlearn_core.geometry import convex_hull, lifted
from statlearn_core.hypotheses.base import Hypothesis
from statlearn_core.separation import Vector


@dataclass(frozen=True)
class HalfSpace(Hypothesis):
    """w·x + b > 0."""

    w: Vector
    b: Fraction

    @property
    def dimension(self) -> int:
        return len(self.w)

    def contains(self, points: ExactPoints) -> Bools:
        return points.signs(self.w, self.b) > 0


@dataclass(frozen=True)
class Intersection(Hypothesis):
    parts: tuple[HalfSpace, ...]

    def contains(self, points: ExactPoints) -> Bools:
        inside: Bools = np.logical_and.reduce([part.contains(points) for part in self.parts])
        return inside


@dataclass(frozen=True)
class Box:
    """Closed, and endless where a limit is infinite."""

    left: float = -inf
    right: float = inf
    bottom: float = -inf
    top: float = inf


@dataclass(frozen=True)
class Boxes(Hypothesis):
    """A union of boxes. Floats are in the same order as their decimals, so comparing is exact."""

    boxes: tuple[Box, ...]

    def contains(self, points: ExactPoints) -> Bools:
        x, y = points.floats.T
        inside = np.zeros(len(points), dtype=bool)
        for box in self.boxes:
            inside |= (box.left <= x) & (x <= box.right) & (box.bottom <= y) & (y <= box.top)
        return inside


EMPTY = Boxes(())


@dataclass(frozen=True)
class Disc(Hypothesis):
    centre: Vector
    radius_squared: Fraction

    def contains(self, points: ExactPoints) -> Bools:
        if not len(points):
            return np.zeros(0, dtype=bool)
        x, y = (value * points.scale for value in self.centre)
        room = self.radius_squared * points.scale**2 - x * x - y * y
        return ExactPoints.from_integers(lifted(points.rows)).signs((2 * x, 2 * y, room, -1)) >= 0


@dataclass(frozen=True, eq=False)
class ConvexPolygon(Hypothesis):
    """Closed. It may be a segment or a single point."""

    corners: Floats  # anticlockwise

    @classmethod
    def around(cls, xy: Floats) -> "ConvexPolygon":
        return cls(xy[convex_hull(ExactPoints(xy), np.arange(len(xy)))])

    def contains(self, points: ExactPoints) -> Bools:
        (left, bottom), (right, top) = self.corners.min(axis=0), self.corners.max(axis=0)
        inside = Boxes((Box(left, right, bottom, top),)).contains(points)
        corners = ExactPoints(self.corners)
        for index in range(len(corners)):
            (ax, ay), (bx, by) = corners.rows[index - 1], corners.rows[index]
            offset = Fraction(ax * by - ay * bx, corners.scale)
            inside &= points.signs((ay - by, bx - ax), offset) >= 0
        return inside
