"""A Gram matrix in floats, in decimals of any length or in fractions, and what using it costs."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.exact.nearest_point import Numbers
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Kernel, Linear
from statlearn_core.progress import report

Indices = Ints | Sequence[int]

_BETWEEN_REPORTS = 5000


class OutOfWork(Exception):
    pass


class Work:
    """Counted, not timed, so that every computer gives one answer. A unit is about 1 µs."""

    def __init__(self, allowed: float) -> None:
        self.left = allowed

    def spend(self, amount: float) -> None:
        report()
        self.left -= amount
        if self.left < 0:
            raise OutOfWork

    def slices(self, count: int, each: float) -> Iterator[slice]:
        step = int(_BETWEEN_REPORTS / max(each, 1e-3)) + 1
        for start in range(0, count, step):
            self.spend(each * min(step, count - start))
            yield slice(start, start + step)


def context(digits: int) -> Context:
    return Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX)


def as_decimal(value: Any) -> Decimal:
    """Rounded to the digits of the present context."""
    exact = decimal_value(value)
    return Decimal(exact.numerator) / exact.denominator


def origin_for(kernel: Kernel, points: Floats) -> Floats:
    """The linear machine is the same wherever the origin is, and centred data keep their digits."""
    return points.mean(axis=0) if isinstance(kernel, Linear) else np.zeros(points.shape[1])


def float_error(kernel: Kernel, points: Floats) -> float:
    """How far rounding can move a score, for each unit of Σα."""
    centred = points - origin_for(kernel, points)
    # Centring does not bring back the digits that a float never held.
    size = math.sqrt(kernel.ceiling(centred)) * math.sqrt(kernel.ceiling(points))
    return float(np.finfo(float).eps) * size


def tolerance_share(kernel: Kernel, points: Floats, C: float) -> float:
    """Below 1 where C is so small that any α would leave the scores within a usual tolerance."""
    reach = C * kernel.spread(points)  # of one multiplier
    return 100 * reach if 0 < reach < 0.01 else 1.0


class Arithmetic(ABC):
    dtype: type = object
    error: Any = 0  # of a kernel value
    negligible: Any = 0  # a share of a number that may be rounding alone
    grain: Any = 0  # what rounding may do to a residual, which is near ±1 however small the α are
    tolerance: Any = 0  # on the optimality conditions, in units of the margin
    cost: float  # of a product and a sum
    kernel_cost: float

    def __init__(self, kernel: Kernel, points: ExactPoints, work: Work) -> None:
        self.kernel, self.points, self.work = kernel, points, work
        self.origin = np.zeros(points.dimension)  # from which it measures the points
        self._columns: dict[int, tuple[Numbers, Numbers]] = {}

    @abstractmethod
    def number(self, value: Any) -> Any: ...

    @abstractmethod
    def _values(self, rows: Ints, column: int) -> Numbers: ...

    def numbers(self, values: Numbers) -> Numbers:
        """Infinite limits stay floats, with which every kind of number can be compared."""
        known = {v: v if abs(v) == math.inf else self.number(v) for v in set(values.tolist())}
        return np.array([known[value] for value in values.tolist()], dtype=self.dtype)

    def gram(self, rows: Indices, columns: Indices) -> Numbers:
        among, size = np.asarray(rows), len(self.points)
        block = np.empty((len(among), len(columns)), dtype=object)
        for at, column in enumerate(map(int, columns)):
            if column not in self._columns:
                self._columns[column] = np.empty(size, dtype=object), np.zeros(size, dtype=bool)
            values, known = self._columns[column]
            missing = among[~known[among]]
            for part in self.work.slices(len(missing), self.kernel_cost):
                values[missing[part]] = self._values(missing[part], column)
            known[missing] = True
            block[:, at] = values[among]
        return block

    def expansion(self, rows: Ints, columns: Indices, weights: Numbers) -> Numbers:
        sums: Numbers = np.zeros(len(rows), dtype=self.dtype)
        each = len(rows) * self.cost
        for part in self.work.slices(len(columns), each):
            sums += self.gram(rows, columns[part]) @ weights[part]
        return sums


class InFloats(Arithmetic):
    dtype = float
    negligible, grain, cost, kernel_cost = 1e-10, 1e-14, 0.004, 0.02

    def __init__(self, kernel: Kernel, points: ExactPoints, work: Work, share: float) -> None:
        super().__init__(kernel, points, work)
        self.tolerance = 1e-7 * share
        self.origin = origin_for(kernel, points.floats)
        self._centred = points.floats - self.origin
        self._lowered = kernel.less_constant(points.floats)
        self.error = float_error(self._lowered, points.floats)

    def number(self, value: Any) -> float:
        return float(value)

    def numbers(self, values: Numbers) -> Numbers:
        return values.astype(float)

    def gram(self, rows: Indices, columns: Indices) -> Numbers:
        return self._lowered.matrix(self._centred.take(rows, 0), self._centred.take(columns, 0))

    def expansion(self, rows: Ints, columns: Indices, weights: Numbers) -> Numbers:
        self.work.spend(len(rows) * len(columns) * self.kernel_cost)
        places, centres = self._centred.take(rows, 0), self._centred.take(columns, 0)
        return self._lowered.expansion(places, np.asfortranarray(centres), weights)

    def _values(self, rows: Ints, column: int) -> Numbers:
        return self.gram(rows, [column])[:, 0]


class InDecimals(Arithmetic):
    """To be made and used within `context(digits)`."""

    def __init__(
        self, kernel: Kernel, points: ExactPoints, work: Work, digits: int, share: float
    ) -> None:
        super().__init__(kernel, points, work)
        work.spend(points.floats.size)
        whole = [[Decimal(value) for value in row] for row in points.rows]
        self._decimals: Numbers = np.array(whole, dtype=object) / Decimal(points.scale)
        longest = self._decimals[[(self._decimals * self._decimals).sum(axis=1).argmax()]]
        own = kernel.in_decimals(longest, longest)[0, 0]  # for where the float underflows
        self.error = max(own, Decimal(kernel.ceiling(points.floats))).scaleb(3 - digits)
        self.digits = digits
        self.negligible, self.grain = (Decimal(1).scaleb(e) for e in (-digits * 2 // 3, 3 - digits))
        self.tolerance = Decimal(share).scaleb(-14)
        self.cost = 0.3 + (digits / 150) ** 2
        rational = kernel.in_integers(1) is not None
        self.kernel_cost = self.cost * points.dimension * (3 if rational else digits)

    def number(self, value: Any) -> Decimal:
        return as_decimal(value)

    def expansion(self, rows: Ints, columns: Indices, weights: Numbers) -> Numbers:
        """By way of w where it is short, so that many support vectors cost no more than few."""
        rank = self.kernel.rank(self.points.dimension)
        if rank * (len(rows) + len(columns)) >= len(rows) * len(columns):
            return super().expansion(rows, columns, weights)
        features, factors = self._monomials
        each, among = rank * self.cost, np.asarray(columns)
        parts = self.work.slices(len(among), each)
        w = factors * sum(weights[part] @ features[among[part]] for part in parts)
        return np.concatenate([features[rows[at]] @ w for at in self.work.slices(len(rows), each)])

    @cached_property
    def _monomials(self) -> tuple[Numbers, Numbers]:
        self.work.spend(len(self.points) * self.kernel.rank(self.points.dimension) * 4 * self.cost)
        return self.kernel.monomials(self._decimals)

    def _values(self, rows: Ints, column: int) -> Numbers:
        return self.kernel.in_decimals(self._decimals[rows], self._decimals[[column]])[:, 0]


class InFractions(Arithmetic):
    """For a rational kernel. `free` is about how many multipliers will be solved for at once."""

    def __init__(self, kernel: Kernel, points: ExactPoints, work: Work, free: int) -> None:
        super().__init__(kernel, points, work)
        whole = kernel.in_integers(points.scale)
        assert whole
        self._of_rows, self.unit = whole
        row = points.row(int(np.abs(points.floats).max(axis=1).argmax()))
        bits = max(self._of_rows(row, row), self.unit).bit_length()
        self.cost = 4 * (1 + (free * bits / 700) ** 1.6)
        self.kernel_cost = 3 + points.dimension / 10

    def number(self, value: Any) -> Fraction:
        return decimal_value(value)

    def whole(self, first: int, second: int) -> int:
        """K·unit."""
        return self._of_rows(self.points.row(first), self.points.row(second))

    def _values(self, rows: Ints, column: int) -> Numbers:
        return np.array([Fraction(self.whole(row, column), self.unit) for row in rows.tolist()])
