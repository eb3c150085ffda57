"""The perceptron's test, y(w·x + b) ≤ 0, decided exactly and quickly.

Weights are the integers (w·scale, b·scale²) of a run with η = 1. A learning rate multiplies every
score by the same positive number, so it changes no decision.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from operator import mul, neg, truediv

import numpy as np

from statlearn_core.arrays import Bools, Floats, Ints
from statlearn_core.exact.decimals import Row, dot, rounding_share, rounding_slack
from statlearn_core.exact.points import ExactPoints
from statlearn_core.progress import paced, report

# Where mistakes are frequent, testing the next few points one by one beats a numpy call.
_TESTED_SINGLY = 12
_FIRST_BLOCK = 512


class _LazyRows(dict[int, Row]):
    def __init__(self, make: Callable[[int], Row]) -> None:
        self._make = make

    def __missing__(self, index: int) -> Row:
        row = self[index] = self._make(index)
        return row


def _signed_rows(points: ExactPoints, labels: Ints, last: int) -> _LazyRows:
    def make(index: int) -> Row:
        row = (*points.row(index), last)
        return row if labels.item(index) > 0 else tuple(map(neg, row))

    return _LazyRows(make)


class Examples:
    def __init__(self, points: ExactPoints, labels: Ints, bias_step: Fraction) -> None:
        self.points, self.labels, self.bias_step = points, labels, bias_step
        self.zero: Row = (0,) * (points.dimension + 1)
        self.updates = _signed_rows(points, labels, int(bias_step * points.scale**2))
        self._probes = _signed_rows(points, labels, 1)
        self._signed = np.column_stack([points.floats * labels[:, None], labels])
        self._sizes = np.append(points.sizes, 1.0)
        # rounding_slack, taken apart: on so few numbers plain Python is quicker than numpy.
        self._least_slack = float(rounding_slack(self._sizes, 0 * self._sizes))
        self._slacks: list[float] = (rounding_share(len(self._sizes)) * self._sizes).tolist()
        self._units = (points.scale,) * points.dimension + (points.scale**2,)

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
            if sum(map(mul, probes[point], weights)) <= 0:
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
                    wrong[k, point] = dot(self._probes[point], states[k]) <= 0
        return wrong
