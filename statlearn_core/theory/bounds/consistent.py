"""|H| e^(−εn) ≤ δ."""

from decimal import Decimal as D
from decimal import getcontext

from statlearn_core.theory.bounds.base import Bound, ln


def _negligible(value: D) -> bool:
    return value.adjusted() < -getcontext().prec // 2


def _ln_complement(value: D) -> D:
    return -value if _negligible(value) else ln(1 - value)


class Tight(Bound):
    """|H| (1 − ε)ⁿ ≤ δ: the consistent bound before 1 − ε is replaced by e^(−ε)."""

    id = "tight"

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        rate = (c - ln_delta) / n
        return rate if _negligible(rate) else 1 - (-rate).exp()

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return c + n * _ln_complement(epsilon)

    def real_size(self, epsilon: D, ln_delta: D, c: D) -> D:
        return (ln_delta - c) / _ln_complement(epsilon)


class Consistent(Bound):
    id = "consistent"
    tighter = Tight()

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        return (c - ln_delta) / n

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return c - epsilon * n

    def real_size(self, epsilon: D, ln_delta: D, c: D) -> D:
        return (c - ln_delta) / epsilon
