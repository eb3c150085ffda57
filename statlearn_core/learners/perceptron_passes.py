"""The perceptron's passes over the points, in floats that the exact weights follow at a distance.

A stretch of updates starts from the exact weights, and has a slack that covers all its rounding.
Only a score within that slack of 0 is decided by the exact weights.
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
    """Between its methods, `total` and `weights` are those after all the `mistakes`.

    `slots` says where in its pass each of those was made.
    """

    def __init__(self, examples: Examples, budget: int) -> None:
        self._examples, self._budget = examples, budget
        self.total, self._read = 0, (0, examples.start)
        self.mistakes, self.slots = array("q"), array("q")
        self.snapshots = [0]
        self._floats: list[float] = []
        self._slack, self._stretch_end = 0.0, 0
        self._step = float(examples.bias_step)
        self._in_the_plane = self._frequent = examples.points.dimension == 2
        self._close_calls = 0
        self._pending: list[int] = []  # the slots of updates that the total has yet to take in
        self._order: Ints | None = None
        self._signed = examples.signed
        self._blocks: dict[int, list[tuple[int, float, float, bool]]] = {}
        # The slack is linear in |w|, which a stretch can raise by `most` of the largest updates.
        most, sizes = _STRETCH + _BLOCK, examples.sizes
        slacks = rounding_share(len(sizes) + most) * sizes
        self._slacks: list[float] = slacks.tolist()
        self._least_slack = most * float(slacks @ [*sizes[:-1], self._step]) + UNDERFLOW
        self._least_slack += float(examples.tolerance)

    @property
    def weights(self) -> Row:
        if self._read[0] != self.total:
            self._read = self.total, self._examples.sums.weights(self.total)
        return self._read[1]

    def sweep(self, order: Ints | None) -> None:
        """One pass, in the points' own order unless one is given. It may overrun the budget."""
        self._order = order
        if order is not None:
            self._signed, self._blocks = self._examples.signed.take(order, axis=0), {}
        slot, size = 0, len(self._signed)
        while slot < size and (done := len(self.mistakes)) <= self._budget:
            if done >= self._stretch_end:
                self._begin_stretch()
            go_on = self._one_by_one if self._frequent else self._by_scanning
            slot = go_on(slot, self._stretch_end - done)
            self._catch_up()

    def update(self, points: list[int], slots: list[int]) -> None:
        steps, added = self._examples.sums.steps(points), 0
        due = SNAPSHOT_EVERY - len(self.mistakes) % SNAPSHOT_EVERY
        while due <= len(steps):
            self.total = sum(steps[added:due], self.total)
            self.snapshots.append(self.total)
            added, due = due, due + SNAPSHOT_EVERY
        self.total = sum(steps[added:], self.total)
        logged = array("q", slots)
        self.slots += logged
        self.mistakes += logged if points is slots else array("q", points)
        if added:
            report(min(len(self.mistakes) / max(self._budget, 1), 1))

    def _begin_stretch(self) -> None:
        self._floats = list(map(truediv, self.weights, self._examples.units))
        self._slack = sum(map(mul, map(abs, self._floats), self._slacks), self._least_slack)
        self._stretch_end = min(len(self.mistakes) + _STRETCH, self._budget + 1)

    def _catch_up(self) -> None:
        if slots := self._pending:
            self.update(slots if self._order is None else self._order[slots].tolist(), slots)
            slots.clear()

    def _is_mistake(self, slot: int) -> bool:
        self._catch_up()
        self._close_calls += 1
        if self._close_calls % 500 == 0:  # floats may clear no point, though few are mistakes
            report()
        point = slot if self._order is None else self._order.item(slot)
        return self._examples.is_mistake(point, self.weights)

    def _one_by_one(self, start: int, most: int) -> int:
        """Where mistakes are frequent, plain Python beats a numpy call for each."""
        (w1, w2, b), step, slack = self._floats, self._step, self._slack
        below, pending, size = -slack, self._pending, len(self._signed)
        while start < size and most > 0 and self._frequent:
            first, before = start - start % _BLOCK, len(pending) + len(self.mistakes)
            if first not in self._blocks:
                yx1s, yx2s, ys = self._signed[first : first + _BLOCK].T
                columns = yx1s.tolist(), yx2s.tolist(), (ys > 0).tolist()
                self._blocks[first] = list(zip(range(first, size), *columns, strict=False))
            block = self._blocks[first]
            for slot, yx1, yx2, is_plus in block[start - first :] if start > first else block:
                margin = yx1 * w1 + yx2 * w2 + b if is_plus else yx1 * w1 + yx2 * w2 - b
                if margin <= slack and (margin < below or self._is_mistake(slot)):
                    w1, w2, b = w1 + yx1, w2 + yx2, b + step if is_plus else b - step
                    pending.append(slot)
            found = len(pending) + len(self.mistakes) - before
            self._frequent = found > 1 or size <= _BLOCK
            start, most = first + _BLOCK, most - found
        self._floats = [w1, w2, b]
        return start

    def _by_scanning(self, start: int, most: int) -> int:
        floats, slack = self._floats, self._slack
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
                self._pending.append(slot)
                found.append(slot)
                if self._in_the_plane and len(found) > 5 and slot - found[-6] < _BLOCK:
                    self._frequent = True
                    break
        if found:
            self._floats = weights.tolist()
        return start
