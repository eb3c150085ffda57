"""Why the fit of one degree has a larger true error than that of the best degree."""

from typing import Literal

from statlearn_core.arrays import Floats
from statlearn_core.experiments.noisy_curves import NoisyCurve
from statlearn_core.learners.ridge import Ridge

Fault = Literal["none", "stiff", "noise", "sample", "penalty"]

CAUSES: dict[Fault, str] = {
    "none": "is as good as any",
    "stiff": "is too stiff: no curve of that degree does as well",
    "noise": "fits the noise",
    "sample": "could do as well, but these points mislead it",
    "penalty": "could do as well, but not with these points and this λ",
}


def faults(curve: NoisyCurve, x: Floats, true: Floats, ridge: Ridge) -> tuple[Fault, ...]:
    """The fault of each degree, given the true errors of the fits to points at x."""
    best, least = int(true.argmin()), true.min() * (1 + 1e-9)
    without_noise = curve.true_errors(ridge.fit(x, curve(x), len(true) - 1))

    def fault(degree: int) -> Fault:
        if true[degree] <= least:
            return "none"
        if curve.least_errors[degree] > least:
            return "stiff"
        if degree > best and without_noise[degree] <= least:
            return "noise"
        return "penalty" if ridge.strength else "sample"

    return tuple(map(fault, range(len(true))))
