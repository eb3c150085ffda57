"""ε = √((8/n) ln(4((2n)^d + 1)/δ))."""

from decimal import Decimal as D
from decimal import getcontext

from statlearn_core.theory.bounds.base import SquareRootBound, ln


class VcGrowth(SquareRootBound):
    id = "vc_growth"
    factor = 8
    srm_title = "Learning From Data"

    def ln_growth(self, n: D, d: D) -> D:
        power = d * ln(2 * n)
        return power if power > 3 * getcontext().prec else power + ln(1 + (-power).exp())
