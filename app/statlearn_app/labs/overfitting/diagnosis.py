"""Why the fit of one degree has a larger true error than that of the best degree."""

from functools import cache
from typing import Literal

import numpy as np
from numpy.polynomial import legendre

from statlearn_core.arrays import Floats
from statlearn_core.experiments.noisy_curves import NoisyCurve
from statlearn_core.learners.polynomials import fit_up_to

Fault = Literal["none", "stiff", "noise", "sample"]

CAUSES: dict[Fault, str] = {
    "none": "is as good as any",
    "stiff": "is too stiff: no curve of that degree does as well",
    "noise": "fits the noise",
    "sample": "could do as well, but these points mislead it",
}
_NODES = 64


@cache
def _least_possible(curve: NoisyCurve) -> Floats:
    """At [k]: the true error of the polynomial of degree k that is nearest to the source."""
    nodes, weights = legendre.leggauss(_NODES)
    orders = np.arange(_NODES)
    products = (curve.shape((nodes + 1) / 2) * weights / 2) @ legendre.legvander(nodes, _NODES - 1)
    energies = products**2 * (2 * orders + 1)
    errors: Floats = energies.sum() - energies.cumsum() + curve.noise**2
    return errors


def faults(curve: NoisyCurve, x: Floats, true: Floats) -> tuple[Fault, ...]:
    """For each degree, given the true errors of the fits to points at x."""
    best, least = int(true.argmin()), true.min() * (1 + 1e-9)
    without_noise = curve.true_errors(fit_up_to(x, curve(x), len(true) - 1))

    def fault(degree: int) -> Fault:
        if true[degree] <= least:
            return "none"
        if _least_possible(curve)[degree] > least:
            return "stiff"
        return "noise" if degree > best and without_noise[degree] <= least else "sample"

    return tuple(map(fault, range(len(true))))
