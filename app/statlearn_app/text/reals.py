"""The arithmetic of typed expressions: exact for fractions, and between close bounds otherwise."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import product

from statlearn_core import InputError

MOST_DIGITS = 10_000

_DIGITS = 120  # of a root, a logarithm or an exponential
_KEPT_DIGITS = 600  # of a bound, so that a tiny term survives beside a large one
_SURE_DIGITS = 20  # that a result must have
_CLOSE = Fraction(1, 10**80)
_SIMPLE = 10**12  # the largest denominator of a fraction that is recognised between bounds
_PI = Fraction(
    "3.14159265358979323846264338327950288419716939937510582097494459230781640628620899"
    "8628034825342117067982148086513282306647"
)


class TooLargeError(InputError):
    def __init__(self) -> None:
        super().__init__(f"That is too large: a number in it has over {MOST_DIGITS:,} digits.")


class _ImpreciseError(InputError):
    def __init__(self) -> None:
        super().__init__("That cannot be worked out precisely enough.")


@dataclass(frozen=True)
class Real:
    """A number that lies between two fractions, which are equal if it is exact."""

    low: Fraction
    high: Fraction

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    @property
    def value(self) -> Fraction:
        """The number itself, or one that shares at least its first 20 digits."""
        if self.is_exact:
            return self.low
        if (self.high - self.low) * 10**_SURE_DIGITS > abs(self.low):
            raise _ImpreciseError
        return (self.low + self.high) / 2


def exactly(value: Fraction | int) -> Real:
    return Real(Fraction(value), Fraction(value))


def near(value: Fraction) -> Real:
    """The number that was rounded to this one, at 120 digits."""
    error = abs(value) / 10 ** (_DIGITS - 1)
    return Real(value - error, value + error)


def applied(sign: str, operands: list[Real]) -> Real:
    """Bounds that close in on a simple fraction become it, so ln(8)/ln(2) is exactly 3."""
    found = enclosed(sign, operands)
    low, high = found.low, found.high
    if 0 < high - low < _CLOSE and low <= (simple := low.limit_denominator(_SIMPLE)) <= high:
        return exactly(simple)
    return found


def enclosed(sign: str, operands: list[Real]) -> Real:
    """Bounds that are sure to hold the result, and so can serve in a proof."""
    found = _applied(sign, operands)
    if found.is_exact:
        require_digits(_digits(found.low))
        return found
    for end in (found.low, found.high):
        if end:
            require_digits(abs(math.log10(abs(end.numerator)) - math.log10(end.denominator)))
    return Real(_shortened(found.low, ROUND_FLOOR), _shortened(found.high, ROUND_CEILING))


def _applied(sign: str, operands: list[Real]) -> Real:
    """What could take long is sized up before it is worked out."""
    match sign, operands:
        case "pi", []:
            return near(_PI)
        case "e", []:
            return _exp(exactly(1))
        case "-", [a]:
            return Real(-a.high, -a.low)
        case "%", [a]:
            return Real(a.low / 100, a.high / 100)
        case "+", [a, b]:
            return Real(a.low + b.low, a.high + b.high)
        case "-", [a, b]:
            return Real(a.low - b.high, a.high - b.low)
        case "*", [a, b]:
            return _times(a, b)
        case "/", [a, b]:
            return _over(a, b)
        case "^", [a, b]:
            return _power(a, b)
        case "!", [a]:
            n = _count(a, "A factorial")
            require_digits(n)
            return exactly(math.factorial(n))
        case "C", [a, b]:
            n, k = _count(a, "C(n,k)"), _count(b, "C(n,k)")
            if (fewer := min(k, n - k)) > 0:  # C(n, k) ≥ (n/k)^k
                require_digits(fewer * Fraction(math.log10(n) - math.log10(fewer)))
            return exactly(math.comb(n, k))
        case "sqrt", [a]:
            return _power(a, exactly(Fraction(1, 2)))
        case "exp", [a]:
            return _exp(a)
        case "ln", [a]:
            return _ln(a)
        case "log", [a, base]:
            if base == exactly(1) or base.high <= 0:
                raise InputError("The base of a logarithm must be above 0, and not 1.")
            return _over(_ln(a), _ln(base))
        case "abs", [a]:
            return Real(max(a.low, -a.high, Fraction(0)), max(a.high, -a.low))
        case "min" | "max", _:
            pick = min if sign == "min" else max
            return Real(pick(a.low for a in operands), pick(a.high for a in operands))
        case "ceil", [a]:
            return _stepped(math.ceil, a)
        case "floor", [a]:
            return _stepped(math.floor, a)
        case "round", [a]:
            return _stepped(_nearest, a)
    a, places = operands  # of round
    if not places.is_exact or places.low.denominator > 1:
        raise InputError("round needs a whole number of places.")
    scale = _power(exactly(10), places)
    return _over(_stepped(_nearest, _times(a, scale)), scale)


def _spanning(values: Iterable[Fraction]) -> Real:
    found = list(values)
    return Real(min(found), max(found))


def _times(a: Real, b: Real) -> Real:
    if a.is_exact and b.is_exact:
        return exactly(a.low * b.low)
    return _spanning(x * y for x, y in product((a.low, a.high), (b.low, b.high)))


def _over(a: Real, b: Real) -> Real:
    if b.low <= 0 <= b.high:
        raise InputError("That divides by 0.") if b.is_exact else _ImpreciseError()
    return _times(a, Real(1 / b.high, 1 / b.low))


def _nearest(value: Fraction) -> int:
    """A half goes away from 0, as it does by hand."""
    size = math.floor(abs(value) + Fraction(1, 2))
    return size if value >= 0 else -size


def _stepped(step: Callable[[Fraction], int], a: Real) -> Real:
    if step(a.low) != step(a.high):
        raise _ImpreciseError
    return exactly(step(a.low))


def _power(base: Real, exponent: Real) -> Real:
    times = exponent.low
    if base == exactly(0):
        if times <= 0:
            raise InputError("That divides by 0." if times else "0^0 has no value.")
        return base
    if base.high < 0:
        if not exponent.is_exact or times.denominator > 1:
            raise InputError("A root, or a power that is not whole, needs a number of 0 or more.")
        size = _power(Real(-base.high, -base.low), exponent)
        return Real(-size.high, -size.low) if times.numerator % 2 else size
    if base.is_exact and exponent.is_exact and (root := _root(base.low, times.denominator)):
        require_digits(abs(times.numerator) * Fraction(_digits(root)))
        return exactly(root**times.numerator)
    return _exp(_times(exponent, _ln(base)))


def _root(value: Fraction, degree: int) -> Fraction | None:
    """None unless it is a fraction."""
    if degree == 1:
        return value
    above, below = (_whole_root(part, degree) for part in value.as_integer_ratio())
    return Fraction(above, below) if above and below else None


def _whole_root(number: int, degree: int) -> int | None:
    if degree >= number.bit_length():
        return 1 if number == 1 else None
    size = math.log2(number) / degree + 1e-9  # Newton's method needs a start just above the root
    shift = max(int(size) - 50, 0)
    root: int = math.ceil(2 ** (size - shift)) << shift
    while (better := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == number else None


def _ln(a: Real) -> Real:
    if a.high <= 0:
        raise InputError("A logarithm needs a number above 0.")
    if a.low <= 0:
        raise _ImpreciseError
    return Real(_ln_of(a.low).low, _ln_of(a.high).high)


@lru_cache(1024)
def _ln_of(x: Fraction) -> Real:
    if abs(x - 1) < _CLOSE:
        return Real(1 - 1 / x, x - 1)
    return near(Fraction(_context(_DIGITS).ln(_decimal(x, 2 * _DIGITS))))


def _exp(a: Real) -> Real:
    require_digits(max(a.high, -a.low) / Fraction(math.log(10)))
    return Real(_exp_of(a.low).low, _exp_of(a.high).high)


@lru_cache(1024)
def _exp_of(x: Fraction) -> Real:
    if abs(x) < _CLOSE:
        return Real(1 + x, 1 + x + x * x)
    return near(Fraction(_context(_DIGITS).exp(_decimal(x, 2 * _DIGITS))))


def _context(digits: int, rounding: str | None = None) -> Context:
    return Context(prec=digits, rounding=rounding, Emax=MAX_EMAX, Emin=MIN_EMIN)


def _decimal(value: Fraction, digits: int, rounding: str | None = None) -> Decimal:
    return _context(digits, rounding).divide(value.numerator, value.denominator)


def _shortened(bound: Fraction, rounding: str) -> Fraction:
    is_long = _digits(bound) > _KEPT_DIGITS
    return Fraction(_decimal(bound, _KEPT_DIGITS, rounding)) if is_long else bound


def _count(number: Real, user: str) -> int:
    if not number.is_exact or number.low.denominator > 1 or number.low < 0:
        raise InputError(f"{user} needs whole numbers, 0 or more.")
    return number.low.numerator


def _digits(number: Fraction) -> float:
    return math.log10(max(abs(number.numerator), number.denominator))


def require_digits(digits: float | Fraction) -> None:
    if digits > MOST_DIGITS:
        raise TooLargeError
