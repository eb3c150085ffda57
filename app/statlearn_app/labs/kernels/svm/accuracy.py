"""How far the numbers of an SVM may be off, which limits the digits that are shown on request."""

import math

import numpy as np

from statlearn_app.text import digits
from statlearn_core.learners.svm_dual.machine import Machine

_ROUNDING = 2.0**-52
_MOST_FREE = 300


def multiplier_error(machine: Machine) -> float:
    """Of each α and of b. It is only worked out while more digits are asked for.

    The free α and b solve a linear system, so they are off by at most what is left of its
    equations, divided by the least singular value of its matrix.
    """
    optimum = machine.optimum
    if optimum and not optimum.in_floats:
        return 0
    is_free = machine.alpha[machine.support] < machine.C
    if not (optimum and digits.present().decimals) or is_free.sum() > _MOST_FREE:
        return math.inf
    if not is_free.any():
        return _rounding(machine)
    free, labels = machine.centres[is_free], machine.labels[machine.support][is_free]
    system = np.pad(machine.kernel.matrix(free, free), (0, 1), constant_values=1)
    system[-1, -1] = 0
    left = np.linalg.norm(machine.decision_function(free) - labels) + _rounding(machine)
    least = float(np.abs(np.linalg.eigvalsh(system)).min())
    return float(left) / least if least else math.inf


def weight_error(machine: Machine) -> float:
    """Of each entry of w, and of ‖w‖."""
    length = math.sqrt(machine.kernel.ceiling(machine.centres))
    return multiplier_error(machine) * length * math.sqrt(len(machine.centres))


def score_error(machine: Machine) -> float:
    """Of a score among the support vectors."""
    length = math.sqrt(machine.kernel.ceiling(machine.centres))
    return weight_error(machine) * length + multiplier_error(machine) + _rounding(machine)


def _rounding(machine: Machine) -> float:
    """Of a score that is summed in floats, from coordinates that are floats too."""
    centres = machine.centres
    offset = float(np.abs(centres).max() / (np.ptp(centres, axis=0).max() or 1))
    terms = float(machine.alpha.sum()) * machine.kernel.ceiling(centres) + abs(machine.b)
    return _ROUNDING * terms * max(offset, 1)
