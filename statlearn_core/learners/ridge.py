"""Polynomials fitted with a ridge penalty (Hoerl and Kennard, 1970)."""

from dataclasses import dataclass

import numpy as np

from statlearn_core.arrays import Floats
from statlearn_core.learners.polynomials import PolynomialFit, fit_up_to
from statlearn_core.progress import report

WEAKEST = 1e-9  # a weaker penalty, other than none, would be lost in rounding


@dataclass(frozen=True)
class Ridge:
    """Minimises the sum of squared errors + strength·(w₁² + w₂² + …), for w₀ + w₁t + w₂t² + ….

    t runs from −1 at x = `low` to 1 at `high`, whichever points are fitted.
    """

    strength: float = 0
    low: float = -1
    high: float = 1

    def fit(self, x: Floats, y: Floats, most: int) -> PolynomialFit:
        """With a penalty, a single point determines every degree."""
        if not self.strength:
            return fit_up_to(x, y, most)
        report()
        centre, spread = (self.low + self.high) / 2, (self.high - self.low) / 2 or 1.0
        powers, size = np.vander((x - centre) / spread, most + 1, increasing=True), len(x)
        # The penalty is the squared error on one more row for each weight, whose y is 0.
        q, r = np.linalg.qr(np.vstack([powers, np.sqrt(self.strength) * np.eye(most + 1)[1:]]))
        weights = (y - y.mean()) @ q[:size] / r[0, 0]
        weights[0] = y.mean()
        # r gives each power of t in the basis, and multiplying by t moves on to the next power.
        recurrence = np.linalg.solve(r[:-1, :-1].T, r[:, 1:].T)
        return PolynomialFit(centre, spread, recurrence, weights, {})


NO_RIDGE = Ridge()
