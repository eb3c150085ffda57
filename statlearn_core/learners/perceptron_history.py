"""Any moment of a perceptron run, rebuilt exactly from the indices of its mistakes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

import numpy as np

from statlearn_core.arrays import Bools, Ints
from statlearn_core.exact.decimals import Row, settled
from statlearn_core.learners.mistakes import Examples
from statlearn_core.learners.perceptron_passes import SNAPSHOT_EVERY
from statlearn_core.learners.visiting import Visiting
from statlearn_core.progress import report

_SCORES_AT_ONCE = 500_000


@dataclass(frozen=True)
class Check:
    point: int
    updates_before: int
    mistake: bool


@dataclass(frozen=True, eq=False)
class History:
    examples: Examples
    visiting: Visiting
    eta: Fraction
    mistakes: Ints
    update_checks: Ints  # the check, counted from 0, that caused each update
    checks: int
    snapshots: list[int]  # the totals of the examples' `sums` after 0, 64, 128, … updates

    @property
    def tolerance(self) -> Fraction:
        """A score within this of 0 is 0."""
        return self.eta * self.examples.tolerance

    def hyperplane(self, updates: int) -> tuple[tuple[Fraction, ...], Fraction]:
        """w and b after that many updates."""
        *w, b = self.examples.fractions(self.weights(updates))
        if updates and self.examples.tolerance:
            w = [settled(value, self.examples.weight_tolerance / len(w) / 4) for value in w]
            b = settled(b, self.examples.tolerance / 4)
        return tuple(self.eta * value for value in w), self.eta * b

    def weights(self, updates: int) -> Row:
        """The same over η, in the examples' `units`."""
        return next(self._replay([updates]))

    def counts(self, updates: int) -> Ints:
        """How often each point has caused an update."""
        return np.bincount(self.mistakes[:updates], minlength=len(self.examples))

    def check(self, index: int) -> Check:
        before = self.updates_within(index)
        mistake = before < len(self.mistakes) and self.update_checks[before] == index
        point = int(self.mistakes[before]) if mistake else self.visiting.point_at(index)
        return Check(point, before, bool(mistake))

    def updates_within(self, checks: int) -> int:
        return int(np.searchsorted(self.update_checks, checks))

    def wrong(self, updates: int) -> Bools:
        """Which points are mistakes after that many updates."""
        wrong: Bools = self.examples.wrong([self.weights(updates)])[0]
        return wrong

    def error_counts(self, updates: Ints) -> Ints:
        """The number of wrong points after each of these ascending numbers of updates."""
        states = self._replay(updates.tolist())
        counts: list[int] = []
        while batch := list(islice(states, min(2000, _SCORES_AT_ONCE // len(self.examples) + 1))):
            report(len(counts) / len(updates))
            counts += np.count_nonzero(self.examples.wrong(batch), axis=1).tolist()
        return np.array(counts, dtype=np.int64)

    def _replay(self, ascending: Iterable[int]) -> Iterator[Row]:
        sums, done, total = self.examples.sums, 0, 0
        for target in ascending:
            snapshot = target // SNAPSHOT_EVERY
            if snapshot * SNAPSHOT_EVERY > done:
                done, total = snapshot * SNAPSHOT_EVERY, self.snapshots[snapshot]
            total += sum(sums.steps(self.mistakes[done:target].tolist()))
            done = target
            yield sums.weights(total)
