"""The real zeros of a polynomial in x, with their exact forms where those are simple."""

import sys
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise

from statlearn_core.exact.decimals import whole_multiple
from statlearn_core.exact.polynomials import Polynomial
from statlearn_core.progress import report

Coefficients = list[Fraction]  # the highest first

_LARGEST_DENOMINATOR = 10_000
_FARTHEST = Fraction(sys.float_info.max) / 4


@dataclass(frozen=True)
class Zero:
    """It lies at `near`. If `middle` is known, it is exactly that, plus or minus √`square`."""

    near: float
    middle: Fraction | None = None
    square: Fraction = Fraction(0)


def zeros(polynomial: Polynomial) -> list[Zero]:
    """On the first axis, from left to right and each once. None are listed for a constant."""
    terms = {i: a for (i, j), a in polynomial.terms if not j}
    given = [terms.get(i, Fraction(0)) for i in range(max(terms, default=0), -1, -1)]
    if len(given) < 2:
        return []
    common, rest = given, _derivative(given)
    while rest:
        report()
        common, rest = rest, _divided(common, [a / rest[0] for a in rest])[1]
    simple = _divided(given, common)[0]  # it changes its sign at every zero
    places = _crossings(simple)
    found = {near: Zero(near) for near in places}
    for pair in combinations(places, 2):
        total, product = (
            _short(sum(map(Fraction, pair))),
            _short(Fraction(pair[0]) * Fraction(pair[1])),
        )
        square = total**2 / 4 - product
        if square > 0 and not _divided(simple, [Fraction(1), -total, product])[1]:
            misses = [abs((Fraction(near) - total / 2) ** 2 / square - 1) for near in pair]
            if max(misses) < 1e-9:
                found |= {near: Zero(near, total / 2, square) for near in pair}
    for near in places:
        guess = _short(Fraction(near))
        if abs(guess - Fraction(near)) <= 1e-14 * abs(guess) and not _sign(simple, guess):
            found[near] = Zero(near, guess)
    return list(found.values())


def _short(value: Fraction | int) -> Fraction:
    return Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)


def _derivative(coefficients: Coefficients) -> Coefficients:
    return [a * (len(coefficients) - 1 - at) for at, a in enumerate(coefficients[:-1])]


def _divided(above: Coefficients, below: Coefficients) -> tuple[Coefficients, Coefficients]:
    """The quotient, and the remainder without leading zeros."""
    quotient, rest = [], list(above)
    while len(rest) >= len(below):
        quotient.append(share := rest[0] / below[0])
        rest = [a - share * b for a, b in zip(rest[1:], below[1:], strict=False)] + rest[
            len(below) :
        ]
    while rest and not rest[0]:
        del rest[0]
    return quotient, rest


def _sign(coefficients: Coefficients | tuple[int, ...], x: float | Fraction) -> int:
    above, below = x.as_integer_ratio()
    total: Fraction | int = 0
    for power, a in enumerate(coefficients):
        total = total * above + a * below**power
    return (total > 0) - (total < 0)


def _crossings(coefficients: Coefficients) -> list[float]:
    """Between two turning points there is at most one, which bisection finds by exact signs."""
    if len(coefficients) < 2:
        return []
    report()
    whole = whole_multiple(coefficients)
    reach = float(min(2 + 2 * max(abs(a / coefficients[0]) for a in coefficients), _FARTHEST))
    ends = sorted({-reach, 0.0, *_crossings(_derivative(coefficients)), reach})
    found = [end for end in ends if not _sign(whole, end)]
    for low, high in pairwise(ends):
        if (start := _sign(whole, low)) * _sign(whole, high) < 0:
            found.append(_bisected(whole, low, high, start))
    return sorted(found)


def _bisected(whole: tuple[int, ...], low: float, high: float, sign_at_low: int) -> float:
    while low < (middle := (low + high) / 2) < high and (sign := _sign(whole, middle)):
        low, high = (middle, high) if sign == sign_at_low else (low, middle)
    return middle
