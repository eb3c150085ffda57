"""ε = √((4ε(1 + ε) + ln(4·m(n²)/δ))/(2n)), with m(n) = n^d + 1. No ε solves it for n ≤ 2."""

from decimal import Decimal as D

from statlearn_core.theory.bounds.base import Bound, ln, ln_polynomial_growth


class Devroye(Bound):
    id = "devroye"
    uses_vc_dim = True

    def in_range(self, n: D, c: D) -> bool:
        return n > 2

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        if not self.in_range(n, c):
            return D("Infinity")
        logarithm = ln(4) + ln_polynomial_growth(n**2, c) - ln_delta
        return (1 + (1 + (n - 2) * logarithm / 2).sqrt()) / (n - 2)

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        if not self.in_range(n, c):
            return D("Infinity")
        exponent = 4 * epsilon * (1 + epsilon) - 2 * n * epsilon**2
        return ln(4) + ln_polynomial_growth(n**2, c) + exponent
