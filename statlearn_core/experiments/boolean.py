"""Learning any Boolean function: keep the rows that were seen, and toss a coin for each other."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from typing import ClassVar

import numpy as np

from statlearn_core import bounds
from statlearn_core.arrays import Bools, Floats, Ints
from statlearn_core.estimation import binomial_probabilities
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.experiments import stream
from statlearn_core.progress import report

_NEGLIGIBLE = 1e-12


@dataclass(frozen=True, eq=False)
class TruthTable:
    """One entry for each row of the table."""

    values: Ints
    tosses: Ints
    arrivals: Ints  # the number of the example that first shows the row, from 1
    row: tuple[int, int]

    def wrong(self, n: int) -> Bools:
        wrong: Bools = (self.arrivals > n) & (self.tosses != self.values)
        return wrong


@dataclass(frozen=True)
class BooleanGame:
    """Each trial has a new function of k variables, and every row is equally likely."""

    variables: int
    epsilon: float
    delta: float

    columns: ClassVar[tuple[str, ...]] = ("examples_needed", "examples_to_fill_table")

    @property
    def size(self) -> int:
        return 1 << self.variables

    @cached_property
    def allowed(self) -> int:
        """The most wrong rows whose share is within ε."""
        return math.floor(decimal_value(self.epsilon) * self.size)

    @cached_property
    def asked(self) -> int:
        ln_h = self.size * math.log(2)
        return bounds.sample_size("consistent", epsilon=self.epsilon, delta=self.delta, ln_h=ln_h)

    def failure_bound(self, n: float) -> float:
        """|H| exp(−εn), or 1 if that is less."""
        return math.exp(min(self.size * math.log(2) - self.epsilon * n, 0))

    def examples(self, seed: int, number: int, n: int) -> Ints:
        """The rows that the first n examples show."""
        return (stream(seed, number, 0).random(n) * self.size).astype(np.int64)

    def trial(self, seed: int, number: int) -> TruthTable:
        values, tosses = stream(seed, number, 1).choice([-1, 1], (2, self.size))
        for n in (self.size << doublings for doublings in count(3)):  # until every row has come
            arrivals = np.full(self.size, n + 1)
            np.minimum.at(arrivals, self.examples(seed, number, n), np.arange(1, n + 1))
            if arrivals.max() <= n:
                break
        # The error is within ε once all wrong tosses but the last few have been corrected.
        corrections = np.sort(arrivals[tosses != values])[::-1]
        needed = int(corrections[self.allowed :].max(initial=0))
        return TruthTable(values, tosses, arrivals, (needed, int(arrivals.max())))

    def exact_failure(self, n: int) -> float:
        """P(error > ε) after n examples, or 0 where that is below 10⁻¹²."""
        chances = _failures(self.size, self.allowed)
        return float(chances[min(n, len(chances) - 1)])

    @property
    def exact_enough(self) -> int:
        return int(np.argmax(_failures(self.size, self.allowed) <= self.delta))


@lru_cache(8)
def _failures(size: int, allowed: int) -> Floats:
    """By n. A toss is wrong with chance ½, and an example corrects one of w with chance w/size."""
    wrong = np.arange(allowed + 1.0, size + 1)
    chances, hit, found = binomial_probabilities(wrong, size, 0.5), wrong / size, []
    while (total := chances.sum()) > _NEGLIGIBLE:
        found.append(min(total, 1))
        corrected = chances * hit
        chances -= corrected
        chances[:-1] += corrected[1:]
        if len(found) % 1000 == 0:
            report()
    return np.array([*found, 0])
