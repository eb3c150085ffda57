"""Families of finite hypothesis classes, measured by ln|H|, in the caller's Decimal precision."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context
from decimal import Decimal as D

from statlearn_core.exact.digits import ceiling, digits_for, floor, precision
from statlearn_core.theory.bounds.consistent import Consistent


@dataclass(frozen=True)
class Family:
    ln_size: Callable[[int], D]  # of its k-th class
    largest_k: Callable[[D], int | None]  # whose class is within an ln|H| ≥ 0


def _powers_of(base: int) -> Family:
    return Family(lambda k: k * D(base).ln(), lambda ln_h: floor(ln_h / D(base).ln()))


def _most_variables(ln_h: D) -> int | None:
    rows = POWERS.largest_k(ln_h)
    return rows.bit_length() - 1 if rows else None


# A count is given to its last digit only up to e³⁴, about 10¹⁵.
COUNTS = Family(lambda k: D(k).ln(), lambda ln_h: floor(ln_h.exp()) if ln_h <= 34 else None)
POWERS = _powers_of(2)
BOOLEAN_FUNCTIONS = Family(lambda k: POWERS.ln_size(2**k), _most_variables)
CONJUNCTIONS = _powers_of(3)  # each variable is required, negated or left out


@dataclass(frozen=True)
class BooleanRow:
    variables: int
    epsilon: D
    delta: D
    exact: int
    rounded_ln_h: D
    rounded_ln_risk: D

    @property
    def rounded(self) -> int:
        return ceiling((self.rounded_ln_h + self.rounded_ln_risk) / self.epsilon)


def boolean_table() -> list[BooleanRow]:
    """The lecture's table, exactly and with ln|H| rounded to three figures and ln(1/δ) to two."""
    levels = D("0.1"), D("0.01")
    with precision(digits_for()):
        return [
            BooleanRow(
                k,
                epsilon,
                delta,
                Consistent().sample_size(epsilon, delta.ln(), BOOLEAN_FUNCTIONS.ln_size(k)),
                Context(prec=3).plus(BOOLEAN_FUNCTIONS.ln_size(k)),
                Context(prec=2).minus(delta.ln()),
            )
            for k in (5, 10)
            for epsilon in levels
            for delta in levels
        ]
