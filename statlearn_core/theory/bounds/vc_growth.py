"""ε = √((8/n) ln(4((2n)^d + 1)/δ))."""

from decimal import Decimal as D

from statlearn_core.theory.bounds.base import SquareRootBound, ln_polynomial_growth


class VcGrowth(SquareRootBound):
    id = "vc_growth"
    factor = 8
    srm_title = "Learning From Data"

    def ln_growth(self, n: D, d: D) -> D:
        return ln_polynomial_growth(2 * n, d)
