"""Kernels (Boser, Guyon and Vapnik, 1992), parametrised as in scikit-learn."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core.arrays import Floats, InputError, as_number, as_points, as_positive, as_whole
from statlearn_core.exact.decimals import Row, decimal_value, dot
from statlearn_core.exact.feature_text import read_feature_map
from statlearn_core.exact.nearest_point import Numbers
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.polynomials import Feature, whole_form
from statlearn_core.progress import paced, report
from statlearn_core.spectrum import Spectrum, refuse_strings

__all__ = ["Features", "Linear", "Polynomial", "Rbf", "Spectrum"]

_VALUES_AT_ONCE = 16_000  # so that they stay in the processor's cache
_LARGEST_VALUE = 1e150
_NEARLY_FLAT = 1e-4  # an RBF kernel that falls by less, across all the points
_LARGEST_EXPONENT = np.array(Decimal(5000))  # e⁻⁵⁰⁰⁰ is lost beside 1 in any digits we use

InIntegers = tuple[Callable[[Row, Row], int], int]


def _longest_squared(X: Floats) -> float:
    return float(np.einsum("ij,ij->i", X, X).max(initial=0.0))


class Kernel(ABC):
    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Floats:
        """K(x, z), of shape (n, m), for the rows of X, of shape (n, d), and Z, of shape (m, d)."""
        refuse_strings(X, "X")
        refuse_strings(Z, "Z")
        first = as_points(X, "X")
        second = as_points(Z, "Z", first.shape[1])
        self.ceiling(np.vstack([first, second]))
        return self.matrix(first, second)

    @abstractmethod
    def matrix(self, X: Floats, Z: Floats) -> Floats: ...

    @abstractmethod
    def diagonal(self, X: Floats) -> Floats: ...

    def ceiling(self, X: Floats) -> float:
        """At least |K| for any two of the points. Raises if that is too large to work with."""
        with np.errstate(over="ignore"):
            largest = self._largest(np.float64(self._radius_squared(X)))
        if not largest <= _LARGEST_VALUE:
            raise InputError(f"kernel values must be at most {_LARGEST_VALUE:g}, got {largest:g}")
        return float(largest)

    def _radius_squared(self, X: Floats) -> float:
        return _longest_squared(X)

    @abstractmethod
    def _largest(self, radius_squared: float) -> float: ...

    def spread(self, X: Floats) -> float:
        """About the squared radius of the points in the feature space.

        It is far below the ceiling where the kernel has nearly one value on all of them.
        """
        return self.ceiling(X)

    def less_constant(self, X: Floats) -> "Kernel":
        """The kernel, less a constant that would swamp its changes on these points in floats.

        An SVM is the same with either, since its αy sum to 0.
        """
        return self

    def in_integers(self, scale: int) -> InIntegers | None:
        """K·unit as a function of x·scale and z·scale, and that unit; None if K is irrational."""
        return None

    def farthest(self, points: ExactPoints) -> int:
        """A point with the largest K(x, x)."""
        return points.farthest

    @abstractmethod
    def in_decimals(self, X: Numbers, Z: Numbers) -> Numbers:
        """`matrix` for arrays of Decimals, to the digits of the present context."""

    def monomials(self, X: Numbers) -> tuple[Numbers, Numbers]:
        """φ(X) and c, where K(x, z) = Σ cₖφₖ(x)φₖ(z), in Decimals. Only if the rank is finite."""
        raise NotImplementedError

    def rank(self, dimension: int) -> float:
        """The most points of that dimension whose features can be affinely independent."""
        return math.inf

    @property
    def is_scalar_product(self) -> bool:
        """Of some features, but for a constant. Only then is there a margin to speak of."""
        return True

    def expansion(self, X: Floats, centres: Floats, coefficients: Floats) -> Floats:
        """Σⱼ coefficientⱼ K(centreⱼ, x) at every x."""
        step = _VALUES_AT_ONCE // max(len(centres), 1) + 1
        sums = np.empty((len(X), *coefficients.shape[1:]))
        for start in range(0, len(X), step):
            report()
            sums[start : start + step] = (
                self.matrix(X[start : start + step], centres) @ coefficients
            )
        return sums


@dataclass(frozen=True)
class Linear(Kernel):
    """K(x, z) = x·z.

    >>> Linear()([[1, 2]], [[3, 1]]).tolist()
    [[5.0]]
    """

    def matrix(self, X: Floats, Z: Floats) -> Floats:
        return X @ Z.T

    def diagonal(self, X: Floats) -> Floats:
        lengths: Floats = np.einsum("ij,ij->i", X, X)
        return lengths

    def _largest(self, radius_squared: float) -> float:
        return radius_squared

    def spread(self, X: Floats) -> float:
        return self.ceiling(X - X.mean(axis=0))

    def in_integers(self, scale: int) -> InIntegers:
        return dot, scale**2

    def in_decimals(self, X: Numbers, Z: Numbers) -> Numbers:
        return X @ Z.T

    def monomials(self, X: Numbers) -> tuple[Numbers, Numbers]:
        return X, np.ones(X.shape[1], dtype=object)

    def rank(self, dimension: int) -> float:
        return dimension + 1


@dataclass(frozen=True)
class Polynomial(Kernel):
    """K(x, z) = (gamma·x·z + coef0)^degree.

    >>> Polynomial(degree=2, gamma=1.0, coef0=1.0)([[1, 2]], [[3, 1]]).tolist()
    [[36.0]]
    """

    degree: int = 3
    gamma: float = 1.0
    coef0: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", as_whole(self.degree, "degree", least=1, most=100))
        object.__setattr__(self, "gamma", as_positive(self.gamma, "gamma"))
        object.__setattr__(self, "coef0", as_number(self.coef0, "coef0"))

    def matrix(self, X: Floats, Z: Floats) -> Floats:
        base = self.gamma * (X @ Z.T) + self.coef0
        power = base.copy()
        for _ in range(self.degree - 1):  # many times quicker than ** on negative numbers
            power *= base
        return power

    def diagonal(self, X: Floats) -> Floats:
        return (self.gamma * Linear().diagonal(X) + self.coef0) ** self.degree

    def _largest(self, radius_squared: float) -> float:
        return (self.gamma * radius_squared + abs(self.coef0)) ** self.degree

    def spread(self, X: Floats) -> float:
        base = self.gamma * _longest_squared(X) + abs(self.coef0)
        moved = self.degree**2 * self.gamma * _longest_squared(X - X.mean(axis=0))
        return self.ceiling(X) * (moved / base if moved < base else 1)

    def in_integers(self, scale: int) -> InIntegers:
        gamma, offset = decimal_value(self.gamma) / scale**2, decimal_value(self.coef0)
        slope, start = gamma.numerator * offset.denominator, offset.numerator * gamma.denominator
        unit = (gamma.denominator * offset.denominator) ** self.degree
        return lambda x, z: (slope * dot(x, z) + start) ** self.degree, unit

    def in_decimals(self, X: Numbers, Z: Numbers) -> Numbers:
        base: Numbers = X @ (Z.T * Decimal(repr(self.gamma))) + Decimal(repr(self.coef0))
        return base**self.degree

    def monomials(self, X: Numbers) -> tuple[Numbers, Numbers]:
        factors = [(Decimal(repr(self.gamma)), column) for column in X.T]
        if self.coef0:
            factors.append((Decimal(repr(self.coef0)), np.ones(len(X), dtype=object)))
        columns, weights = [], []
        for chosen in combinations_with_replacement(range(len(factors)), self.degree):
            report()
            orders = math.factorial(self.degree)
            column, weight = np.ones(len(X), dtype=object), Decimal(1)
            for at, power in Counter(chosen).items():
                orders //= math.factorial(power)
                weight *= factors[at][0] ** power
                column = column * factors[at][1] ** power
            columns.append(column)
            weights.append(orders * weight)
        return np.column_stack(columns), np.array(weights)

    def rank(self, dimension: int) -> float:
        if self.coef0:
            return math.comb(dimension + self.degree, dimension)
        return math.comb(dimension + self.degree - 1, self.degree) + 1

    @property
    def is_scalar_product(self) -> bool:
        return self.coef0 >= 0 or self.degree == 1


@dataclass(frozen=True)
class Rbf(Kernel):
    """K(x, z) = exp(−gamma·‖x − z‖²).

    >>> Rbf(gamma=0.5)([[0, 0]], [[0, 0], [1, 1]]).round(3).tolist()
    [[1.0, 0.368]]
    """

    gamma: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", as_positive(self.gamma, "gamma"))

    def matrix(self, X: Floats, Z: Floats) -> Floats:
        exponents = self._exponents(X, Z)
        np.exp(exponents, out=exponents)
        return exponents

    def _exponents(self, X: Floats, Z: Floats) -> Floats:
        # From differences, since ‖x‖² − 2x·z + ‖z‖² loses its digits far from the origin.
        squares = X[:, :1] - Z[:, 0]
        squares *= squares
        for axis in range(1, X.shape[1]):
            difference = X[:, axis, None] - Z[:, axis]
            difference *= difference
            squares += difference
        # Below e⁻⁶⁰⁰ come the subnormal floats, which are very slow.
        np.minimum(squares, 600 / self.gamma, out=squares)
        squares *= -self.gamma
        return squares

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))

    def _largest(self, radius_squared: float) -> float:
        return 1.0

    def spread(self, X: Floats) -> float:
        return min(2 * self.gamma * _longest_squared(X - X.mean(axis=0)), 1.0)

    def less_constant(self, X: Floats) -> Kernel:
        fall = 2 * self.spread(X)
        return _LoweredRbf(self.gamma, fall) if 0 < fall < _NEARLY_FLAT else self

    def in_decimals(self, X: Numbers, Z: Numbers) -> Numbers:
        # A factor an axis: the points of a grid share their coordinates, and exp is slow.
        values, gamma = np.ones((len(X), len(Z)), dtype=object), Decimal(repr(self.gamma))
        for axis in range(X.shape[1]):
            places: dict[Decimal, int] = {}
            where = [places.setdefault(x, len(places)) for x in X[:, axis]]
            differences = np.array(list(places))[:, None] - Z[:, axis]
            powers = np.minimum(gamma * differences * differences, _LARGEST_EXPONENT)
            values *= np.exp(-powers)[where]
        return values


@dataclass(frozen=True)
class _LoweredRbf(Rbf):
    """In floats, the RBF kernel lowered so that its peak is at `top`."""

    top: float = 1.0

    def matrix(self, X: Floats, Z: Floats) -> Floats:
        lowered: Floats = np.expm1(self._exponents(X, Z)) + self.top
        return lowered

    def diagonal(self, X: Floats) -> Floats:
        return np.full(len(X), self.top)

    def _largest(self, radius_squared: float) -> float:
        return self.top


@dataclass(frozen=True)
class Features(Kernel):
    """K(x, z) = φ(x)·φ(z), for a typed feature map φ (Cover, 1965). The text is never run as code.

    It lists up to 30 polynomials in x1 and x2, of degree at most 16, and each may have a square
    root as a factor. Points have shape (n, 2), or (n, 1) if the map is in x alone.

    >>> Features("x1^2, sqrt(2)*x1*x2, x2^2")([[1, 2]], [[3, 1]]).tolist()
    [[25.0]]
    >>> Features("x, x^2").mapped([[2], [-3]]).tolist()
    [[2.0, 4.0], [-3.0, 9.0]]
    """

    text: str = field(compare=False)
    features: tuple[Feature, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "features", read_feature_map(self.text))

    @property
    def under_roots(self) -> list[int]:
        return [each.under_root for each in self.features]

    @property
    def needs_the_plane(self) -> bool:
        return any(j for each in self.features for (_, j), _ in each.polynomial.terms)

    def mapped(self, X: ArrayLike) -> Floats:
        """φ(x), of shape (n, k) for k features, for the rows x of X."""
        points = as_points(X, "X")
        self.ceiling(points)
        return self._with_roots(self._values(points, float))

    def mapped_as_on_paper(self, points: ExactPoints) -> Floats:
        """So that 0.1² is 0.01, and mapped points that are in a row stay so."""
        values, unit = self.whole_values(points.scale)
        rows = [[value / unit for value in values(row)] for row in paced(points.rows, 500)]
        return self._with_roots(np.reshape(rows, (len(points), len(self.features))))

    def whole_values(self, scale: int) -> tuple[Callable[[Row], Row], int]:
        """The polynomials' values times a unit, as a function of an exact row, and that unit."""
        return whole_form([each.polynomial for each in self.features], scale)

    def _with_roots(self, values: Floats) -> Floats:
        scaled: Floats = values * np.sqrt(self.under_roots)
        return scaled

    def _values(self, X: Numbers, number: Callable[[Fraction], Any]) -> Numbers:
        """A column for each polynomial. The roots are left out, since in K they are squared."""
        if X.shape[1] > 2 or (X.shape[1] == 1 and self.needs_the_plane):
            allowed = "2 columns" if self.needs_the_plane else "1 or 2 columns"
            raise InputError(f"for these features X must have {allowed}, got {X.shape[1]}")
        values = np.full((len(self.features), len(X)), number(Fraction(0)), dtype=X.dtype)
        for row, each in zip(values, self.features, strict=True):
            for powers, coefficient in each.polynomial.terms:
                factors = (X[:, axis] for axis in (0, 1) for _ in range(powers[axis]))
                row += math.prod(factors, start=number(coefficient))
        return values.T

    def matrix(self, X: Floats, Z: Floats) -> Floats:
        values: Floats = self._values(X, float) @ (self._values(Z, float) * self.under_roots).T
        return values

    def diagonal(self, X: Floats) -> Floats:
        values: Floats = self._values(X, float) ** 2 @ self.under_roots
        return values

    def expansion(self, X: Floats, centres: Floats, coefficients: Floats) -> Floats:
        weighted = self._values(centres, float) * self.under_roots
        sums: Floats = self._values(X, float) @ (weighted.T @ coefficients)
        return sums

    def _radius_squared(self, X: Floats) -> float:
        """As if no terms cancelled, since rounding goes by their sizes."""
        with np.errstate(invalid="ignore"):  # ∞·0
            sizes = self._with_roots(self._values(np.abs(X), lambda a: abs(float(a))))
        return _longest_squared(np.where(np.isnan(sizes), np.inf, sizes))

    def _largest(self, radius_squared: float) -> float:
        return radius_squared

    def spread(self, X: Floats) -> float:
        return Linear().spread(self.mapped(X))

    def in_integers(self, scale: int) -> InIntegers:
        return _whole_products(self, scale)

    def farthest(self, points: ExactPoints) -> int:
        of_pair, _ = self.in_integers(points.scale)
        return max(paced(range(len(points)), 200), key=lambda at: of_pair(*[points.row(at)] * 2))

    def in_decimals(self, X: Numbers, Z: Numbers) -> Numbers:
        (first, squares), (second, _) = self.monomials(X), self.monomials(Z)
        values: Numbers = first @ (second * squares).T
        return values

    def monomials(self, X: Numbers) -> tuple[Numbers, Numbers]:
        values = self._values(X, lambda a: Decimal(a.numerator) / a.denominator)
        return values, np.array(self.under_roots, dtype=object)

    def rank(self, dimension: int) -> float:
        return len(self.features) + 1


@lru_cache(4)
def _whole_products(kernel: Features, scale: int) -> InIntegers:
    """Kept, since a learner asks again and again about the same few points."""
    whole, unit = kernel.whole_values(scale)
    values, squares = lru_cache(5000)(whole), kernel.under_roots

    def of_pair(x: Row, z: Row) -> int:
        return sum(map(math.prod, zip(squares, values(x), values(z), strict=True)))

    return of_pair, unit**2


@dataclass(frozen=True, eq=False)
class Tabulated(Kernel):
    """A Gram matrix of whole numbers. A point's one coordinate is the number of its row.

    So the learners run on anything that has a kernel, without ever seeing the things themselves.
    """

    gram: Floats

    @classmethod
    def of(cls, spectra: list[Counter[str]]) -> tuple["Tabulated", ExactPoints]:
        """And the strings as its points. Those with one spectrum are at one place."""
        first: dict[frozenset[tuple[str, int]], int] = {}
        rows = [first.setdefault(frozenset(one.items()), at) for at, one in enumerate(spectra)]
        return cls(Spectrum.matrix(spectra, spectra)), ExactPoints(np.array(rows, float)[:, None])

    def matrix(self, X: Floats, Z: Floats) -> Floats:
        values: Floats = self.gram[X.astype(int), Z.T.astype(int)]
        return values

    def diagonal(self, X: Floats) -> Floats:
        values: Floats = self.gram.diagonal()[X[:, 0].astype(int)]
        return values

    def _largest(self, radius_squared: float) -> float:
        return float(self.gram.diagonal().max())

    def in_integers(self, scale: int) -> InIntegers:
        return lambda x, z: int(self.gram[x[0], z[0]]), 1

    def farthest(self, points: ExactPoints) -> int:
        return int(self.diagonal(points.floats).argmax())

    def in_decimals(self, X: Numbers, Z: Numbers) -> Numbers:
        return np.array([[*map(Decimal, row)] for row in self.matrix(X, Z).tolist()], dtype=object)


def require_kernel(kernel: object) -> None:
    if not isinstance(kernel, Kernel):
        raise InputError(
            f"kernel must be kernels.Linear(), Polynomial(), Rbf(), Features() or Spectrum(), "
            f"got {kernel!r}"
        )


class GramRows(dict[int, Floats]):
    """Rows of a Gram matrix, computed when they are first needed."""

    _MOST_VALUES = 25_000_000

    def __init__(self, kernel: Kernel, X: Floats) -> None:
        self._kernel, self._points = kernel, np.asfortranarray(X)

    def __missing__(self, index: int) -> Floats:
        if len(self) * len(self._points) > self._MOST_VALUES:
            del self[next(iter(self))]
        row: Floats = self._kernel.matrix(self._points[index : index + 1], self._points)[0]
        self[index] = row
        return row
