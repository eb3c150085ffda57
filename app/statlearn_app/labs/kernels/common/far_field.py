"""Scores far from the points, where a kernel such as the RBF has faded and b would decide.

If b is 0, the faint terms decide. If b is only too small to tell from 0, nothing does.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from statlearn_app.labs.kernels.common.scoring import doubt_of
from statlearn_core.arrays import Floats
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Kernel, Rbf
from statlearn_core.learners.svm_dual.machine import NEAR_THE_OPTIMUM, Machine
from statlearn_core.progress import report

FAINTEST = 1e-250  # a smaller value of a kernel may have underflowed
_FADED = 1e-4  # of a kernel's value
_ERROR_IN_FLOATS, _ERROR_IN_DECIMALS = 1e-14, 1e-30  # of b, for each unit of Σα
_MOST_COMPARED = 100
_VALUES_AT_ONCE = 100_000


@dataclass(frozen=True, eq=False)
class FarField:
    """Σ weight·K(centre, x) + b, where b is within `doubt` of 0."""

    kernel: Kernel
    centres: Floats
    weights: Floats
    doubt: float = 0

    def for_drawing(self, score: Callable[[Floats], Floats]) -> Callable[[Floats], Floats]:
        """The score, with the right sign where the kernel has faded, or NaN if that is unknown."""

        def heights(xy: Floats) -> Floats:
            found, step = np.array(score(xy)), _VALUES_AT_ONCE // len(self.centres) + 1
            for start in range(0, len(xy), step):
                report()
                self._mend(xy[start : start + step], found[start : start + step])
            return found

        return heights

    def _mend(self, xy: Floats, heights: Floats) -> None:
        sizes = np.abs(self.weights)
        if isinstance(self.kernel, Rbf):
            # As shares of the largest, the kernel's values never underflow.
            powers = self.kernel.gamma * ((xy[:, None] - self.centres) ** 2).sum(axis=2)
            least = powers.min(axis=1)
            shares, largest = np.exp(-np.minimum(powers - least[:, None], 600)), np.exp(-least)
            top = _FADED / max(sizes.sum(), 1)
            far = largest < top
            heights[far] = shares[far] @ self.weights * top
            heights[largest * (shares @ sizes) < self.doubt] = np.nan
        else:
            values = self.kernel.matrix(xy, self.centres)
            total = np.abs(values) @ sizes
            far = total < _FADED
            heights[far] = values[far] @ self.weights
            heights[total < max(self.doubt, FAINTEST)] = np.nan


def far_field(machine: Machine) -> FarField | None:
    """None if b has a sure sign, or if the kernel is a polynomial, which never fades."""
    kernel, optimum, b = machine.kernel, machine.optimum, abs(machine.b)
    if b > doubt_of(machine) or kernel.in_integers(1) or not len(machine.centres):
        return None
    weights = (machine.alpha * machine.labels)[machine.support]
    if optimum is None:
        doubt = NEAR_THE_OPTIMUM
    elif isinstance(kernel, Rbf) and _is_symmetric(machine):
        doubt = 0.0
    else:
        error = _ERROR_IN_FLOATS if optimum.in_floats else _ERROR_IN_DECIMALS
        doubt = 10 * b + error * float(machine.alpha.sum())
    return FarField(kernel, machine.centres, weights, doubt)


def _is_symmetric(machine: Machine) -> bool:
    """Whether the distances between the support vectors prove that b is 0.

    They are sorted into kinds, until those of a kind see the same kinds at the same distances.
    The best α without a b are then equal within a kind. If each kind has as many of one label as
    of the other, those α meet Σ αy = 0, and so need no b.
    """
    if len(machine.centres) > _MOST_COMPARED:
        return False
    rows, labels = ExactPoints(machine.centres).rows, machine.labels[machine.support].tolist()
    links = [
        [
            (sum((p - q) ** 2 for p, q in zip(one, other, strict=True)), y * z)
            for other, z in zip(rows, labels, strict=True)
        ]
        for one, y in zip(rows, labels, strict=True)
    ]
    kinds = [0] * len(rows)
    while True:
        seen: dict[object, int] = {}
        views = (tuple(sorted(zip(row, kinds, strict=True))) for row in links)
        finer = [seen.setdefault(view, len(seen)) for view in views]
        if np.bincount(finer, labels).any():
            return False
        if finer == kinds:
            return True
        kinds = finer
