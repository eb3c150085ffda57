"""ε = √((2ε + ln(6·m(2n)/δ))/n), with m(n) = n^d + 1."""

from decimal import Decimal as D

from statlearn_core.theory.bounds.base import Bound, ln, ln_polynomial_growth


class Parrondo(Bound):
    id = "parrondo"
    uses_vc_dim = True

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        logarithm = ln(6) + ln_polynomial_growth(2 * n, c) - ln_delta
        return (1 + (1 + n * logarithm).sqrt()) / n

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return ln(6) + ln_polynomial_growth(2 * n, c) + 2 * epsilon - n * epsilon**2
