"""Points whose coordinates are the decimals that they print as."""

import math
from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core.arrays import (
    BigInts,
    Coordinate,
    Coordinates,
    Floats,
    InputError,
    Ints,
    as_cells,
    as_labels,
    as_number,
    as_rows,
)
from statlearn_core.exact.decimals import (
    UNDERFLOW,
    Rational,
    Row,
    decimal_value,
    dot,
    rounding_slack,
    unit_floats,
    whole_multiple,
)
from statlearn_core.progress import paced

_FLOAT_DIGITS = Context(17)


class ExactPoints:
    """Points as floats and, on demand, as integers over one denominator, `scale`.

    Order and equality are read from `values`. They are the floats themselves, which are in the same
    order as their decimals, unless `fractions` gives coordinates that the floats only come near.
    """

    def __init__(self, floats: Floats, fractions: Coordinates | None = None) -> None:
        self.floats = floats
        self.values: Coordinates = floats if fractions is None else fractions
        self.sizes: Floats = np.abs(floats.T, order="C").max(axis=1, initial=0.0)
        self._known: dict[int, Row] = {}
        if fractions is None:
            self._places, self._short = _decimal_places(floats, float(self.sizes.max()))
            self.scale: int = 10**self._places
        else:
            self._short = False
            self.scale = math.lcm(*{value.denominator for value in fractions.flat})

    @classmethod
    def from_integers(cls, rows: Sequence[Row]) -> "ExactPoints":
        """In proportion to the rows. Their `values` are rounded."""
        largest = max(abs(value) for row in paced(rows) for value in row) or 1
        points = cls(np.array([[value / largest for value in row] for row in paced(rows)]))
        points.scale = largest
        points._known = dict(enumerate(rows))
        return points

    def __len__(self) -> int:
        return len(self.floats)

    @property
    def dimension(self) -> int:
        return int(self.floats.shape[1])

    @cached_property
    def columns(self) -> Floats:
        """One row a coordinate: numpy is slow along rows of two."""
        return self.floats.T.copy()

    def row(self, index: int) -> Row:
        row = self._known.get(index)
        if row is None:
            row = self._known[index] = tuple(self._whole(self.values[index].tolist()))
        return row

    def rows_at(self, indices: Sequence[int], signs: Ints | int = 1) -> BigInts:
        """Many at once, which is quicker. Not for points made `from_integers`."""
        values = self.values.take(indices, axis=0).T * signs
        whole = self._whole(values.T.ravel().tolist())
        return np.fromiter(whole, object, values.size).reshape(-1, self.dimension)

    def _whole(self, values: list[Coordinate]) -> Iterator[int]:
        if self._short:
            return map(round, map(float(self.scale).__mul__, values))
        if self.values is self.floats:
            printed = map(Decimal, map(repr, values))
            return map(int, map(_FLOAT_DIGITS.scaleb, printed, repeat(Decimal(self._places))))
        return (value.numerator * (self.scale // value.denominator) for value in values)

    def fractions(self, index: int) -> tuple[Fraction, ...]:
        return tuple(Fraction(value, self.scale) for value in self.row(index))

    @cached_property
    def rows(self) -> list[Row]:
        return [self.row(index) for index in paced(range(len(self)))]

    def integers(self, degree: int) -> BigInts:
        """All rows, in a type that holds sums of products of `degree` coordinate differences."""
        fits = 32 * (2 * self._largest) ** degree < 2**63
        return np.array(self.rows, dtype=np.int64 if fits else object).reshape(self.floats.shape)

    @cached_property
    def _largest(self) -> int:
        return max((abs(value) for row in self.rows for value in row), default=0)

    def subset(self, indices: Sequence[int] | Ints) -> "ExactPoints":
        among = np.asarray(indices, dtype=np.int64)
        fractions = None if self.values is self.floats else self.values[among]
        return ExactPoints(self.floats[among], fractions)

    def signs(self, w: Sequence[Rational], b: Rational = 0, tolerance: Rational = 0) -> Ints:
        """The sign of w·x + b at every point, which is 0 within the tolerance."""
        if tolerance:
            above, below = self.signs(w, b - tolerance) > 0, self.signs(w, b + tolerance) < 0
            return above.astype(np.int64) - below
        *normal, offset = whole = whole_multiple([*w, b])
        if not any(normal):
            return np.full(len(self), (offset > 0) - (offset < 0))
        weights = unit_floats(whole)
        scores = self.floats @ weights[:-1] + weights[-1]
        signs: Ints = np.sign(scores).astype(np.int64)
        slack = rounding_slack(np.append(self.sizes, 1.0), weights)
        for index in paced(np.flatnonzero(np.abs(scores) <= slack).tolist()):
            score = dot(normal, self.row(index)) + offset * self.scale
            signs[index] = (score > 0) - (score < 0)
        return signs

    def lowest(
        self, direction: Sequence[int], groups: list[Ints], labels: Ints, within: int = 0
    ) -> list[list[int]]:
        """For each group, its points at which y(direction·row) is least, or `within` of that."""
        weights = unit_floats(direction)
        everywhere, found = weights @ self.columns, []
        everywhere *= labels
        slack = 2 * rounding_slack(self.sizes, weights)
        if within:
            slack += within / (max(map(abs, direction)) * self.scale)
        for group in groups:
            scores = everywhere.take(group)
            close = group[scores <= scores[scores.argmin()] + slack].tolist()
            exact = [labels.item(at) * dot(direction, self.row(at)) for at in paced(close, 200)]
            most = min(exact) + within
            found.append([at for at, score in zip(close, exact, strict=True) if score <= most])
        return found

    @cached_property
    def farthest(self) -> int:
        """The first point with the largest ‖x‖."""
        close = np.arange(len(self))
        if self.sizes.max() > UNDERFLOW:  # the smallest floats have too few digits to choose by
            scaled = self.floats / self.sizes.max()
            lengths = np.einsum("ij,ij->i", scaled, scaled)
            close = close[lengths >= lengths.max() * (1 - 1e-9)]
        return max(paced(close.tolist()), key=lambda at: dot(row := self.row(at), row))

    @cached_property
    def radius_squared(self) -> Fraction:
        row = self.row(self.farthest)
        return Fraction(dot(row, row), self.scale**2)


def _decimal_places(floats: Floats, largest: float) -> tuple[int, bool]:
    """Enough places for every coordinate, and whether float rounding recovers their digits."""
    # Two decimals of at most 15 digits never share a float.
    for places in range(23):
        power = 10.0**places
        if largest * power >= 1e15:
            break
        if all((np.rint(part * power) / power == part).all() for part in (floats[:8], floats)):
            return places, True
    smallest = np.abs(floats[floats != 0]).min()
    return max(0, 17 - math.floor(math.log10(smallest))), False


def as_exact_points(
    values: ArrayLike, name: str = "points", dimension: int | None = None
) -> ExactPoints:
    cells, floats = as_rows(values, name, dimension)
    if cells.dtype != object:
        return ExactPoints(floats)
    try:
        exact = [decimal_value(cell) for cell in cells.flat]
    except OverflowError as error:
        raise InputError(f"{name} must be {error}") from None
    if all(value == decimal_value(near) for value, near in zip(exact, floats.flat, strict=True)):
        return ExactPoints(floats)
    return ExactPoints(floats, np.array(exact, dtype=object).reshape(floats.shape))


def as_examples(X: ArrayLike, y: ArrayLike) -> tuple[ExactPoints, Ints]:
    points = as_exact_points(X, "X")
    if not len(points):
        raise InputError("X must hold at least one point, got none")
    return points, as_labels(y, len(points), "y")


def as_hyperplane(
    w: ArrayLike | None, b: float, points: ExactPoints, suffix: str
) -> tuple[tuple[Fraction, ...], Fraction]:
    """An error calls them w and b, followed by the suffix."""
    cells, _ = as_cells([0] * points.dimension if w is None else w, f"w{suffix}", "numbers")
    if cells.shape != (points.dimension,):
        raise InputError(f"w{suffix} must have shape ({points.dimension},), got {cells.shape}")
    as_number(b, f"b{suffix}")
    exact = as_exact_points(cells[None], f"w{suffix}").fractions(0)
    return exact, as_exact_points([[b]], f"b{suffix}").fractions(0)[0]
