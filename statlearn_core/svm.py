"""The soft-margin support vector machine, by sequential minimal optimisation.

Each step moves the two multipliers that promise the most (Fan, Chen and Lin, 2005). It works on
the signed multipliers βᵢ = yᵢαᵢ, which sum to 0 and lie between 0 and yᵢC.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core.arrays import Floats, Ints, as_points, as_positive, frozen, require_both_labels
from statlearn_core.exact.points import as_examples
from statlearn_core.kernels import GramRows, Kernel, Linear, Rbf, require_kernel
from statlearn_core.progress import report

__all__ = ["fit"]

TOLERANCE = 1e-4  # on the optimality conditions, in units of the margin
MOST_STEPS = 200_000
_DEFAULT_KERNEL = Rbf(gamma=1.0)


@dataclass(frozen=True, eq=False)
class Machine:
    """A trained SVM (Cortes and Vapnik, 1995). `alpha` and `labels` have shape (n,).

    >>> fit([[0], [2]], [-1, 1], kernel=Linear()).alpha.tolist()
    [0.5, 0.5]
    """

    converged: bool
    steps: int
    violation: float  # how far the optimality conditions are from holding
    C: float
    kernel: Kernel
    alpha: Floats = field(repr=False)
    labels: Ints = field(repr=False)
    centres: Floats = field(repr=False)  # the support vectors, less `origin`
    origin: Floats = field(repr=False)
    offset: float = field(repr=False)

    @property
    def support(self) -> Ints:
        """The indices of the points with α > 0."""
        return np.flatnonzero(self.alpha)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Σ αⱼyⱼK(xⱼ, x) + b, of shape (m,), for the rows x of X, of shape (m, d)."""
        points = as_points(X, "X", len(self.origin)) - self.origin
        self.kernel.ceiling(points)
        signed = (self.alpha * self.labels)[self.support]
        return self.kernel.expansion(points, self.centres, signed) + self.offset


def fit(X: ArrayLike, y: ArrayLike, kernel: Kernel = _DEFAULT_KERNEL, C: float = 1.0) -> Machine:
    """Cortes and Vapnik's SVM for X of shape (n, d) and y of shape (n,), with both labels.

    `.converged` is False if 200,000 steps were too few, or floats too coarse for the data's scale.

    >>> machine = fit([[0, 0], [2, 0], [5, 1]], [-1, 1, 1], kernel=Linear(), C=10)
    >>> machine.support.tolist(), machine.decision_function([[3, 0]]).round(3).tolist()
    ([0, 1], [2.0])
    """
    points, labels = as_examples(X, y)
    require_both_labels(labels)
    require_kernel(kernel)
    return solve(points.floats, labels, kernel, as_positive(C, "C"))


def solve(
    points: Floats,
    labels: Ints,
    kernel: Kernel,
    C: float,
    last: Machine | None = None,
    most_steps: int = MOST_STEPS,
) -> Machine:
    """Starts from the `last` solution if that had the same labels and kernel."""
    # The linear machine is the same wherever the origin is, and centred data keep their digits.
    origin = points.mean(axis=0) if isinstance(kernel, Linear) else np.zeros(points.shape[1])
    points = points - origin
    ceiling = kernel.ceiling(points)
    beta = np.zeros(len(labels))
    if last and last.converged and last.kernel == kernel and np.array_equal(last.labels, labels):
        beta = labels * (last.alpha / last.C) * C
    low, high = np.minimum(labels * C, 0), np.maximum(labels * C, 0)
    steps, residuals = _optimise(kernel, points, labels, beta, low, high, most_steps)
    rise = residuals[beta < high].max(initial=-np.inf)
    fall = residuals[beta > low].min(initial=np.inf)
    free = (low < beta) & (beta < high)
    offset = residuals[free].mean() if free.any() else (rise + fall) / 2
    noise = np.finfo(float).eps * ceiling * np.abs(beta).sum()
    violation = float(max(rise - fall, noise))
    alpha = frozen(np.abs(beta))
    centres = points[alpha > 0]
    converged = bool(rise - fall <= TOLERANCE and noise <= 10 * TOLERANCE)
    return Machine(
        converged, steps, violation, C, kernel, alpha, labels, centres, origin, float(offset)
    )


def _optimise(
    kernel: Kernel, points: Floats, labels: Ints, beta: Floats, low: Floats, high: Floats, most: int
) -> tuple[int, Floats]:
    """Improve `beta` in place. Returns the steps taken, and y − Σ βⱼK(xⱼ, x) at every point."""
    rows, diagonal = GramRows(kernel, points), kernel.diagonal(points)
    flattest = max(np.abs(diagonal).max() * 1e-14, 1e-200)
    residuals = labels - kernel.expansion(points, points[beta != 0], beta[beta != 0])
    # Added to the residuals, these hide the multipliers that are at a limit.
    cannot_rise, cannot_fall = np.where(beta < high, 0, -np.inf), np.where(beta > low, 0, np.inf)
    for step in range(most):
        if step % 32 == 0:
            report()
        i = int((residuals + cannot_rise).argmax())
        gains = np.maximum(residuals[i] - (residuals + cannot_fall), 0)
        if gains.max() <= TOLERANCE:
            return step, residuals
        curvatures = np.maximum(diagonal - 2 * rows[i] + diagonal[i], flattest)
        j = int((gains * gains / curvatures).argmax())
        room_i, room_j = high[i] - beta[i], beta[j] - low[j]
        change = min(gains[j] / curvatures[j], room_i, room_j)
        beta[i] = high[i] if change >= room_i * (1 - 1e-12) else beta[i] + change
        beta[j] = low[j] if change >= room_j * (1 - 1e-12) else beta[j] - change
        residuals -= change * (rows[i] - rows[j])
        for k in (i, j):
            cannot_rise[k] = 0 if beta[k] < high[k] else -np.inf
            cannot_fall[k] = 0 if beta[k] > low[k] else np.inf
    return most, residuals
