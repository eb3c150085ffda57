"""Least-squares polynomials.

They are fitted in a basis that is orthonormal on the data (Arnoldi's process), since powers of x
are nearly parallel for x such as 2000 … 2010. The fits of all lower degrees come with it.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core._arrays import Floats
from statlearn_core._checks import InputError, as_floats, as_points, as_whole

__all__ = ["fit_polynomial"]

_SMALLEST_NEW_DIRECTION = 1e-13


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    centre: float
    spread: float
    recurrence: Floats = field(repr=False)  # row k makes basis polynomial k + 1 from those before
    weights: Floats = field(repr=False)

    @property
    def degree(self) -> int:
        return len(self.weights) - 1

    def predict(self, x: ArrayLike) -> Floats:
        """The polynomial's values, in the shape of x."""
        values = as_floats(x, "x", "numbers")
        fitted: Floats = self.by_degree(_as_series(values.ravel(), "x"))[-1]
        return fitted.reshape(values.shape)

    def coefficients(self, degree: int, origin: float = 0) -> Floats:
        """Of 1, (x − origin), (x − origin)², …, in the fit of that degree."""
        rows = np.eye(degree + 1)
        for k, step in enumerate(self.recurrence[:degree]):
            scaled = (np.roll(rows[k], 1) + (origin - self.centre) * rows[k]) / self.spread
            rows[k + 1] = (scaled - step[: k + 1] @ rows[: k + 1]) / step[k + 1]
        powers: Floats = self.weights[: degree + 1] @ rows
        return powers

    def basis(self, x: Floats) -> Floats:
        scaled, rows = (x - self.centre) / self.spread, np.ones((self.degree + 1, len(x)))
        with np.errstate(over="ignore", invalid="ignore"):
            for k, step in enumerate(self.recurrence[: self.degree]):
                rows[k + 1] = (scaled * rows[k] - step[: k + 1] @ rows[: k + 1]) / step[k + 1]
        return rows

    def by_degree(self, x: Floats) -> Floats:
        """At [k, i]: the best polynomial of degree k, at x[i]."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.cumsum(self.weights[:, None] * self.basis(x), axis=0)


def fit_polynomial(x: ArrayLike, y: ArrayLike, degree: int) -> PolynomialFit:
    """The polynomial of this degree with the least squared error. x and y have shape (n,).

    >>> fit_polynomial([0, 1, 2], [1, 2, 5], 2).predict([3]).round(9).tolist()
    [10.0]
    """
    xs, ys, wanted = _as_series(x, "x"), _as_series(y, "y"), as_whole(degree, "degree")
    if len(xs) != len(ys):
        raise InputError(f"y must have as many values as x, {len(xs)}, got {len(ys)}")
    distinct = len(np.unique(xs))
    fit = fit_up_to(xs, ys, wanted) if distinct > wanted else None
    if fit is None or fit.degree < wanted:
        got = distinct if fit is None else f"{distinct}, some too close to tell apart"
        raise InputError(
            f"the fit is not determined: x must have {wanted + 1} distinct values "
            f"for degree {wanted}, got {got}"
        )
    return fit


def fit_up_to(x: Floats, y: Floats, most: int) -> PolynomialFit:
    """Of the highest degree up to `most` that the points, at least one, determine."""
    most = min(most, len(np.unique(x)) - 1)
    centre, spread = float(x.min() + x.max()) / 2, float(np.ptp(x)) / 2 or 1.0
    scaled, size = (x - centre) / spread, len(x)
    basis, recurrence = np.ones((most + 1, size)), np.zeros((most, most + 1))
    for k in range(most):
        new = scaled * basis[k]
        for _ in range(2):  # the second round removes what rounding left
            overlap = basis[: k + 1] @ new / size
            new -= overlap @ basis[: k + 1]
            recurrence[k, : k + 1] += overlap
        recurrence[k, k + 1] = np.sqrt(new @ new / size)
        if recurrence[k, k + 1] < _SMALLEST_NEW_DIRECTION:
            basis = basis[: k + 1]
            break
        basis[k + 1] = new / recurrence[k, k + 1]
    return PolynomialFit(centre, spread, recurrence, basis @ y / size)


def _as_series(values: ArrayLike, name: str) -> Floats:
    series = as_floats(values, name, "numbers of shape (n,)")
    if series.ndim == 2 and series.shape[1] == 1:
        series = series[:, 0]
    if series.ndim != 1:
        raise InputError(f"{name} must be numbers of shape (n,), got shape {series.shape}")
    return as_points(series[:, None], name)[:, 0]
