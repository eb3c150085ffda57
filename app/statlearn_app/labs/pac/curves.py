"""ε against n for all the bounds that take the same kind of capacity."""

import math
from dataclasses import dataclass
from decimal import Decimal as D

import numpy as np

from statlearn_core.arrays import Floats
from statlearn_core.exact.inequalities import BOUNDS, TIGHT, Bound, digits_for, precision
from statlearn_core.progress import report

_SAMPLES = 70


@dataclass(frozen=True, eq=False)
class BoundCurve:
    bound: str
    points: Floats  # log₁₀ n and log₁₀ ε
    size: int | None  # the n at which it reaches the present ε


@dataclass(frozen=True)
class Comparison:
    curves: list[BoundCurve]
    span: tuple[float, float]  # of log₁₀ n


def log10(value: D | int) -> float:
    with precision(17):
        return float((+D(value)).log10()) if value else -math.inf


def compare(
    chosen: Bound, n: D, epsilon: D, ln_delta: D, capacity: D, n_is_given: bool
) -> Comparison:
    """Where the answer was vacuous, the curves are those of the nearest values that make sense."""
    rivals = [bound for bound in BOUNDS.values() if bound.uses_vc_dim == chosen.uses_vc_dim]
    if not chosen.uses_vc_dim:
        rivals.insert(1, TIGHT)
    ln_delta, capacity = min(ln_delta, D("-1e-9")), max(capacity, D(chosen.uses_vc_dim))
    with precision(digits_for()):
        sizes = [
            bound.sample_size(epsilon if epsilon < 1 else D("0.5"), ln_delta, capacity)
            for bound in rivals
        ]
    if n_is_given:  # solving back from a rounded ε could give one more
        sizes[rivals.index(chosen)] = min(sizes[rivals.index(chosen)], int(n))
    marks = [log10(n), *map(log10, sizes)]
    span = max(0, math.floor(min(marks) - 1)), math.ceil(max(marks) + 0.5)
    # Past both ends too, since the axes hold still while the user drags.
    exponents = np.linspace(max(0, span[0] - 3), span[1] + 3, _SAMPLES).tolist()
    curves = []
    with precision(20):
        grid = [D(10) ** D(repr(exponent)) for exponent in exponents]
        for bound, size in zip(rivals, sizes, strict=True):
            report()
            heights = [log10(bound.epsilon(at, ln_delta, capacity)) for at in grid]
            reached = size if epsilon < 1 else None
            curves.append(BoundCurve(bound.id, np.column_stack([exponents, heights]), reached))
    return Comparison(curves, span)
