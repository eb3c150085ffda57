"""Known sources of regression data, against which a fit's true error can be computed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from statlearn_core.arrays import Floats
from statlearn_core.draws import Draws
from statlearn_core.learners.polynomials import PolynomialFit


@cache
def _quadrature() -> tuple[Floats, Floats]:
    """Gauss–Legendre on [0, 1], which is exact for polynomials up to degree 127."""
    nodes, weights = np.polynomial.legendre.leggauss(64)
    return (nodes + 1) / 2, weights / 2


@dataclass(frozen=True)
class NoisyCurve:
    """x is uniform from `low` to `high`, and y is the curve plus Gaussian noise."""

    shape: Callable[[Floats], Floats]  # on [0, 1]
    noise: float
    low: float = 0
    high: float = 1

    def __call__(self, x: Floats) -> Floats:
        return self.shape((x - self.low) / (self.high - self.low))

    def sample(self, rng: Draws, count: int) -> Floats:
        x = np.sort(rng.uniform(self.low, self.high, count)).round(3)
        return np.column_stack([x, (self(x) + rng.normal(self.noise, count)).round(3)])

    def quadrature(self) -> tuple[Floats, Floats]:
        """Places and their weights, for a mean over x."""
        nodes, weights = _quadrature()
        return self.low + nodes * (self.high - self.low), weights

    @cached_property
    def least_errors(self) -> Floats:
        """At [k]: the true error of the polynomial of degree k that is nearest to the curve."""
        nodes, weights = _quadrature()
        orders = np.arange(len(nodes))
        legendre = np.polynomial.legendre.legvander(2 * nodes - 1, orders[-1])
        energies = (self.shape(nodes) * weights @ legendre) ** 2 * (2 * orders + 1)
        errors: Floats = energies.sum() - energies.cumsum() + self.noise**2
        return errors

    def true_errors(self, fit: PolynomialFit) -> Floats:
        """The expected squared error on a new point, of the fit of each degree."""
        x, weights = self.quadrature()
        with np.errstate(over="ignore", invalid="ignore"):
            errors: Floats = (fit.by_degree(x) - self(x)) ** 2 @ weights + self.noise**2
        return errors
