"""The margins of labelled points with respect to a given hyperplane."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from statlearn_core.arrays import Bools, Floats, Ints
from statlearn_core.exact.decimals import Row, dot, settled, square_root, whole_multiple
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Vector


@dataclass(frozen=True, eq=False)
class Margins:
    points: ExactPoints
    labels: Ints
    w: Vector
    b: Fraction
    tolerance: Fraction = Fraction(0)  # within which a score is 0

    @cached_property
    def length_squared(self) -> Fraction:
        return sum((value * value for value in self.w), Fraction(0))

    def product(self, index: int) -> Fraction:
        """w·x."""
        w, unit = self._whole
        return Fraction(dot(w, self.points.row(index)), unit * self.points.scale)

    @cached_property
    def _whole(self) -> tuple[Row, int]:
        """w as integers, and their denominator."""
        *w, unit = whole_multiple([*self.w, 1])
        return tuple(w), unit

    def score(self, index: int) -> Fraction:
        return settled(self.product(index) + self.b, self.tolerance)

    def functional(self, index: int) -> Fraction:
        return int(self.labels[index]) * self.score(index)

    def per_length(self, value: Fraction) -> float:
        """value/‖w‖, for w ≠ 0."""
        size = square_root(value * value / self.length_squared)
        return -size if value < 0 else size

    def geometric(self, index: int) -> float:
        return self.per_length(self.functional(index))

    def all_functional(self) -> Floats:
        scores: Floats = self.points.floats @ np.array(self.w, dtype=float) + float(self.b)
        return self.labels * scores

    def wrong(self) -> Bools:
        return self.labels * self.points.signs(self.w, self.b, self.tolerance) <= 0

    def weakest(self) -> int:
        """The first point of least margin. There must be one."""
        groups = [np.flatnonzero(self.labels == label) for label in (1, -1)]
        lowest = self.points.lowest(whole_multiple(self.w), [*filter(len, groups)], self.labels)
        return min(sorted(ties[0] for ties in lowest), key=self.functional)
