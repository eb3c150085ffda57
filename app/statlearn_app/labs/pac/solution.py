"""A bound, solved for its unknown."""

from dataclasses import dataclass
from decimal import Decimal as D

from statlearn_core.arrays import Floats


@dataclass(frozen=True)
class Quantities:
    n: D
    epsilon: D
    ln_delta: D
    capacity: D  # ln|H| or d

    @property
    def vacuous(self) -> bool:
        return self.epsilon >= 1 or self.ln_delta >= 0 or self.capacity < 0


@dataclass(frozen=True)
class Solution:
    values: Quantities
    vacuous: bool
    digits: int
    in_range: bool
    largest: int | None = None  # |H|, k or d, where the capacity is the unknown
    tight: Quantities | None = None  # the same from the bound's tighter form
    comparison: "Comparison | None" = None


@dataclass(frozen=True, eq=False)
class BoundCurve:
    legend: str
    chosen: bool
    points: Floats  # log₁₀ n and log₁₀ ε
    solution: Solution  # its own answer to the same question
    size: int | None  # the n at which it reaches the present ε


@dataclass(frozen=True)
class Comparison:
    curves: list[BoundCurve]
    span: tuple[float, float]  # of log₁₀ n
