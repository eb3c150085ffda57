"""Families of finite hypothesis classes, measured by ln|H|, in the caller's Decimal precision."""

from dataclasses import dataclass
from decimal import Context
from decimal import Decimal as D

from statlearn_core.exact.inequalities import BOUNDS, ceiling, digits_for, floor, precision


def ln_size(family: str, k: int) -> D:
    """ln|H| of k hypotheses, of 2^k, of the Boolean functions or conjunctions of k variables."""
    if family == "count":
        return D(k).ln()
    if family == "conjunctions":  # each variable is required, negated or left out
        return k * D(3).ln()
    return D(2**k if family == "boolean" else k) * D(2).ln()


def largest_k(family: str, ln_h: D) -> int | None:
    """The largest k whose class is within `ln_h`; None if there is none."""
    if ln_h < 0:
        return None
    if family == "count":
        return floor(ln_h.exp())
    bits = floor(ln_h / ln_size("power" if family == "boolean" else family, 1))
    if family == "boolean":
        return bits.bit_length() - 1 if bits else None
    return bits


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
                BOUNDS["consistent"].sample_size(epsilon, delta.ln(), ln_size("boolean", k)),
                Context(prec=3).plus(ln_size("boolean", k)),
                Context(prec=2).minus(delta.ln()),
            )
            for k in (5, 10)
            for epsilon in levels
            for delta in levels
        ]
