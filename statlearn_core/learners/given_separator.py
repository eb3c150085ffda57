"""Novikoff's mistake bound for a given separator, which need not be the best one."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from statlearn_core.arrays import confirm
from statlearn_core.exact.point_margins import Margins
from statlearn_core.learners.novikoff import bias_step


@dataclass(frozen=True)
class SeparatorBound:
    """R comes from the point `farthest`, and the margin γ from the point `weakest`.

    The numbers are exact. `gamma_squared` is None unless every point is strictly on its side, and
    `bound` is also None if the bias rule cannot reach the separator.

    >>> from statlearn_core.perceptron import mistake_bound
    >>> found = mistake_bound([[3, 4], [-1, 0]], [1, -1], [0, 1])
    >>> found.radius_squared, found.weakest, found.gamma_squared, found.bound
    (Fraction(25, 1), 1, None, None)
    """

    radius_squared: Fraction
    farthest: int
    weakest: int
    offset_squared: Fraction  # of the separator's distance from the origin
    gamma_squared: Fraction | None
    bound: Fraction | None


def bound_for(margins: Margins, bias: str) -> SeparatorBound:
    """The bound of a run that starts at 0. The separator's w must not be 0."""
    points, weakest = margins.points, margins.weakest()
    least, r2 = margins.functional(weakest), points.radius_squared
    confirm(_is_least(margins, least), "the separator's margin")
    offset = margins.b**2 / margins.length_squared
    gamma = least**2 / margins.length_squared if least > 0 else None
    step, bound = bias_step(r2, bias), None
    if gamma and (step or not offset):  # a b that never moves stays at 0
        stretch = 1 + offset / step if step else Fraction(1)
        if bias == "radius":  # the usual (2R/γ)² takes |b*| ≤ R, which one label alone can break
            stretch = max(stretch, Fraction(2))
        bound = (r2 + step) * stretch / gamma
    return SeparatorBound(r2, points.farthest, weakest, offset, gamma, bound)


def _is_least(margins: Margins, least: Fraction) -> bool:
    """Whether no point has a smaller y(w·x + b)."""
    labels = margins.labels
    plus, minus = (
        margins.points.signs(margins.w, margins.b - y * least, margins.tolerance) for y in (1, -1)
    )
    return bool(np.where(labels > 0, plus >= 0, minus <= 0).all())
