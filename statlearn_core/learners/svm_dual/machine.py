"""A trained SVM: its numbers, its scores, and the check that they are optimal."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core.arrays import Coordinates, Floats, Ints, as_points
from statlearn_core.exact.decimals import rounding_share
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Features, Kernel, Linear
from statlearn_core.learners.feature_space import Separator
from statlearn_core.learners.svm_dual import certificate
from statlearn_core.learners.svm_dual.optimum import Optimum
from statlearn_core.learners.svm_dual.scores import precise_scores
from statlearn_core.spectrum import refuse_strings

# How well the optimality conditions must hold, in units of the margin.
_AT_THE_OPTIMUM, NEAR_THE_OPTIMUM = 1e-5, 2e-4


@dataclass(frozen=True, eq=False, kw_only=True)
class Machine:
    """A trained SVM (Cortes and Vapnik, 1995): f(x) = Σ αⱼyⱼK(xⱼ, x) + b.

    `alpha` and `labels` have shape (n,). For the linear kernel, `w` = Σ αⱼyⱼxⱼ has shape (d,).
    For k typed features, `w` = Σ αⱼyⱼφ(xⱼ) has shape (k,), and for other kernels it is None. All
    are in the coordinates of the points that were given, and are scaled so that y·f(x) = 1 on the
    margin.
    """

    converged: bool = False  # only `checked` sets it
    steps: int
    C: float
    kernel: Kernel
    b: float
    w: Floats | None
    alpha: Floats = field(repr=False)
    labels: Ints = field(repr=False)
    centres: Floats = field(repr=False)  # the support vectors
    lowered: Kernel = field(repr=False)  # for scores in floats: see `Kernel.less_constant`
    optimum: Optimum | None = field(default=None, repr=False)  # in more digits than floats hold
    delicate: ExactPoints | None = field(default=None, repr=False)  # if scores need those digits

    @property
    def support(self) -> Ints:
        """The indices of the points with α > 0."""
        return np.flatnonzero(self.alpha)

    @property
    def _normal(self) -> Floats | None:
        """w, if it lies among the points themselves."""
        return self.w if isinstance(self.kernel, Linear) else None

    def decision_function(self, X: ArrayLike) -> Floats:
        """Σ αⱼyⱼK(xⱼ, x) + b, of shape (m,), for the rows x of X, of shape (m, d)."""
        refuse_strings(X, "X")
        points = as_points(X, "X", self.centres.shape[1])
        return self._scores(points, points)

    def separator(self, points: ExactPoints) -> Separator:
        """Its hyperplane among typed features, given the points that it was trained on."""
        assert isinstance(self.kernel, Features)
        if optimum := self.optimum:
            beta, b, exact = optimum.beta, optimum.b, optimum.exact
        else:
            signed = self.alpha * self.labels
            beta = {at: Fraction(signed[at]) for at in self.support.tolist()}
            b, exact = Fraction(self.b), False
        return Separator.summed(self.kernel, points, beta, b, exact).without_noise(points, beta)

    def checked(self, points: ExactPoints) -> "Machine":
        """The same machine, `converged` if it meets the optimality conditions on its points."""
        alpha, labels, C, X = self.alpha, self.labels, self.C, points.floats
        tolerance = _AT_THE_OPTIMUM if self.optimum else NEAR_THE_OPTIMUM
        holds = (
            certificate.is_feasible(alpha, labels, C)
            and (
                self._normal is None or certificate.is_sum_of_points(self._normal, alpha, labels, X)
            )
            and certificate.meets_margins(
                labels * self._scores(X, points.values), alpha, C, tolerance
            )
        )
        # With so small a C, any α would leave the scores within the tolerance.
        if holds and (share := 100 * C * self.kernel.spread(X)) < 1:
            holds = self._is_in_order(points, tolerance * share)
        return replace(self, converged=holds)

    def _is_in_order(self, points: ExactPoints, tolerance: float) -> bool:
        X = points.floats
        size = (
            self.alpha.sum() * self.lowered.ceiling(X)
            if self._normal is None
            else abs(self._normal) @ points.sizes
        )
        rounding = 2 * rounding_share(len(self.centres)) * float(size)
        if rounding > tolerance and not self.optimum:  # it was found in floats, which cannot tell
            return False
        sums = self._sums(X)
        return certificate.is_in_order(sums, self.alpha, self.labels, self.C, tolerance + rounding)

    def _scores(self, points: Floats, unrounded: Coordinates) -> Floats:
        ceiling = self.kernel.ceiling(points)
        if self.optimum and self.delicate and len(points):
            return precise_scores(self.kernel, self.delicate, self.optimum, unrounded, ceiling)
        return self._sums(points) + self.b

    def _sums(self, points: Floats) -> Floats:
        """f(x) − b, in floats."""
        if self._normal is not None:
            return points @ self._normal
        signed = (self.alpha * self.labels)[self.support]
        return self.lowered.expansion(points, self.centres, signed)
