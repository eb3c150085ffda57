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
    return Guarantee(r2, gap, mistake_bound(r2, gap, bias) if gap else None)


def bias_step(radius_squared: Fraction, bias: str) -> Fraction:
    """b moves by ηy times this."""
    return radius_squared if bias == "radius" else Fraction(bias == "unit")


def stretch_squared(gap: Gap, bias: str) -> Fraction:
    """What ‖(w*, b*/√step)‖² is at most, for a unit w*. Under "radius" it uses |b*| ≤ R."""
    if bias == "radius":
        return Fraction(2)
    return 1 + gap.b**2 / sum(value * value for value in gap.w)


def mistake_bound(radius_squared: Fraction, gap: Gap, bias: str) -> Fraction:
    longest = radius_squared + bias_step(radius_squared, bias)
    return longest * stretch_squared(gap, bias) / gap.gamma_squared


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
