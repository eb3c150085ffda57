"""The +1 regions that hypothesis classes are made of."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from math import inf

import numpy as np

from statlearn_core.arrays import Bools, Coordinate, Floats, Ints
from statlearn_core.exact.decimals import UNDERFLOW, Row, decimal_value, rounding_share
from statlearn_core.exact.geometry import convex_hull, lifted, turn
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Vector
from statlearn_core.hypotheses.base import Hypothesis
from statlearn_core.progress import paced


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

    left: Coordinate = -inf
    right: Coordinate = inf
    bottom: Coordinate = -inf
    top: Coordinate = inf

    def contains(self, points: ExactPoints) -> Bools:
        inside = np.ones(len(points), dtype=bool)
        sides = (0, 1, self.left), (0, -1, self.right), (1, 1, self.bottom), (1, -1, self.top)
        for axis, way, limit in sides:
            values = points.floats[:, axis]
            inside &= way * values >= way * float(limit)
            # Rounding keeps the order, but may make a tie.
            if isinstance(limit, Fraction) or points.values is not points.floats:
                for index in np.flatnonzero(inside & (values == float(limit))).tolist():
                    beyond = points.fractions(index)[axis] - decimal_value(limit)
                    inside[index] = way * beyond >= 0
        return inside


@dataclass(frozen=True)
class Boxes(Hypothesis):
    """A union of boxes."""

    boxes: tuple[Box, ...]

    def contains(self, points: ExactPoints) -> Bools:
        inside = np.zeros(len(points), dtype=bool)
        for box in self.boxes:
            inside |= box.contains(points)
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


@dataclass(frozen=True)
class Ring(Hypothesis):
    """Closed, and about the origin."""

    inner_squared: Fraction
    outer_squared: Fraction

    def contains(self, points: ExactPoints) -> Bools:
        low, high = self.inner_squared * points.scale**2, self.outer_squared * points.scale**2
        return np.array([low <= x * x + y * y <= high for x, y in paced(points.rows)], dtype=bool)


@dataclass(frozen=True, eq=False)
class ConvexPolygon(Hypothesis):
    """Closed. It may be a segment or a single point."""

    outline: ExactPoints  # anticlockwise, from the least corner in the order of (x₁, x₂)

    @classmethod
    def hull_of(cls, points: ExactPoints, among: Ints) -> "ConvexPolygon":
        return cls(points.subset(convex_hull(points, among)))

    @classmethod
    def around(cls, xy: Floats) -> "ConvexPolygon":
        return cls.hull_of(ExactPoints(xy), np.arange(len(xy)))

    @property
    def corners(self) -> Floats:
        return self.outline.floats

    def contains(self, points: ExactPoints) -> Bools:
        """A point is tested against two edges only: the one below it and the one above."""
        ring = [*range(len(self.outline)), 0]
        greatest = int(np.lexsort(self.outline.values.T[::-1])[-1])
        inside = np.ones(len(points), dtype=bool)
        lower, upper = ring[: max(greatest, 1) + 1], ring[greatest:]
        # Half a turn makes the upper chain a lower one.
        for way, chain in ((1, lower), (-1, upper)):
            above, below = _sure_sides(way * self.corners[chain], way * points.floats)
            inside &= ~below
            close = np.flatnonzero(inside & ~above).tolist()
            if close:
                rows = [_times(self.outline.row(i), way * points.scale) for i in paced(chain)]
                for index in paced(close):
                    row = _times(points.row(index), way * self.outline.scale)
                    end = bisect_left(rows, row, 1, len(rows) - 1)
                    inside[index] = row >= rows[0] and turn(rows[end - 1], rows[end], row) >= 0
        return inside


def _times(row: Row, factor: int) -> Row:
    return row[0] * factor, row[1] * factor


def _sure_sides(chain: Floats, xy: Floats) -> tuple[Bools, Bools]:
    """Where floats prove a point to be over a lower chain, and where to be under or beside it."""
    x, y = xy.T
    ends = np.searchsorted(chain[:, 0], x).clip(1, len(chain) - 1)
    (ax, ay), (bx, by) = chain[ends - 1].T, chain[ends].T
    turns = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    sizes = (abs(ax) + abs(bx) + abs(x)) * (abs(ay) + abs(by) + abs(y))
    slack = rounding_share(4) * sizes + UNDERFLOW
    beside = (x < chain[0, 0]) | (x > chain[-1, 0])
    return (turns > slack) & (ax < x) & (x < bx), (turns < -slack) | beside
