"""The kinds of number in which a typed K is worked out: floats, decimals, fractions and bounds."""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Decimal, getcontext, localcontext
from fractions import Fraction
from functools import lru_cache, partial, reduce
from typing import Any

import numpy as np

from statlearn_app.labs.kernels.typed.formula import Arithmetic
from statlearn_app.text import reals
from statlearn_app.text.reals import Real, exactly
from statlearn_core import InputError
from statlearn_core.learners.svm_dual.arithmetic import as_decimal, context

_DIGITS = 120  # of a cosine's bounds, and a root's
_LARGEST_ANGLE = 10**40
_FAINT = 1400  # e to the minus this is below `_TINY`
_TINY = Fraction(1, 10**600)
_PI = reals.applied("pi", [])
_ONE, _TWO = exactly(1), exactly(2)


def _cosine(angle: Decimal) -> Decimal:
    """To as many places as the context has digits: halve, sum the series, and double again."""
    if abs(angle) > _LARGEST_ANGLE:
        raise InputError("An angle may be at most 10⁴⁰ in size.")
    halvings = int(abs(angle)).bit_length() + 4
    with localcontext() as wider:
        wider.prec += halvings + 10  # each doubling can make the error four times as large
        square, total, term, order = (angle / 2**halvings) ** 2, Decimal(1), Decimal(1), 0
        while term and term.adjusted() > -wider.prec:
            order += 2
            term *= -square / (order * (order - 1))
            total += term
        for _ in range(halvings):
            total = 2 * total * total - 1
    return +total


@lru_cache(8)
def _half_pi(digits: int) -> Decimal:
    """To any digits. Each step to x + cos x trebles those that are right."""
    with localcontext(context(digits)):
        half = as_decimal(_PI.low / 2)
        for _ in range(digits // _DIGITS):
            half += _cosine(half)
    return half


def _sine(angle: Decimal) -> Decimal:
    return _cosine(angle - _half_pi(getcontext().prec)) if angle else angle


def _tanh(number: Decimal) -> Decimal:
    fall = (-2 * abs(number)).exp()
    return ((1 - fall) / (1 + fall)).copy_sign(number)


def _by_table(table: Mapping[str, Callable[..., Any]], sign: str, operands: list[Any]) -> Any:
    return -operands[0] if sign == "-" and len(operands) == 1 else table[sign](*operands)


_OF_ANY_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "abs": abs,
    "min": lambda *numbers: reduce(np.minimum, numbers),
    "max": lambda *numbers: reduce(np.maximum, numbers),
    "sqrt": np.sqrt,
    "exp": np.exp,
}
_OF_FLOATS = _OF_ANY_NUMBERS | {"ln": np.log, "tanh": np.tanh, "cos": np.cos, "sin": np.sin}
_OF_FLOATS |= {"pi": lambda: np.float64(np.pi), "e": lambda: np.float64(np.e)}
_OF_DECIMALS = _OF_ANY_NUMBERS | {
    "ln": np.frompyfunc(Decimal.ln, 1, 1),
    "tanh": np.frompyfunc(_tanh, 1, 1),
    "cos": np.frompyfunc(_cosine, 1, 1),
    "sin": np.frompyfunc(_sine, 1, 1),
}
_OF_DECIMALS |= {"pi": lambda: 2 * _half_pi(getcontext().prec), "e": Decimal(1).exp}

# The first two take whole arrays. Fractions suit only a formula whose values are rational.
FLOATS = Arithmetic[Any](np.float64, partial(_by_table, _OF_FLOATS))
DECIMALS = Arithmetic[Any](Decimal, partial(_by_table, _OF_DECIMALS))
FRACTIONS = Arithmetic[Fraction](Fraction, partial(_by_table, _OF_ANY_NUMBERS))


def _enclosed(sign: str, operands: list[Real]) -> Real:
    """Bounds that are sure to hold the result, with what a kernel needs beyond `reals`."""
    apply = reals.enclosed
    match sign, operands:
        case "exp", [a] if a.high < -_FAINT:
            return Real(Fraction(0), _TINY)
        case "exp" | "cos", [a] if a == exactly(0):
            return _ONE
        case "sin" | "tanh", [a] if a == exactly(0):
            return a
        case "tanh", [a]:
            return Real(_tanh_of(a.low).low, _tanh_of(a.high).high)
        case "sin", [a]:
            return _enclosed("cos", [apply("-", [a, apply("/", [_PI, _TWO])])])
        case "cos", [a]:
            near, error = _cosine_of(a.low), a.high - a.low + Fraction(1, 10**_DIGITS)
            return apply("+", [exactly(near), Real(-error, error)])
        case "sqrt", [a] if a.high < 0:
            raise InputError("A root needs a number of 0 or more.")
        case "sqrt", [a]:
            return Real(_root_of(max(a.low, Fraction(0))).low, _root_of(a.high).high)
        case "^", [a, power] if power == _ONE:
            return a
        case "^", [a, power] if a.low <= 0 <= a.high and not a.is_exact and _is_natural(power):
            ends = [apply("^", [exactly(end), power]).low for end in (a.low, a.high)]
            return Real(min(Fraction(0), *ends), max(ends))
    return apply(sign, operands)


def _is_natural(number: Real) -> bool:
    return number.is_exact and number.low.denominator == 1 and number.low > 0


@lru_cache(1024)
def _cosine_of(angle: Fraction) -> Fraction:
    with localcontext(context(_DIGITS + 50)):
        return Fraction(_cosine(as_decimal(abs(angle))))


@lru_cache(1024)
def _tanh_of(number: Fraction) -> Real:
    fall = _enclosed("exp", [exactly(-2 * abs(number))])
    low, high = ((1 - end) / (1 + end) for end in (fall.high, fall.low))
    return Real(low, high) if number > 0 else Real(-high, -low)


def _root_of(number: Fraction) -> Real:
    square = number.numerator * number.denominator * 100**_DIGITS
    root, unit = math.isqrt(square), number.denominator * 10**_DIGITS
    return Real(Fraction(root, unit), Fraction(root + (root * root < square), unit))


def _exactly(number: Decimal) -> Real:
    return exactly(Fraction(number))


BOUNDS = Arithmetic(_exactly, _enclosed)


def as_on_paper(number: Real) -> Real:
    """The simple fraction that its bounds close in on, as for √2·√2. This proves nothing.

    A fraction at one end is not taken, since the bounds of e⁻⁵⁰⁰⁰ begin at 0.
    """
    simple = reals.applied("+", [number, exactly(0)])
    return simple if number.low < simple.low == simple.high < number.high else number
