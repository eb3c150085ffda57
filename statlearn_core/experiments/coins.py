"""Fair coins as hypotheses: one chosen beforehand, against the one with the fewest heads."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from statlearn_core.arrays import Bools, Floats, Ints
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.experiments import stream


@dataclass(frozen=True, eq=False)
class Tosses:
    heads: Ints

    @property
    def row(self) -> tuple[int, int]:
        return self.heads[0], self.heads.min()


@dataclass(frozen=True)
class Coins:
    coins: int
    flips: int

    columns: ClassVar[tuple[str, ...]] = ("heads_of_first_coin", "fewest_heads")

    def trial(self, seed: int, number: int) -> Tosses:
        return Tosses(stream(seed, number).heads(self.flips, self.coins))

    def _limit(self, epsilon: float) -> int:
        """The most heads whose frequency is more than ε below one half."""
        return math.ceil(self.flips * (1 - 2 * decimal_value(epsilon)) / 2) - 1

    def deviates(self, heads: Floats, epsilon: float) -> Bools:
        far: Bools = np.minimum(heads, self.flips - heads) <= self._limit(epsilon)
        return far

    @cached_property
    def _at_most(self) -> Floats:
        """At [h]: the chance of at most h heads."""
        from scipy.special import bdtr

        chances: Floats = bdtr(np.arange(self.flips + 1), self.flips, 0.5)
        return chances

    def exact_tails(self, epsilon: float) -> tuple[float, float]:
        """P(|frequency − ½| > ε), of the first coin and of the lowest."""
        limit = self._limit(epsilon)
        one_side = float(self._at_most[limit]) if limit >= 0 else 0.0
        any_low = -math.expm1(self.coins * math.log1p(-one_side))
        return 2 * one_side, any_low + one_side**self.coins

    def bounds(self, epsilon: float) -> tuple[float, float]:
        """Hoeffding's inequality, and its union over the coins."""
        single = 2 * math.exp(-2 * self.flips * epsilon**2)
        return single, self.coins * single

    @property
    def mean_lowest_frequency(self) -> float:
        return float(((1 - self._at_most[:-1]) ** self.coins).sum() / self.flips)
