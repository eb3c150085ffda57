"""ε = √((d(ln(2n/d) + 1) − ln(δ/4))/n), for n ≥ d."""

from decimal import Decimal as D

from statlearn_core.theory.bounds.base import SquareRootBound, ln


class Vapnik(SquareRootBound):
    id = "vapnik"
    factor = 1
    srm_title = "Vapnik's Φ"
    symbol = "Φ"

    def in_range(self, n: D, c: D) -> bool:
        return n >= c

    def ln_growth(self, n: D, d: D) -> D:
        return d * (ln(2 * n / d) + 1) if self.in_range(n, d) else D("Infinity")
