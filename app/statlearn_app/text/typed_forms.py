"""Numbers such as 1/3 and √2, which are typed exactly but kept as the nearest float.

The float is all that is saved, so its form is found again from its digits.
"""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product

from statlearn_app.text import exact_numbers
from statlearn_app.text.numbers import parse, typed

_FEWEST_DIGITS = 13  # of a float that is a rounded number, with hardly any exception
_FULL_DIGITS = 16
_LONGEST_DENOMINATOR = 9_999
_RADICANDS = 2, 3, 5, 6, 7


def _digits(value: float) -> str:
    return repr(abs(value)).partition("e")[0].replace(".", "").strip("0")


@lru_cache(1024)
def form_of(value: float) -> str | None:
    """A short expression that is read as this very float, unless that is a short decimal."""
    if len(_digits(value)) < _FEWEST_DIGITS or not 1e-4 < abs(value) < 1e5:
        return None
    return next((form for form in _guesses(value) if float(parse(form)) == value), None)


def as_typed(value: float) -> str:
    """Such as 0.25, 1/3 or √2, in a form that `parse` reads back."""
    return form_of(float(value)) or typed(value)


@lru_cache(1024)
def is_rounded(value: float) -> bool:
    """Whether it stands for a number with more digits. 1.000000000000001 is meant as it stands."""
    digits = _digits(value)
    is_full = len(digits) >= _FULL_DIGITS and not re.search("0{6}|9{6}", digits)
    return (is_full and 1e-4 < abs(value) < 1e5) or bool(form_of(value))


def _simple(value: float, most: int = _LONGEST_DENOMINATOR) -> Fraction | None:
    near = Fraction(value).limit_denominator(most)
    return near if near and math.isclose(near, value, rel_tol=1e-14) else None


def _guesses(value: float) -> Iterator[str]:
    sign = "−" if value < 0 else ""
    if share := _simple(abs(value)):
        yield f"{sign}{share}"
    if (square := _simple(value * value)) and (root := exact_numbers.root(square, value < 0)):
        yield root.text
    if share := _simple(abs(value) / math.pi, 360):
        yield _over(f"{sign}{_times(share.numerator)}π", share.denominator)
    for below, inside, times in product((1, 2, 3, 4), _RADICANDS, (1, -1, 2, -2, 3, -3)):
        whole = value * below - times * math.sqrt(inside)
        if round(whole) and abs(whole - round(whole)) < 1e-11:
            both = f"{round(whole)}{'+' if times > 0 else '-'}{_times(abs(times))}√{inside}"
            yield _over(f"({both})" if below > 1 else both, below).replace("-", "−")


def _times(factor: int) -> str:
    return "" if factor == 1 else str(factor)


def _over(above: str, below: int) -> str:
    return above if below == 1 else f"{above}/{below}"
