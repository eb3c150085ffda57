"""Whether the perceptron can converge under a bias rule, and within how many updates."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from statlearn_core.arrays import Ints
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Gap, Overlap, minimal_overlap, separate
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.conflicts import smallest_conflict


@dataclass(frozen=True)
class Guarantee:
    """Either a gap and its bound, or a witness, or neither: one label alone has no margin."""

    radius_squared: Fraction
    gap: Gap | None = None
    bound: Fraction | None = None
    witness: Witness | None = None
    needs_free_bias: bool = False  # the witness rules out only the b that the rule is held to


def guarantee(points: ExactPoints, labels: Ints, bias: str, b0: float = 0) -> Guarantee:
    """The bound is Novikoff's (1962), for a start at 0. Under "none", b stays at `b0`."""
    r2 = points.radius_squared
    gap = separate(points, labels) if labels.min() != labels.max() else None
    if isinstance(gap, Overlap):
        return Guarantee(r2, witness=smallest_conflict(points, labels, gap))
    if bias == "none" and b0:
        blocking = _against_bias(points, labels, 1 if b0 > 0 else -1)
        witness = Witness("origin_in_hull", (blocking,)) if blocking else None
        return Guarantee(r2, witness=witness, needs_free_bias=bool(blocking))
    if bias == "none":
        gap = separate(points, labels, through_origin=True)
        if isinstance(gap, Overlap):
            return Guarantee(
                r2, witness=Witness("origin_in_hull", (gap.indices,)), needs_free_bias=True
            )
        return Guarantee(r2, gap, r2 / gap.gamma_squared)
    if gap is None:
        return Guarantee(r2)
    if bias == "radius":
        return Guarantee(r2, gap, 4 * r2 / gap.gamma_squared)
    unit_b_squared = gap.b**2 / sum(value * value for value in gap.w)
    return Guarantee(r2, gap, (r2 + 1) * (1 + unit_b_squared) / gap.gamma_squared)


def _against_bias(points: ExactPoints, labels: Ints, sign: int) -> tuple[int, ...]:
    """Points that no hyperplane with b of that sign gets right, if there are any.

    Such a hyperplane puts the origin on the side of that sign, so the origin joins the points.
    """
    with_origin = ExactPoints(np.vstack([points.floats, np.zeros(points.dimension)]))
    extended = np.append(labels, sign)
    found = separate(with_origin, extended) if (labels != sign).any() else None
    if not isinstance(found, Overlap):
        return ()
    return tuple(i for i in minimal_overlap(with_origin, extended, found) if i < len(points))
