"""A least-squares polynomial in fractions, for the few points of a worked example."""

from collections.abc import Sequence
from fractions import Fraction

from statlearn_core.arrays import confirm
from statlearn_core.exact.decimals import dot, whole_multiple
from statlearn_core.exact.elimination import null_space


def exact_coefficients(x: Sequence[Fraction], y: Sequence[Fraction], degree: int) -> list[Fraction]:
    """Of 1, x, x², …, from the normal equations. x must have more than `degree` distinct values."""
    powers = [[value**k for value in x] for k in range(degree + 1)]
    equations = [[*(dot(row, other) for other in powers), -dot(row, y)] for row in powers]
    ((*solution, unit),) = null_space(map(whole_multiple, equations), degree + 2)
    found = [Fraction(value, unit) for value in solution]
    residuals = [dot(found, at) - value for *at, value in zip(*powers, y, strict=True)]
    confirm(not any(dot(row, residuals) for row in powers), "the fit")
    return found
