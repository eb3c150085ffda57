"""Polynomials in x₁ and x₂ with rational coefficients."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from statlearn_core.exact.decimals import Rational, Row
from statlearn_core.exact.points import ExactPoints
from statlearn_core.progress import paced

Powers = tuple[int, int]


@dataclass(frozen=True)
class Polynomial:
    terms: tuple[tuple[Powers, Fraction], ...]  # the highest first, and none that is 0

    @classmethod
    def of(cls, terms: Iterable[tuple[Powers, Rational]]) -> "Polynomial":
        sums: dict[Powers, Fraction] = defaultdict(Fraction)
        for powers, coefficient in terms:
            sums[powers] += coefficient
        order = sorted(sums, key=lambda powers: (sum(powers), powers), reverse=True)
        return cls(tuple((powers, sums[powers]) for powers in order if sums[powers]))

    @classmethod
    def number(cls, value: Rational) -> "Polynomial":
        return cls.of([((0, 0), value)])

    @property
    def degree(self) -> int:
        return sum(self.terms[0][0]) if self.terms else 0

    @property
    def constant(self) -> Fraction:
        return dict(self.terms).get((0, 0), Fraction(0))

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial.of(self.terms + other.terms)

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial.of(
            ((i + k, j + m), a * b) for (i, j), a in self.terms for (k, m), b in other.terms
        )

    def seen_from(self, x: Fraction, y: Fraction, unit: Fraction) -> "Polynomial":
        """In coordinates that are 0 at (x, y), and count in units of that length."""
        return Polynomial.of(
            ((k, m), a * math.comb(i, k) * math.comb(j, m) * shift * unit ** (k + m))
            for (i, j), a in self.terms
            for k in range(i + 1)
            for m in range(j + 1)
            if (shift := x ** (i - k) * y ** (j - m))
        )


@dataclass(frozen=True)
class Feature:
    """A polynomial times the root of a whole number that has no square factor."""

    polynomial: Polynomial
    under_root: int = 1

    def __mul__(self, other: "Feature") -> "Feature":
        common = math.gcd(self.under_root, other.under_root)
        product = Polynomial.number(common) * self.polynomial * other.polynomial
        under_root = self.under_root * other.under_root // common**2
        return Feature(product, under_root if product.terms else 1)


def combination(weights: Sequence[Rational], polynomials: Sequence[Polynomial]) -> Polynomial:
    pairs = zip(weights, polynomials, strict=True)
    return Polynomial.of((powers, w * a) for w, each in pairs for powers, a in each.terms)


def whole_form(polynomials: Sequence[Polynomial], scale: int) -> tuple[Callable[[Row], Row], int]:
    """Their values times a unit, as a function of a point's row over `scale`, and that unit.

    A row of one number is a point on the first axis.
    """
    degree = max((each.degree for each in polynomials), default=0)
    common = math.lcm(*(a.denominator for each in polynomials for _, a in each.terms))
    whole = [
        [(i, j, int(a * common) * scale ** (degree - i - j)) for (i, j), a in each.terms]
        for each in polynomials
    ]

    def values(row: Row) -> Row:
        x, y = row if len(row) > 1 else (row[0], 0)
        return tuple([sum([a * x**i * y**j for i, j, a in terms]) for terms in whole])

    return values, common * scale**degree


def values_at(polynomials: Sequence[Polynomial], points: ExactPoints) -> list[Row]:
    """A row for each point. All are multiplied by one positive number that makes them whole."""
    values, _ = whole_form(polynomials, points.scale)
    return [values(row) for row in paced(points.rows, 200)]
