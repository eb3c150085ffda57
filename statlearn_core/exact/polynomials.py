"""Polynomials in x₁ and x₂ with rational coefficients."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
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


def combination(weights: Sequence[Rational], polynomials: Sequence[Polynomial]) -> Polynomial:
    pairs = zip(weights, polynomials, strict=True)
    return Polynomial.of((powers, w * a) for w, each in pairs for powers, a in each.terms)


def values_at(polynomials: Sequence[Polynomial], points: ExactPoints) -> list[Row]:
    """A row for each point. All are multiplied by one positive number that makes them whole."""
    degree = max((each.degree for each in polynomials), default=0)
    common = math.lcm(*(a.denominator for each in polynomials for _, a in each.terms))
    whole = [
        [(i, j, int(a * common) * points.scale ** (degree - i - j)) for (i, j), a in each.terms]
        for each in polynomials
    ]
    return [
        tuple([sum([a * x**i * y**j for i, j, a in terms]) for terms in whole])
        for x, y in paced(points.rows, 200)
    ]
