"""What a polynomial's errors are on average, if the x stay and the noise is drawn anew.

The fit is linear in the y, so the averages have closed forms and nothing is simulated.
"""

from dataclasses import dataclass

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.experiments.noisy_curves import NoisyCurve
from statlearn_core.learners.polynomials import PolynomialFit
from statlearn_core.learners.ridge import Ridge


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Each array has an entry for degree 0, 1, …, as far as the x determine."""

    average: PolynomialFit
    covariance: Floats  # of the fit's weights
    bias_squared: Floats
    variance: Floats
    noise: float
    training: Floats

    @property
    def true(self) -> Floats:
        return self.bias_squared + self.variance + self.noise

    def deviation(self, degree: int, x: Floats) -> Floats:
        """The standard deviation of the fit's value at each x."""
        kept = slice(degree + 1)
        basis = self.average.basis(x)[kept]
        variances = np.einsum("ji,jk,ki->i", basis, self.covariance[kept, kept], basis)
        deviations: Floats = np.sqrt(variances.clip(0))
        return deviations


def decompose(curve: NoisyCurve, x: Floats, most: int, ridge: Ridge) -> Decomposition:
    average, noise, size = ridge.fit(x, curve(x), most), curve.noise**2, len(x)
    overlaps = np.eye(average.degree + 1)  # without a penalty the basis is orthonormal on x
    if ridge.strength:
        overlaps = average.basis(x) @ average.basis(x).T / size
    covariance, (places, shares) = noise * overlaps / size, curve.quadrature()
    with np.errstate(over="ignore", invalid="ignore"):
        basis = average.basis(places)
        variance = _corner_sums(np.where(overlaps, covariance * (basis * shares @ basis.T), 0))
        bias = (average.by_degree(places) - curve(places)) ** 2 @ shares
    bias, variance = (np.where(np.isfinite(part), part, np.inf) for part in (bias, variance))
    bias[bias < 1e-20 * (variance + noise)] = 0  # what is left of an exact fit is rounding
    # The hat matrix H takes y to the fitted values. It leaves trace((I − H)²) of the n noises.
    left = size - 2 * overlaps.diagonal().cumsum() + _corner_sums(overlaps**2)
    training = ((average.by_degree(x) - curve(x)) ** 2).mean(axis=1) + noise * left / size
    training[training < 1e-12 * noise] = 0
    return Decomposition(average, covariance, bias, variance, noise, training)


def _corner_sums(terms: Floats) -> Floats:
    """At [k]: the sum of the first k + 1 rows and columns."""
    return terms.cumsum(axis=0).cumsum(axis=1).diagonal()


@dataclass(frozen=True, eq=False)
class LearningCurve:
    sizes: Ints
    training: Floats
    true: Floats
    limit: float  # of both


def learning_curve(curve: NoisyCurve, sizes: list[int], degree: int, ridge: Ridge) -> LearningCurve:
    """For x at the middles of n equal parts. Each size must determine the fit.

    Random x can fall so close together that the mean error is infinite, or set by rare samples.
    """
    spaced = (curve.low + (np.arange(n) + 0.5) / n * (curve.high - curve.low) for n in sizes)
    parts = [decompose(curve, x, degree, ridge) for x in spaced]
    training, true = np.array([(part.training[degree], part.true[degree]) for part in parts]).T
    return LearningCurve(np.array(sizes), training, true, curve.least_errors[degree])
