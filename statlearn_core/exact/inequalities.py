"""The five generalisation bounds, each solved for each of its quantities.

Everything is a Decimal, in the caller's precision: ln|H| reaches 10³⁰⁰, and a sample size must be
right to its last digit. δ appears as its logarithm, and the capacity `c` is ln|H| or d.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, getcontext
from decimal import Decimal as D
from decimal import localcontext as _localcontext
from typing import ClassVar

from statlearn_core.progress import report

_GUARD_DIGITS = 25


@contextmanager
def precision(digits: int) -> Iterator[None]:
    with _localcontext(Context(prec=digits, Emax=MAX_EMAX, Emin=MIN_EMIN)):
        yield


def digits_for(*quantities: D | int) -> int:
    """Enough precision for a whole-number answer built from these and their squares."""
    sizes = [D(value).adjusted() for value in quantities if value]
    return 2 * _GUARD_DIGITS + sum(size if size > 0 else -2 * size for size in sizes)


def _without_noise(value: D) -> D:
    # An exact tie, such as 2⁻² against 0.25, comes out of the logarithms a few digits off.
    return Context(prec=getcontext().prec - _GUARD_DIGITS // 2, Emax=MAX_EMAX).plus(value)


def ceiling(value: D) -> int:
    return int(_without_noise(value).to_integral_value(ROUND_CEILING))


def floor(value: D) -> int:
    return int(_without_noise(value).to_integral_value(ROUND_FLOOR))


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


def _ln(value: D | int) -> D:
    return D(value).ln()


def _negligible(value: D) -> bool:
    return value.adjusted() < -getcontext().prec // 2


def _ln_complement(value: D) -> D:
    return -value if _negligible(value) else _ln(1 - value)


class Bound(ABC):
    id: ClassVar[str]
    uses_vc_dim: ClassVar[bool]

    @abstractmethod
    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        """May be 1 or more, and is infinite outside the bound's range."""

    @abstractmethod
    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        """May be 0 or more, and is infinite outside the bound's range."""

    def real_size(self, epsilon: D, ln_delta: D, c: D) -> D | None:
        """The n at which the bound is an equality, where that has a closed form."""
        return None

    def sample_size(self, epsilon: D, ln_delta: D, c: D) -> int:
        size = self.real_size(epsilon, ln_delta, c)
        if size is not None:
            return max(1, ceiling(size))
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
        return D(
            _first(lambda d: _without_noise(self.ln_delta(n, epsilon, D(d))) > ln_delta, 1) - 1
        )


class Consistent(Bound):
    """|H| e^(−εn) ≤ δ."""

    id = "consistent"
    uses_vc_dim = False

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        return (c - ln_delta) / n

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return c - epsilon * n

    def real_size(self, epsilon: D, ln_delta: D, c: D) -> D:
        return (c - ln_delta) / epsilon


class TightConsistent(Bound):
    """|H| (1 − ε)ⁿ ≤ δ: the consistent bound before 1 − ε is replaced by e^(−ε)."""

    id = "tight"
    uses_vc_dim = False

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        rate = (c - ln_delta) / n
        return rate if _negligible(rate) else 1 - (-rate).exp()

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return c + n * _ln_complement(epsilon)

    def real_size(self, epsilon: D, ln_delta: D, c: D) -> D:
        return (ln_delta - c) / _ln_complement(epsilon)


class Hoeffding(Bound):
    """2|H| exp(−2nε²) ≤ δ."""

    id = "hoeffding"
    uses_vc_dim = False

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        return ((c + _ln(2) - ln_delta) / (2 * n)).sqrt()

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return c + _ln(2) - 2 * n * epsilon**2

    def real_size(self, epsilon: D, ln_delta: D, c: D) -> D:
        return (c + _ln(2) - ln_delta) / (2 * epsilon**2)


class _SquareRootBound(Bound):
    """ε = √(factor · (ln growth + ln(4/δ)) / n)."""

    uses_vc_dim = True
    factor: ClassVar[int]

    @abstractmethod
    def ln_growth(self, n: D, d: D) -> D: ...

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        return (self.factor * (self.ln_growth(n, c) + _ln(4) - ln_delta) / n).sqrt()

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return self.ln_growth(n, c) + _ln(4) - n * epsilon**2 / self.factor


class Vapnik(_SquareRootBound):
    """ε = √((d(ln(2n/d) + 1) − ln(δ/4))/n), for n ≥ d."""

    id = "vapnik"
    factor = 1

    def ln_growth(self, n: D, d: D) -> D:
        return d * (_ln(2 * n / d) + 1) if n >= d else D("Infinity")


class VcGrowth(_SquareRootBound):
    """ε = √((8/n) ln(4((2n)^d + 1)/δ))."""

    id = "vc_growth"
    factor = 8

    def ln_growth(self, n: D, d: D) -> D:
        power = d * _ln(2 * n)
        return power if power > 3 * getcontext().prec else power + _ln(1 + (-power).exp())


class VcConsistent(Bound):
    """n ≥ (4 log₂(2/δ) + 8d log₂(13/ε))/ε."""

    id = "vc_consistent"
    uses_vc_dim = True

    def epsilon(self, n: D, ln_delta: D, c: D) -> D:
        # With u = ln ε the equality is n·eᵘ + slope·u = constant. That is convex in u, so
        # Newton's method falls to the root from any start above it.
        slope = 8 * c / _ln(2)
        constant = 4 * (1 - ln_delta / _ln(2)) + slope * _ln(13)
        u = _ln((constant + slope * _ln(n)) / n)
        while True:
            grown = n * u.exp()
            step = (grown + slope * u - constant) / (grown + slope)
            u -= step
            if step < D(10) ** (8 - getcontext().prec):
                return u.exp()

    def ln_delta(self, n: D, epsilon: D, c: D) -> D:
        return _ln(2) * (1 - n * epsilon / 4) + 2 * c * _ln(13 / epsilon)

    def real_size(self, epsilon: D, ln_delta: D, c: D) -> D:
        return (4 * (_ln(2) - ln_delta) + 8 * c * _ln(13 / epsilon)) / (epsilon * _ln(2))


BOUNDS: dict[str, Bound] = {
    bound.id: bound for bound in (Consistent(), Hoeffding(), Vapnik(), VcGrowth(), VcConsistent())
}
TIGHT = TightConsistent()
