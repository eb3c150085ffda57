"""Among enough players, someone guesses a secret code."""

import math
from dataclasses import dataclass
from itertools import count
from typing import ClassVar

import numpy as np

from statlearn_core.arrays import Ints
from statlearn_core.experiments import stream


@dataclass(frozen=True, eq=False)
class Round:
    code: int
    guesses: Ints

    @property
    def row(self) -> tuple[int, int]:
        return self.code, int(np.count_nonzero(self.guesses == self.code))


@dataclass(frozen=True)
class Psychic:
    bits: int
    players: int

    columns: ClassVar[tuple[str, ...]] = ("code", "psychics")

    def trial(self, seed: int, number: int) -> Round:
        drawn = stream(seed, number).integers(0, 2**self.bits, self.players + 1)
        return Round(int(drawn[0]), drawn[1:])

    @property
    def chance(self) -> float:
        """That at least one player is right."""
        return -math.expm1(self.players * math.log1p(-(2.0**-self.bits)))

    @property
    def union_bound(self) -> float:
        return self.players / 2.0**self.bits

    def convincing_bits(self, delta: float) -> tuple[int, int]:
        """The fewest bits at which luck has a chance below δ: exactly, and by the union bound."""
        bound = next(bits for bits in count(1) if self.players < delta * 2.0**bits)
        if self.players == 1:  # the two are equal, and rounding must not break a tie
            return bound, bound
        fewer = (bits for bits in range(1, bound) if Psychic(bits, self.players).chance < delta)
        return next(fewer, bound), bound
