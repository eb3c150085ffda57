"""ε against n for a bound and its rivals."""

import math
from collections.abc import Callable
from decimal import Decimal as D

import numpy as np

from statlearn_app.labs.pac.bounds import rivals
from statlearn_app.labs.pac.solution import BoundCurve, Comparison, Quantities, Solution
from statlearn_core.exact.digits import digits_for, precision
from statlearn_core.progress import report
from statlearn_core.theory.bounds import BOUNDS
from statlearn_core.theory.bounds.base import Bound

_SAMPLES = 70


def log10(value: D | int) -> float:
    with precision(17):
        return float((+D(value)).log10()) if value else -math.inf


def compare(
    name: str, values: Quantities, n_is_given: bool, solve: Callable[[Bound], Solution]
) -> Comparison:
    """Where the answer was vacuous, the curves are those of the nearest values that make sense."""
    chosen, n, epsilon = BOUNDS[name], values.n, values.epsilon
    legends = rivals(name)
    ln_delta = min(values.ln_delta, D("-1e-9"))
    capacity = max(values.capacity, D(chosen.uses_vc_dim))
    with precision(digits_for()):
        target = epsilon if epsilon < 1 else D("0.5")
        sizes = {bound: bound.sample_size(target, ln_delta, capacity) for bound in legends}
    if n_is_given:  # solving back from a rounded ε could give one more
        sizes[chosen] = min(sizes[chosen], int(n))
    marks = [log10(n), *map(log10, sizes.values())]
    span = max(0, math.floor(min(marks) - 1)), math.ceil(max(marks) + 0.5)
    # Past both ends too, since the axes hold still while the user drags.
    exponents = np.linspace(max(0, span[0] - 3), span[1] + 3, _SAMPLES).tolist()
    curves = []
    with precision(20):
        grid = [D(10) ** D(repr(exponent)) for exponent in exponents]
        for bound, size in sizes.items():
            report()
            heights = [log10(bound.epsilon(at, ln_delta, capacity)) for at in grid]
            points, reached = np.column_stack([exponents, heights]), size if epsilon < 1 else None
            curves.append(
                BoundCurve(legends[bound], bound is chosen, points, solve(bound), reached)
            )
    return Comparison(curves, span)
