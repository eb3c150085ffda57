"""The perceptron's test, y(w·x + b) ≤ 0, decided exactly and quickly.

Weights are the integers (w·scale, b·scale²)·m/η, where m is the least whole number that makes the
start whole. Dividing by η multiplies every score by the same positive number, and makes each update
a row of integers.
"""

import math
import sys
from collections.abc import Sequence
from fractions import Fraction
from operator import mul, truediv

import numpy as np

from statlearn_core.arrays import Bools, Ints
from statlearn_core.exact.decimals import Row, rounding_slack
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners.update_sums import UpdateSums
from statlearn_core.progress import paced, report

# For each rule, the label that a score of 0 gets right.
TIES = {"mistake": 0, "negative": -1, "positive": 1}


class Examples:
    def __init__(
        self,
        points: ExactPoints,
        labels: Ints,
        bias_step: Fraction,
        start: Sequence[Fraction],
        ties: str,
        tolerance: Fraction,
    ) -> None:
        """`start` is (w₀, b₀)/η. A score within η times the `tolerance` of 0 is 0."""
        self.points, self.labels, self.bias_step, self.ties = points, labels, bias_step, ties
        units = (points.scale,) * points.dimension + (points.scale**2,)
        scaled = list(map(mul, start, units))
        times = math.lcm(*(value.denominator for value in scaled))
        self.start: Row = tuple(int(value * times) for value in scaled)
        self.units = tuple(unit * times for unit in units)
        self.sums = UpdateSums(points, labels, int(bias_step * points.scale**2), self.start, times)
        self.tolerance, self._tie = tolerance, int(tolerance * self.units[-1])
        # So small a change of a weight moves no score by more than the tolerance.
        self.weight_tolerance = tolerance and tolerance / Fraction(points.sizes.max() or 1)
        self._grain = int(self.weight_tolerance * self.units[0])
        self._right_at_zero = TIES[ties]
        # y·(x, 1). Short rows are multiplied several times faster when stored by column.
        shape = len(points), points.dimension + 1
        self.signed = np.empty(shape, order="F" if points.dimension < 8 else "C")
        self.signed[:, -1] = labels
        np.multiply(points.floats.T, self.signed[:, -1], out=self.signed.T[:-1], order="C")
        # Below the normal floats, a coordinate's rounding error no longer shrinks with it.
        self.sizes = np.append(points.sizes, 1.0).clip(sys.float_info.min)

    def __len__(self) -> int:
        return len(self.labels)

    def fractions(self, weights: Row) -> list[Fraction]:
        return [Fraction(*pair) for pair in zip(weights, self.units, strict=True)]

    def is_mistake(self, point: int, weights: Row) -> bool:
        label = self.labels.item(point)
        margin = label * sum(map(mul, self.points.row(point), weights), weights[-1])
        return bool(label != self._right_at_zero if abs(margin) <= self._tie else margin < 0)

    def coarse(self, total: int) -> Row | int:
        """Totals of `sums` that give the same here differ by less than the tolerance."""
        if not (grain := self._grain):
            return total
        *w, b = self.sums.weights(total)
        return *((2 * weight + grain) // (2 * grain) for weight in w), b

    def wrong(self, states: Sequence[Row]) -> Bools:
        """At [k, i]: whether point i is a mistake under the k-th weights."""
        floats = np.array([list(map(truediv, weights, self.units)) for weights in states])
        margins = floats @ self.signed.T
        slack = rounding_slack(self.sizes, floats)[:, None] + float(self.tolerance)
        wrong: Bools = margins <= slack
        close = wrong & (margins >= -slack)
        for k in np.flatnonzero(close.any(axis=1)).tolist():
            report()
            if any(states[k]):
                for point in paced(np.flatnonzero(close[k]).tolist()):
                    wrong[k, point] = self.is_mistake(point, states[k])
            else:
                wrong[k] = self.labels != self._right_at_zero
        return wrong
