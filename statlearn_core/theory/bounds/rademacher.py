"""ε = √(2 ln(2n·m(n))/n) + √((2/n) ln(1/δ)) + 1/n, with m(n) = n^d + 1."""

from decimal import Decimal as D

from statlearn_core.theory.bounds.base import Bound, ln, ln_polynomial_growth


class Rademacher(Bound):
    id = "rademacher"
    uses_vc_dim = True

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        return _without_delta(n, c) + (-2 * ln_delta / n).sqrt()

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        spare = epsilon - _without_delta(n, c)
        # Squaring a shortfall would make a guarantee of it.
        return -n * spare**2 / 2 if spare >= 0 else D("Infinity")


def _without_delta(n: D, d: D) -> D:
    return (2 * (ln(2 * n) + ln_polynomial_growth(n, d)) / n).sqrt() + 1 / n
