"""A hyperplane among typed features, in exact numbers, and the curve that it is before the map."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.exact.decimals import Rational, Row, dot, whole_multiple
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.polynomials import Polynomial, combination, whole_form
from statlearn_core.exact.separation import Overlap, minimal_overlap, separate
from statlearn_core.kernels import Features
from statlearn_core.learners.dual_perceptron import DualRun
from statlearn_core.progress import paced

_NOISE = 1e-12


@dataclass(frozen=True, eq=False)
class Separator:
    """w·φ(x) + b = 0. Each weight is its entry of `shares` times the root in its feature.

    Unless it is `exact`, the fractions are rounded numbers.
    """

    kernel: Features
    shares: tuple[Fraction, ...]
    b: Fraction
    exact: bool = True

    @classmethod
    def summed(
        cls,
        kernel: Features,
        points: ExactPoints,
        beta: Mapping[int, Rational],
        b: Fraction,
        exact: bool = True,
    ) -> "Separator":
        """With w = Σ βⱼφ(xⱼ), where `beta` holds αⱼyⱼ by the index of its point."""
        values, unit = kernel.whole_values(points.scale)
        *whole, common = whole_multiple([*beta.values(), 1])
        rows = [values(points.row(index)) for index in paced(list(beta), 200)]
        sums = (dot(whole, [row[at] for row in rows]) for at in range(len(kernel.features)))
        return cls(kernel, tuple(Fraction(total, unit * common) for total in sums), b, exact)

    @classmethod
    def after_updates(cls, kernel: Features, run: DualRun, updates: int) -> "Separator":
        """The perceptron's, after so many updates of a run with this kernel."""
        scorer, signed = run.scorer, run.alpha(updates) * run.scorer.labels
        beta = {at: int(signed[at]) for at in np.flatnonzero(signed).tolist()}
        return cls.summed(kernel, scorer.points, beta, scorer.bias_step * int(signed.sum()))

    def without_noise(self, points: ExactPoints, beta: Mapping[int, Rational]) -> "Separator":
        """A weight that is only what rounding left of its terms, and moves no score, becomes 0."""
        mapped = np.abs(self.kernel.mapped(points.floats))
        terms = np.abs([*map(float, beta.values())]) @ mapped[list(beta)]
        sizes = np.abs(self.w)
        is_noise = (sizes < _NOISE * terms) & (sizes * mapped.max(axis=0) < _NOISE)
        pairs = zip(self.shares, is_noise, strict=True)
        shares = tuple(Fraction(0) if drops else share for share, drops in pairs)
        return replace(self, shares=shares, exact=self.exact and shares == self.shares)

    @property
    def w(self) -> Floats:
        weights: Floats = np.array(self.shares, dtype=float) * np.sqrt(self.kernel.under_roots)
        return weights

    @property
    def length_squared(self) -> Fraction:
        return dot(self._coefficients, self.shares)

    @cached_property
    def score(self) -> Polynomial:
        """w·φ(x) + b, multiplied out. Each root is squared in it, so it has none."""
        polynomials = [each.polynomial for each in self.kernel.features]
        return combination(self._coefficients, polynomials) + Polynomial.number(self.b)

    def scores(self, points: ExactPoints) -> list[Fraction]:
        values, unit = whole_form([self.score], points.scale)
        return [Fraction(values(row)[0], unit) for row in paced(points.rows, 200)]

    @property
    def _coefficients(self) -> list[Fraction]:
        return [u * square for u, square in zip(self.shares, self.kernel.under_roots, strict=True)]


def conflict_after(kernel: Features, points: ExactPoints, labels: Ints) -> tuple[int, ...]:
    """Points that no hyperplane separates after the map, with none to spare, if there are any.

    The roots are left out, since stretching an axis changes no separation.
    """
    values, _ = kernel.whole_values(points.scale)
    rows = [values(row) for row in paced(points.rows, 200)]
    first: dict[Row, int] = {}
    for at, row in enumerate(rows):
        if labels[twin := first.setdefault(row, at)] != labels[at]:
            return twin, at
    mapped = ExactPoints.from_integers(rows)
    found = separate(mapped, labels)
    return minimal_overlap(mapped, labels, found) if isinstance(found, Overlap) else ()
