"""Whether the perceptron can converge under a bias rule, and within how many updates."""

from dataclasses import dataclass
from fractions import Fraction

from statlearn_core.arrays import Ints
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Gap, Overlap, separate
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.conflicts import smallest_conflict


@dataclass(frozen=True)
class Guarantee:
    """Either a gap and its bound, or a witness, or neither: one label alone has no margin."""

    radius_squared: Fraction
    gap: Gap | None = None
    bound: Fraction | None = None
    witness: Witness | None = None


def guarantee(points: ExactPoints, labels: Ints, bias: str) -> Guarantee:
    r2 = points.radius_squared
    gap = separate(points, labels) if labels.min() != labels.max() else None
    if isinstance(gap, Overlap):
        return Guarantee(r2, witness=smallest_conflict(points, labels, gap))
    if bias == "none":
        gap = separate(points, labels, through_origin=True)
        if isinstance(gap, Overlap):
            return Guarantee(r2, witness=Witness("origin_in_hull", (gap.indices,)))
        return Guarantee(r2, gap, r2 / gap.gamma_squared)
    if gap is None:
        return Guarantee(r2)
    if bias == "radius":
        return Guarantee(r2, gap, 4 * r2 / gap.gamma_squared)
    unit_b_squared = gap.b**2 / sum(value * value for value in gap.w)
    return Guarantee(r2, gap, (r2 + 1) * (1 + unit_b_squared) / gap.gamma_squared)
