"""Least-squares polynomials.

They are fitted in a basis that is orthonormal on the data (Arnoldi's process), since powers of x
are nearly parallel for x such as 2000 … 2010. The fits of all lower degrees come with it.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core._arrays import Floats
from statlearn_core._checks import InputError, as_cells, as_exact_points, as_whole
from statlearn_core._precise_fit import PreciseFit
from statlearn_core.exact import ExactPoints, decimal_value
from statlearn_core.progress import report

__all__ = ["fit_polynomial"]

_SMALLEST_NEW_DIRECTION = 1e-13
_SHAKE = 2e-15  # about ten times what rounding does to a float
_TRUSTED_CHANGE = 1e-10
_TINY = 1e-300


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    centre: float
    spread: float
    recurrence: Floats = field(repr=False)  # row k makes basis polynomial k + 1 from those before
    weights: Floats = field(repr=False)
    pinned: dict[float, Floats] = field(repr=False)  # the basis at each x that the fit clings to

    @property
    def degree(self) -> int:
        return len(self.weights) - 1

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
        for place, values in self.pinned.items():
            rows[:, x == place] = values[:, None]
        return rows

    def by_degree(self, x: Floats) -> Floats:
        """At [k, i]: the best polynomial of degree k, at x[i]."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.cumsum(self.weights[:, None] * self.basis(x), axis=0)


class CheckedFit:
    """Floats answer where shaking the data's last digits changes little; more digits elsewhere."""

    def __init__(self, x: ExactPoints, y: ExactPoints, degree: int) -> None:
        self.degree, self._x, self._y = degree, x, y
        self._quick = fit_up_to(x.floats[:, 0], y.floats[:, 0], degree)
        # No error is small beside a value of 0, so one this small is always allowed.
        self._negligible = min(1e-13 * float(y.sizes[0]), 1e-10) + _TINY

    def predict(self, x: ArrayLike) -> Floats:
        """The polynomial's values, in the shape of x."""
        cells, _ = as_cells(x, "x", "numbers")
        at = _as_series(cells.ravel(), "x")
        fitted = self._quick.by_degree(at.floats[:, 0])[-1]
        with np.errstate(invalid="ignore", over="ignore"):
            nearby = _shake(at.floats[:, 0], self._x.sizes[0], seed=0)
            change = np.abs(self._shaken.by_degree(nearby)[-1] - fitted)
        sure = change < _TRUSTED_CHANGE * np.abs(fitted) + self._negligible
        sure &= self._quick.degree == self._shaken.degree == self.degree
        if not sure.all():
            doubtful = at.subset(np.flatnonzero(~sure))
            fitted[~sure] = self._precise.values(_fractions(doubtful), self._negligible)
        values: Floats = fitted.reshape(cells.shape)
        return values

    @cached_property
    def _shaken(self) -> PolynomialFit:
        x = _shake(self._x.floats[:, 0], self._x.sizes[0], seed=1)
        return fit_up_to(x, _shake(self._y.floats[:, 0], self._y.sizes[0], seed=2), self.degree)

    @cached_property
    def _precise(self) -> PreciseFit:
        return PreciseFit(_fractions(self._x), _fractions(self._y), self.degree)


def _shake(values: Floats, size: float, seed: int) -> Floats:
    """By a share of the data's size, since a smaller change would itself be rounded away."""
    rng = np.random.default_rng(seed)
    shares = rng.choice([-_SHAKE, _SHAKE], len(values)) * rng.uniform(0.5, 1, len(values))
    shaken: Floats = values + shares * np.maximum(np.abs(values), max(size, _TINY))
    return shaken


def _fractions(series: ExactPoints) -> list[Fraction]:
    return [decimal_value(value) for value in series.values[:, 0].tolist()]


def fit_polynomial(x: ArrayLike, y: ArrayLike, degree: int) -> CheckedFit:
    """The polynomial of this degree with the least squared error. x and y have shape (n,).

    >>> fit_polynomial([0, 1, 2], [1, 2, 5], 2).predict([3]).round(9).tolist()
    [10.0]
    """
    xs, ys, wanted = _as_series(x, "x"), _as_series(y, "y"), as_whole(degree, "degree")
    if len(xs) != len(ys):
        raise InputError(f"y must have as many values as x, {len(xs)}, got {len(ys)}")
    distinct = len(np.unique(xs.values))
    if distinct <= wanted:
        raise InputError(
            f"the fit is not determined: x must have {wanted + 1} distinct values "
            f"for degree {wanted}, got {distinct}"
        )
    return CheckedFit(xs, ys, wanted)


def fit_up_to(x: Floats, y: Floats, most: int) -> PolynomialFit:
    """Of the highest degree up to `most` that the points, at least one, determine."""
    places, firsts, repeats = np.unique(x, return_index=True, return_counts=True)
    most = min(most, len(places) - 1)
    centre, spread = float(x.min() + x.max()) / 2, float(np.ptp(x)) / 2 or 1.0
    scaled, size = (x - centre) / spread, len(x)
    basis, recurrence = np.ones((most + 1, size)), np.zeros((most, most + 1))
    for k in range(most):
        report()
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
    # Where one x decides the fit's value, as an outlier does, the fit can be so steep that the
    # recurrence loses every digit. Leverages sum to degree + 1, so there are few such places.
    leverage = np.einsum("ki,ki->i", basis, basis)[firsts] * repeats / size
    pinned = {float(x[at]): basis[:, at].copy() for at in firsts[leverage > 0.5]}
    return PolynomialFit(centre, spread, recurrence, basis @ y / size, pinned)


def _as_series(values: ArrayLike, name: str) -> ExactPoints:
    series, _ = as_cells(values, name, "numbers of shape (n,)")
    if series.ndim == 2 and series.shape[1] == 1:
        series = series[:, 0]
    if series.ndim != 1:
        raise InputError(f"{name} must be numbers of shape (n,), got shape {series.shape}")
    return as_exact_points(series[:, None], name)
