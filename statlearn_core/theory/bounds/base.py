"""A generalisation bound, solved for each of its quantities.

Everything is a Decimal, in the caller's precision: ln|H| reaches 10³⁰⁰, and a sample size must be
right to its last digit. δ appears as its logarithm, and the capacity `c` is ln|H| or d.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from decimal import Decimal as D
from decimal import getcontext
from typing import ClassVar

from statlearn_core.exact.digits import ceiling, without_noise
from statlearn_core.progress import report


def ln(value: D | int) -> D:
    return D(value).ln()


def ln_polynomial_growth(n: D, d: D) -> D:
    """ln(n^d + 1), without the power itself."""
    power = d * ln(n)
    return power if power > 3 * getcontext().prec else power + ln(1 + (-power).exp())


class Bound(ABC):
    id: ClassVar[str]
    uses_vc_dim: ClassVar[bool] = False
    tighter: ClassVar["Bound | None"] = None  # a sharper form, to show beside it
    srm_title: ClassVar[str] = ""  # its name, if structural risk minimisation offers it
    symbol: ClassVar[str] = "VC term"  # what its ε is called there

    def in_range(self, n: D, c: D) -> bool:
        return True

    @abstractmethod
    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        """May be 1 or more, and is infinite outside the bound's range."""

    @abstractmethod
    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        """May be 0 or more, and is infinite where no δ gives this ε."""

    def real_size(self, epsilon: D, ln_delta: D, c: D) -> D | None:
        """The n at which the bound is an equality, where that has a closed form."""
        return None

    def sample_size(self, epsilon: D, ln_delta: D, c: D) -> int:
        size = self.real_size(epsilon, ln_delta, c)
        if size is not None:
            return max(1, ceiling(size))
        # A bound may rise with n at first, but only while its ε is above 1.
        return _first(lambda n: self.ln_delta(D(n), epsilon, c) <= ln_delta, 1)

    def linear_capacity(self, n: D, epsilon: D, ln_delta: D) -> D:
        """The c at which the bound is an equality, for a bound whose ln δ is linear in c."""
        start = self.ln_delta(n, epsilon, D(0))
        slope = self.ln_delta(n, epsilon, D(1)) - start if self.uses_vc_dim else 1
        return (ln_delta - start) / slope

    def capacity(self, n: D, epsilon: D, ln_delta: D) -> D:
        """The largest ln|H| (negative if even one hypothesis is too many) or d (0 likewise)."""
        if not self.uses_vc_dim:
            return self.linear_capacity(n, epsilon, ln_delta)
        return D(_first(lambda d: without_noise(self.ln_delta(n, epsilon, D(d))) > ln_delta, 1) - 1)


class SquareRootBound(Bound):
    """ε = √(factor · (ln growth + ln(4/δ)) / n)."""

    uses_vc_dim = True
    factor: ClassVar[int]

    @abstractmethod
    def ln_growth(self, n: D, d: D) -> D: ...

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        return (self.factor * (self.ln_growth(n, c) + ln(4) - ln_delta) / n).sqrt()

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return self.ln_growth(n, c) + ln(4) - n * epsilon**2 / self.factor


def _first(holds: Callable[[int], bool], start: int) -> int:
    """The least whole number from `start` at which a condition holds, as it then always does."""
    low, high = start - 1, start
    while not holds(high):
        report()
        low, high = high, high * 16
    while high - low > max(1, high // 10 ** getcontext().prec):
        report()
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
