"""The dual solved to its end in any arithmetic, one multiplier at a time.

The multipliers of the basis follow the one that moves, so that their points keep the residual b
(Cauwenberghs and Poggio, 2000). Unlike pairwise steps, this takes no longer for a narrow margin.
"""

import math
from typing import Any

import numpy as np

from statlearn_core.arrays import Bools, Ints
from statlearn_core.exact.nearest_point import Numbers
from statlearn_core.learners.svm_dual.arithmetic import Arithmetic

_SHORTLIST = 24  # points that are watched between two looks at all of them
_MOST_REPAIRS = 3
_STEP_COST = 150
_MOST_TOGETHER = 100
_TRUSTED = 1e-7  # about the share of an inverse that may be rounding


class Imprecise(Exception):
    """The arithmetic has too few digits for this problem."""


class Crowded(Exception):
    """The basis has outgrown its limit."""


class Unbounded(Exception):
    """Nothing stops the last of these multipliers, with the others following it."""

    def __init__(self, indices: list[int]) -> None:
        super().__init__()
        self.indices = indices


class ActiveSet:
    """Minimises ½βᵀKβ − targets·β from `start`, with Σβ = 0 and low ≤ β ≤ high."""

    def __init__(
        self, numbers: Arithmetic, targets: Ints, low: Numbers, high: Numbers, start: Numbers
    ) -> None:
        self.numbers = numbers
        self.targets, self.low, self.high = map(numbers.numbers, (targets, low, high))
        self.beta = np.minimum(np.maximum(numbers.numbers(start), self.low), self.high)
        self.steps, self._dimension = 0, numbers.kernel.rank(numbers.points.dimension)
        order = np.lexsort((-np.abs(start), ~self.inside)).tolist()
        excess = self.beta.sum()
        for index in order:  # a start from another arithmetic sums only nearly to 0
            if abs(excess) <= numbers.negligible * abs(self.beta[order[0]]):
                break
            was = self.beta[index]
            self.beta[index] = min(max(was - excess, self.low[index]), self.high[index])
            excess += self.beta[index] - was
        self.residuals = self._all_residuals()
        self._begin_with(order[0], self.residuals[order[0]])

    @property
    def inside(self) -> Bools:
        return np.asarray((self.low < self.beta) & (self.beta < self.high), dtype=bool)

    def run(self, largest_basis: float = math.inf) -> None:
        numbers, repairs, seen = self.numbers, 0, set()
        if numbers.dtype is float:
            self._admit_together(largest_basis)
        while True:
            if not numbers.error * np.abs(self.beta).sum() + numbers.grain <= numbers.tolerance:
                raise Imprecise
            drift = self.residuals[self.basis] - self.b
            if not np.abs(drift).max() <= numbers.tolerance:
                if (repairs := repairs + 1) > _MOST_REPAIRS:
                    raise Imprecise
                self._repair(drift)
            elif len(shortlist := self._shortlist()):
                state = frozenset(self.basis), self.b, np.abs(self.beta).sum()
                if numbers.tolerance and state in seen:  # only rounding leads in a circle
                    raise Imprecise
                seen.add(state)
                repairs = 0
                self._work_off(shortlist, largest_basis)
            else:
                return
            self.residuals = self._all_residuals()

    def _all_residuals(self) -> Numbers:
        used, everyone = np.flatnonzero(self.beta), np.arange(len(self.beta))
        residuals: Numbers = self.targets - self.numbers.expansion(everyone, used, self.beta[used])
        return residuals

    def _begin_with(self, index: int, residual: Any) -> None:
        """`inverse` is that of the basis's Gram matrix, bordered above and to the left by ones."""
        self.basis, self.b = [index], residual
        own, one = self.numbers.gram([index], [index])[0, 0], self.numbers.number(1)
        self.inverse: Numbers = np.array([[-own, one], [one, 0 * one]], dtype=self.numbers.dtype)

    def _admit_together(self, largest_basis: float) -> None:
        """A start's loose multipliers join the basis at once, if floats can invert their matrix."""
        numbers, loose = self.numbers, np.flatnonzero(self.inside)
        if not 1 < len(loose) <= min(largest_basis, self._dimension, _MOST_TOGETHER):
            return
        beta, residuals = self.beta.copy(), self.residuals[loose]
        gram, kept = numbers.gram(loose, loose), np.arange(len(loose))
        while len(kept) > 1:
            numbers.work.spend(_STEP_COST + len(kept) ** 3 * numbers.cost / 10)
            basis, bordered = loose[kept], np.ones((len(kept) + 1,) * 2)
            bordered[0, 0], bordered[1:, 1:] = 0, gram[kept][:, kept]
            try:
                inverse = np.linalg.inv(bordered)
            except np.linalg.LinAlgError:
                return
            if not np.abs(inverse[1:, 1:]).max() * numbers.error < _TRUSTED:
                return
            b, rates = np.split(inverse[:, 1:] @ residuals[kept], [1])
            limits = np.where(rates > 0, self.high[basis], self.low[basis])
            rooms = np.where(rates, (limits - beta[basis]) / rates, math.inf)
            blocker = rooms.argmin()
            change = np.clip(rooms[blocker], 0, 1) * rates
            beta[basis] += change
            if rooms[blocker] > 1:
                everyone, moved = np.arange(len(beta)), (beta - self.beta)[loose]
                self.residuals -= numbers.expansion(everyone, loose, moved)
                self.beta, self.basis, self.b, self.inverse = beta, basis.tolist(), b[0], inverse
                return
            beta[basis[blocker]] = limits[blocker]
            residuals -= gram[:, kept] @ change
            kept = np.delete(kept, blocker)

    def _repair(self, drift: Numbers) -> None:
        change, basis = self.inverse @ np.append(-self.beta.sum(), drift), self.basis
        self.b += change[0]
        moved = self.beta[basis] + change[1:]
        self.beta[basis] = np.minimum(np.maximum(moved, self.low[basis]), self.high[basis])

    def _urgent(self, among: Ints) -> Ints:
        """Those that must move, the worst first. A start's loose multipliers come before all."""
        outside = np.ones(len(self.beta), dtype=bool)
        outside[self.basis] = False
        among = among[outside[among]]
        gaps, beta = self.residuals[among] - self.b, self.beta[among]
        can_rise, can_fall = beta < self.high[among], beta > self.low[among]
        wrong = np.where(gaps > 0, can_rise, can_fall) & (np.abs(gaps) > self.numbers.tolerance)
        loose = can_rise & can_fall
        if loose.any():
            return np.asarray(among[loose][np.argsort(-np.abs(beta[loose]), kind="stable")])
        return np.asarray(among[wrong][np.argsort(-np.abs(gaps[wrong]), kind="stable")])

    def _shortlist(self) -> Ints:
        urgent = self._urgent(np.arange(len(self.beta)))
        if len(urgent) and self.inside[urgent[0]]:
            return urgent[: 4 * _SHORTLIST]
        # The worst are often neighbours, of which one is enough.
        spread = urgent[:: len(urgent) // _SHORTLIST + 1]
        return np.union1d(urgent[: _SHORTLIST // 2], spread)

    def _work_off(self, shortlist: Ints, largest_basis: float) -> None:
        for _ in range(len(shortlist)):
            if not len(urgent := self._urgent(shortlist)):
                return
            before, index = self.beta.copy(), int(urgent[0])
            moving = [*self.basis, index]
            self._move(index)
            if len(self.basis) > largest_basis:
                raise Crowded
            change = self.beta[moving] - before[moving]
            self.residuals[shortlist] -= self.numbers.expansion(shortlist, moving, change)

    def _move(self, index: int) -> None:
        """Until its point has the residual b, or it reaches a limit."""
        numbers, beta = self.numbers, self.beta
        gap = self.residuals[index] - self.b
        way = 1 if gap > 0 or (gap == 0 and beta[index] < 0) else -1
        gap = abs(gap)
        while True:
            self.steps += 1
            numbers.work.spend(_STEP_COST)
            moving = [*self.basis, index]
            *column, own = numbers.gram(moving, [index])[:, 0]
            border: Numbers = np.array([1, *column], dtype=numbers.dtype)
            follow = self._times_inverse(border)
            curvature = own - border @ follow
            noise = 4 * numbers.error * (1 + np.abs(follow[1:]).sum()) ** 2
            curved = curvature > noise and len(self.basis) < self._dimension
            rates = np.append(-way * follow[1:], numbers.number(way))
            room, blocker = self._room(moving, rates)
            joins = curved and (blocker is None or gap / curvature < room)
            if not joins and blocker is None:
                raise Unbounded(moving)
            length = gap / curvature if joins else room
            beta[moving] += length * rates
            self.b -= way * length * follow[0]
            if joins:
                self._grow(index, follow, curvature)
                return
            assert blocker is not None
            gap -= length * curvature if curved else 0
            stopped = moving[blocker]
            beta[stopped] = (self.high if rates[blocker] > 0 else self.low)[stopped]
            if stopped == index:
                return
            if len(self.basis) == 1:
                self._begin_with(index, self.b + way * gap)
                return
            self._shrink(blocker)

    def _room(self, moving: list[int], rates: Numbers) -> tuple[Any, int | None]:
        """How far they can go at these rates, and the position of the first to reach a limit."""
        limits = np.where(rates > 0, self.high[moving], self.low[moving])
        sizes = np.abs(rates)
        real = sizes > self.numbers.negligible * sizes.max()
        real[-1] = True
        limited = np.flatnonzero(real & (np.abs(limits) != math.inf))
        if not len(limited):
            return None, None
        rooms = (limits[limited] - self.beta[moving][limited]) / rates[limited]
        return max(rooms.min(), 0), int(limited[rooms.argmin()])

    def _times_inverse(self, vector: Numbers) -> Numbers:
        parts = self.numbers.work.slices(len(vector), len(vector) * self.numbers.cost)
        return np.concatenate([self.inverse[part] @ vector for part in parts])

    def _add_square(self, vector: Numbers, divisor: Any) -> None:
        scaled = vector / divisor
        for part in self.numbers.work.slices(len(vector), len(vector) * self.numbers.cost):
            self.inverse[part] += np.outer(vector[part], scaled)

    def _grow(self, index: int, follow: Numbers, curvature: Any) -> None:
        self.basis.append(index)
        smaller, self.inverse = self.inverse, np.zeros((len(follow) + 1,) * 2, self.numbers.dtype)
        self.inverse[:-1, :-1] = smaller
        self._add_square(np.append(follow, self.numbers.number(-1)), curvature)

    def _shrink(self, position: int) -> None:
        del self.basis[position]
        keep = np.arange(len(self.inverse)) != position + 1
        column = self.inverse[:, position + 1]
        if not column[position + 1] > 0:
            raise Imprecise
        self.inverse = self.inverse[np.ix_(keep, keep)]
        self._add_square(column[keep], -column[position + 1])
