"""Argument checks. Every message says what was expected and what came."""

import math
import reprlib
from collections.abc import Collection
from decimal import Decimal
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core._arrays import Floats, Ints, frozen
from statlearn_core._cells import cells_of, nearest_floats
from statlearn_core.exact import Coordinates, ExactPoints, decimal_value

# Squares and sums of squares must stay finite.
_LARGEST_COORDINATE = 1e100


class InputError(ValueError):
    """An argument or a file that cannot be used, with the reason."""


def as_cells(values: ArrayLike, name: str, expected: str) -> tuple[Coordinates, Floats]:
    """The numbers with nothing rounded, and the floats nearest to them."""
    try:
        cells = cells_of(values)
        return cells, nearest_floats(cells)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be {expected}, got {reprlib.repr(values)}") from None


def as_points(values: ArrayLike, name: str = "points", dimension: int | None = None) -> Floats:
    """A read-only copy of shape (n, d)."""
    return _as_rows(values, name, dimension)[1]


def as_exact_points(
    values: ArrayLike, name: str = "points", dimension: int | None = None
) -> ExactPoints:
    cells, floats = _as_rows(values, name, dimension)
    if cells.dtype != object:
        return ExactPoints(floats)
    try:
        exact = [decimal_value(cell) for cell in cells.flat]
    except OverflowError as error:
        raise InputError(f"{name} must be {error}") from None
    if all(value == decimal_value(near) for value, near in zip(exact, floats.flat, strict=True)):
        return ExactPoints(floats)
    return ExactPoints(floats, np.array(exact, dtype=object).reshape(floats.shape))


def _as_rows(values: ArrayLike, name: str, dimension: int | None) -> tuple[Coordinates, Floats]:
    expected = f"numbers of shape (n, {dimension or 'd'})"
    cells, points = as_cells(values, name, expected)
    if points.shape == (0,):
        points = points.reshape(0, dimension or 2)
    if points.ndim != 2 or points.shape[1] == 0 or dimension not in (None, points.shape[1]):
        raise InputError(f"{name} must be {expected}, got shape {points.shape}")
    usable = np.abs(points) <= _LARGEST_COORDINATE
    if not usable.all():
        row, column = np.argwhere(~usable)[0]
        raise InputError(
            f"{name} must be finite and at most {_LARGEST_COORDINATE:g} in size, "
            f"got {points[row, column]} in row {row}"
        )
    return cells, frozen(points)


def as_labels(values: ArrayLike, count: int, name: str = "labels") -> Ints:
    _, labels = as_cells(values, name, "+1 or -1")
    if labels.shape != (count,):
        raise InputError(f"{name} must have shape ({count},), one a point, got {labels.shape}")
    wrong = np.flatnonzero(np.abs(labels) != 1)
    if len(wrong):
        raise InputError(f"{name} must be +1 or -1, got {labels[wrong[0]]:g} at index {wrong[0]}")
    return frozen(labels.astype(np.int64))


def as_examples(X: ArrayLike, y: ArrayLike) -> tuple[ExactPoints, Ints]:
    points = as_exact_points(X, "X")
    if not len(points):
        raise InputError("X must hold at least one point, got none")
    return points, as_labels(y, len(points), "y")


def require_both_labels(labels: Ints) -> None:
    if labels.min() == labels.max():
        raise InputError(f"y must hold both +1 and -1, got only {labels[0]:+d}")


def as_number(value: object, name: str) -> float:
    try:
        if (
            not isinstance(value, bool)
            and isinstance(value, Real | Decimal)
            and math.isfinite(value)
        ):
            return float(value if isinstance(value, float) else decimal_value(value))
    except (OverflowError, ValueError):
        pass
    raise InputError(f"{name} must be a finite number, got {reprlib.repr(value)}")


def as_positive(value: object, name: str) -> float:
    number = as_number(value, name)
    if number <= 0:
        raise InputError(f"{name} must be above 0, got {value}")
    return number


def as_probability(value: object, name: str) -> float:
    number = as_number(value, name)
    if not 0 < number < 1:
        raise InputError(f"{name} must be above 0 and below 1, got {value}")
    return number


def as_whole(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    if isinstance(value, float | np.floating) and float(value).is_integer():
        value = int(value)
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        whole = int(value)
        if least <= whole and (most is None or whole <= most):
            return whole
    span = f"of at least {least}" if most is None else f"from {least} to {most}"
    raise InputError(f"{name} must be a whole number {span}, got {reprlib.repr(value)}")


def require_choice(value: object, name: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise InputError(f"{name} must be one of {listed}, got {reprlib.repr(value)}")
