"""n ≥ (4 log₂(2/δ) + 8d log₂(13/ε))/ε."""

from decimal import Decimal as D
from decimal import getcontext

from statlearn_core.theory.bounds.base import Bound, ln


class VcConsistent(Bound):
    id = "vc_consistent"
    uses_vc_dim = True

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        # With u = ln ε the equality is n·eᵘ + slope·u = constant. That is convex in u, so
        # Newton's method falls to the root from any start above it.
        slope = 8 * c / ln(2)
        constant = 4 * (1 - ln_delta / ln(2)) + slope * ln(13)
        u = ln((constant + slope * ln(n)) / n)
        while True:
            grown = n * u.exp()
            step = (grown + slope * u - constant) / (grown + slope)
            u -= step
            if step < D(10) ** (8 - getcontext().prec):
                return u.exp()

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return ln(2) * (1 - n * epsilon / 4) + 2 * c * ln(13 / epsilon)

    def real_size(self, epsilon: D, ln_delta: D, c: D) -> D:
        return (4 * (ln(2) - ln_delta) + 8 * c * ln(13 / epsilon)) / (epsilon * ln(2))
