"""The perceptron's test, y(w·x + b) ≤ 0, decided exactly and quickly.

Weights are the integers (w·scale, b·scale²)·m/η, where m is the least whole number that makes the
start whole. Dividing by η multiplies every score by the same positive number, and makes each update
a row of integers.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from operator import mul, truediv

import numpy as np

from statlearn_core.arrays import Bools, Floats, Ints
from statlearn_core.exact.decimals import Row, dot, rounding_share, rounding_slack
from statlearn_core.exact.points import ExactPoints
from statlearn_core.progress import paced, report

# Where mistakes are frequent, testing the next few points one by one beats a numpy call.
_TESTED_SINGLY = 12
_FIRST_BLOCK = 512
# For each rule, the label that a score of 0 gets right.
TIES = {"mistake": 0, "negative": -1, "positive": 1}


class _LazyRows(dict[int, Row]):
    def __init__(self, make: Callable[[int], Row]) -> None:
        self._make = make

    def __missing__(self, index: int) -> Row:
        row = self[index] = self._make(index)
        return row


def _signed_rows(points: ExactPoints, labels: Ints, last: int, times: int = 1) -> _LazyRows:
    def make(index: int) -> Row:
        factor = times * labels.item(index)
        row = (*points.row(index), last)
        return row if factor == 1 else tuple([factor * value for value in row])

    return _LazyRows(make)


class Examples:
    def __init__(
        self,
        points: ExactPoints,
        labels: Ints,
        bias_step: Fraction,
        start: Sequence[Fraction],
        ties: str,
    ) -> None:
        """`start` is (w₀, b₀)/η."""
        self.points, self.labels, self.bias_step, self.ties = points, labels, bias_step, ties
        units = (points.scale,) * points.dimension + (points.scale**2,)
        scaled = list(map(mul, start, units))
        times = math.lcm(*(value.denominator for value in scaled))
        self.start: Row = tuple(int(value * times) for value in scaled)
        self._units = tuple(unit * times for unit in units)
        self.updates = _signed_rows(points, labels, int(bias_step * points.scale**2), times)
        self._right_at_zero = TIES[ties]
        self._probes = _signed_rows(points, labels, 1)
        self._signed = np.column_stack([points.floats * labels[:, None], labels])
        self._sizes = np.append(points.sizes, 1.0)
        # rounding_slack, taken apart: on so few numbers plain Python is quicker than numpy.
        self._least_slack = float(rounding_slack(self._sizes, 0 * self._sizes))
        self._slacks: list[float] = (rounding_share(len(self._sizes)) * self._sizes).tolist()

    def __len__(self) -> int:
        return len(self.labels)

    def fractions(self, weights: Row) -> list[Fraction]:
        return [Fraction(*pair) for pair in zip(weights, self._units, strict=True)]

    def mistakes_along(self, order: Ints | None, weights: list[int]) -> Iterator[tuple[int, int]]:
        """Each mistake of one pass as (slot, point). The caller updates `weights` in place."""
        size, probes = len(self), self._probes
        visit: Sequence[int] = range(size) if order is None else order.tolist()
        signed = self._signed if order is None else self._signed[order]
        slot = last_mistake = suspects = 0
        frequent = True
        while slot < size:
            if not frequent or slot - last_mistake > _TESTED_SINGLY:
                slot = self._next_suspect(signed, slot, weights)
                if slot == size:
                    return
                suspects += 1
                if suspects % 500 == 0:  # floats may clear no point, though few are mistakes
                    report()
            point = visit[slot]
            probe = probes[point]
            margin = sum(map(mul, probe, weights))
            if margin < 0 or (not margin and probe[-1] != self._right_at_zero):
                yield slot, point
                frequent, last_mistake = slot - last_mistake <= _TESTED_SINGLY, slot
            slot += 1

    def _next_suspect(self, signed: Floats, start: int, weights: Sequence[int]) -> int:
        """The first slot from `start` that floats cannot clear."""
        plain = list(map(truediv, weights, self._units))
        floats = np.array(plain)
        slack = sum(map(mul, map(abs, plain), self._slacks), self._least_slack)
        block = _FIRST_BLOCK
        while start < len(signed):
            suspects = signed[start : start + block].dot(floats) <= slack
            first = int(suspects.argmax())
            if suspects[first]:
                return start + first
            start, block = start + block, block * 4
        return len(signed)

    def wrong(self, states: Sequence[Row]) -> Bools:
        """At [k, i]: whether point i is a mistake under the k-th weights."""
        floats = np.array([list(map(truediv, weights, self._units)) for weights in states])
        margins = floats @ self._signed.T
        slack = rounding_slack(self._sizes, floats)[:, None]
        wrong: Bools = margins <= slack
        close = wrong & (margins >= -slack)
        for k in np.flatnonzero(close.any(axis=1)).tolist():
            report()
            if any(states[k]):
                for point in paced(np.flatnonzero(close[k]).tolist()):
                    probe = self._probes[point]
                    wrong[k, point] = dot(probe, states[k]) < (probe[-1] != self._right_at_zero)
            else:
                wrong[k] = self.labels != self._right_at_zero
        return wrong
