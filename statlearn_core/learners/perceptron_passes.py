"""The perceptron's passes over the points, in floats that the exact weights follow at a distance.

A stretch of a pass starts from the exact weights, and has a slack that covers all the rounding of
its updates. Only a score within that slack of 0 makes the exact weights catch up before its end.
"""

from array import array
from operator import mul, truediv

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.exact.decimals import UNDERFLOW, Row, rounding_share
from statlearn_core.learners.mistakes import Examples
from statlearn_core.progress import report

SNAPSHOT_EVERY = 64
_STRETCH = 1024  # updates, and the rest of a block
_BLOCK = 128  # points that plain Python tests between two looks at how often they are mistakes
_FIRST_SCAN = 2000  # coordinates; so many cost numpy no more than the call itself


class Learner:
    """Between its methods, `weights` are those after all the `mistakes`."""

    def __init__(self, examples: Examples, budget: int) -> None:
        self._examples, self._budget = examples, budget
        self.weights: Row = examples.start
        self.mistakes, self.update_checks = array("q"), array("q")
        self.snapshots = [examples.start]
        self._step = float(examples.bias_step)
        self._in_the_plane = self._frequent = examples.points.dimension == 2
        self._close_calls = 0
        self._slots: list[int] = []  # of the updates that the exact weights have yet to make
        self._order: Ints | None = None
        self._first_check = 0
        self._signed = examples.signed
        self._blocks: dict[int, list[tuple[int, float, float, float]]] = {}
        # The slack is linear in |w|, which a stretch can raise by `most` of the largest updates.
        most, sizes = min(_STRETCH + _BLOCK, len(examples)), examples.sizes
        slacks = rounding_share(len(sizes) + most) * sizes
        self._slacks: list[float] = slacks.tolist()
        self._least_slack = most * float(slacks @ [*sizes[:-1], self._step]) + UNDERFLOW
        self._least_slack += float(examples.tolerance)

    def sweep(self, order: Ints | None, first_check: int) -> None:
        """One pass, in the points' own order unless one is given. It may overrun the budget."""
        self._order, self._first_check = order, first_check
        if order is not None:
            self._signed, self._blocks = self._examples.signed.take(order, axis=0), {}
        slot, size = 0, len(self._signed)
        while slot < size and (left := self._budget + 1 - len(self.mistakes)) > 0:
            floats = list(map(truediv, self.weights, self._examples.units))
            slack = sum(map(mul, map(abs, floats), self._slacks), self._least_slack)
            stretch = self._one_by_one if self._frequent else self._by_scanning
            slot = stretch(slot, floats, slack, min(left, _STRETCH))
            self._catch_up()

    def update(self, points: list[int], checks: list[int]) -> None:
        done = before = len(self.mistakes)
        self.mistakes.fromlist(points)
        self.update_checks.fromlist(checks)
        while done < len(self.mistakes):
            part = points[done - before : done - before + SNAPSHOT_EVERY - done % SNAPSHOT_EVERY]
            self.weights = self._examples.updated(self.weights, part)
            done += len(part)
            if done % SNAPSHOT_EVERY == 0:
                self.snapshots.append(self.weights)
                report(done / max(self._budget, done))

    def _catch_up(self) -> None:
        if slots := self._slots:
            points = slots if self._order is None else self._order[slots].tolist()
            self.update(points, list(map(self._first_check.__add__, slots)))
            slots.clear()

    def _is_mistake(self, slot: int) -> bool:
        self._catch_up()
        self._close_calls += 1
        if self._close_calls % 500 == 0:  # floats may clear no point, though few are mistakes
            report()
        point = slot if self._order is None else self._order.item(slot)
        return self._examples.is_mistake(point, self.weights)

    def _one_by_one(self, start: int, floats: list[float], slack: float, most: int) -> int:
        """Where mistakes are frequent, plain Python beats a numpy call for each."""
        (w1, w2, b), step, note, size = floats, self._step, self._slots.append, len(self._signed)
        while start < size and most > 0 and self._frequent:
            first, found = start - start % _BLOCK, 0
            if first not in self._blocks:
                columns = self._signed[first : first + _BLOCK].T.tolist()
                self._blocks[first] = list(zip(range(first, size), *columns, strict=False))
            for slot, yx1, yx2, y in self._blocks[first][start - first :]:
                margin = yx1 * w1 + yx2 * w2 + y * b
                if margin <= slack and (margin < -slack or self._is_mistake(slot)):
                    w1, w2, b = w1 + yx1, w2 + yx2, b + y * step
                    note(slot)
                    found += 1
            self._frequent = found > 1 or size <= _BLOCK
            start, most = first + _BLOCK, most - found
        return start

    def _by_scanning(self, start: int, floats: list[float], slack: float, most: int) -> int:
        signed, weights, found = self._signed, np.array(floats), list[int]()
        limit: Floats = np.array(slack)  # numpy would convert a float at each comparison
        shortest = length = _FIRST_SCAN // len(floats) + 8
        bias = floats[-1]
        while start < len(signed) and len(found) < most:
            margins = signed[start : start + length] @ weights
            first = (margins <= limit).tobytes().find(1)
            if first < 0:
                start, length = start + length, length * 3
                continue
            slot = start + first
            start, length = slot + 1, shortest
            if margins.item(first) < -slack or self._is_mistake(slot):
                bias += signed.item(slot, -1) * self._step
                weights += signed[slot]
                weights[-1] = bias
                self._slots.append(slot)
                found.append(slot)
                if self._in_the_plane and len(found) > 5 and slot - found[-6] < _BLOCK:
                    self._frequent = True
                    break
        return start
