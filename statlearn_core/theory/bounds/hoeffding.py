"""2|H| exp(−2nε²) ≤ δ."""

from decimal import Decimal as D

from statlearn_core.theory.bounds.base import Bound, ln


class Hoeffding(Bound):
    id = "hoeffding"
    sides = 2

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        return ((c + ln(self.sides) - ln_delta) / (2 * n)).sqrt()

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return c + ln(self.sides) - 2 * n * epsilon**2

    def real_size(self, epsilon: D, ln_delta: D, c: D) -> D:
        return (c + ln(self.sides) - ln_delta) / (2 * epsilon**2)
