"""Coordinates as the decimals that they print as.

(0.1, 0.3), (0.2, 0.4) and (0.3, 0.5) lie on one line, though their binary floats do not. Every
decision is first tried in floats with a bound on the rounding error; only the close calls are
settled in integers.
"""

import math
import numbers
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from operator import mul
from typing import Any, TypeVar

import numpy as np

from statlearn_core.arrays import Floats

Row = tuple[int, ...]
Rational = Fraction | int

_EPSILON = float(np.finfo(np.float64).eps)
_MOST_PLACES = 5000  # more than any float has, and few enough to write out
UNDERFLOW = 1e-200  # covers a weight that rounds to zero, times the largest coordinate


def decimal_value(number: Any) -> Fraction:
    """The decimal that a float of any width prints as. An exact number stays what it is."""
    if not isinstance(number, float):
        if isinstance(number, numbers.Rational):
            return Fraction(int(number.numerator), int(number.denominator))
        if isinstance(number, Decimal | np.floating | str):
            printed = Decimal(str(number))
            if printed and printed.adjusted() < -_MOST_PLACES:
                raise OverflowError(f"0 or at least 1e-{_MOST_PLACES} in size, got {number}")
            return Fraction(printed)
    return Fraction(Decimal(repr(float(number))))


def log10(value: Fraction) -> float:
    """Of a positive value, even one beyond the range of floats."""
    return math.log10(value.numerator) - math.log10(value.denominator)


_Exact = TypeVar("_Exact", int, Fraction)


def dot(first: Sequence[_Exact], second: Sequence[_Exact]) -> _Exact:
    total: _Exact = sum(map(mul, first, second))
    return total


def square_root(value: Rational) -> float:
    """The root of a rational, also where the rational itself is beyond the range of floats."""
    return float((Decimal(value.numerator) / value.denominator).sqrt())


def rounding_share(terms: int) -> float:
    """The error of a float dot product is at most this share of the sum of its terms' sizes."""
    return 2 * (terms + 3) * _EPSILON


def rounding_slack(sizes: Floats, weights: Floats) -> Floats:
    """How far a float dot product can be off, where `sizes` bounds the other factor."""
    return rounding_share(len(sizes)) * (np.abs(weights) @ sizes) + UNDERFLOW


def whole_multiple(values: Sequence[Rational]) -> Row:
    """Integers in the same proportion as `values`."""
    common = math.lcm(*(value.denominator for value in values))
    return tuple(value.numerator * (common // value.denominator) for value in values)


def unit_floats(values: Sequence[int]) -> Floats:
    """Floats of size at most 1 in the same proportion as `values`."""
    largest = max(map(abs, values)) or 1
    return np.array([value / largest for value in values])


def settled(value: Fraction, tolerance: Fraction) -> Fraction:
    """The value, or 0 if it is within the tolerance of 0."""
    return Fraction(0) if tolerance and abs(value) <= tolerance else value
