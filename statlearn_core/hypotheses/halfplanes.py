"""Half-planes, w·x + b > 0, and half-spaces in any dimension."""

from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from itertools import count

import numpy as np

from statlearn_core._arrays import Bools, Ints
from statlearn_core.exact import ExactPoints
from statlearn_core.geometry import opposite_twins, point_between, sides_from
from statlearn_core.hypotheses.base import Hypothesis, HypothesisClass, Witness, pack
from statlearn_core.progress import report
from statlearn_core.separation import Gap, Overlap, Vector, minimal_overlap, separate

_MOST_POINTS_SEARCHED_FOR_TRIPLES = 100


@dataclass(frozen=True)
class HalfSpace(Hypothesis):
    w: Vector
    b: Fraction

    @property
    def dimension(self) -> int:
        return len(self.w)

    def contains(self, points: ExactPoints) -> Bools:
        return points.signs(self.w, self.b) > 0


class HalfPlanes(HypothesisClass):
    id = "halfplanes"
    vc_dim = 3
    count_limit = 100
    any_dimension = True

    def labellings(self, points: ExactPoints) -> set[int]:
        # A separating line can be turned until it touches a + point and a − point. So take the
        # line through each pair, and tip it slightly just past the first of the two.
        found = {0, 2 ** len(points) - 1}
        for pivot in range(len(points)):
            report(pivot / len(points))
            sides, ahead = sides_from(points, pivot)
            found.update(pack((sides > 0) | ((sides == 0) & ~ahead)))
        return found

    def explain(self, points: ExactPoints, labels: Ints) -> HalfSpace | Witness:
        if len(set(labels.tolist())) < 2:
            return _clear_of_all(points, positive=bool((labels > 0).all()))
        outcome = separate(points, labels)
        if isinstance(outcome, Overlap):
            return smallest_conflict(points, labels, outcome)
        return with_short_numbers(outcome, points, labels)


def smallest_conflict(points: ExactPoints, labels: Ints, overlap: Overlap) -> Witness:
    """Two points if two will do, else three, else a set with no point to spare."""
    if twins := opposite_twins(points, labels):
        return Witness("same_place", ((twins[0],), (twins[1],)))
    if len(points) <= _MOST_POINTS_SEARCHED_FOR_TRIPLES:
        plus, minus = np.flatnonzero(labels > 0), np.flatnonzero(labels < 0)
        if row := point_between(points, minus, plus) or point_between(points, plus, minus):
            return Witness("between", (row[:1], row[1:]))
    return hull_conflict(minimal_overlap(points, labels, overlap), labels)


def hull_conflict(indices: tuple[int, ...], labels: Ints) -> Witness:
    """Name a minimal set of points whose two hulls meet. The smaller side comes first."""
    sides = [tuple(index for index in indices if labels[index] == label) for label in (1, -1)]
    few, many = sorted(sides, key=len)
    kinds = {(1, 1): "same_place", (1, 2): "between", (1, 3): "inside", (2, 2): "crossing"}
    return Witness(kinds.get((len(few), len(many)), "hulls_meet"), (few, many))


def rounded(value: Fraction, digits: int) -> Fraction:
    return Fraction(Context(prec=digits).divide(value.numerator, value.denominator))


def with_short_numbers(gap: Gap, points: ExactPoints, labels: Ints) -> HalfSpace:
    """A hyperplane in the middle half of the gap whose coefficients can be checked by hand."""
    largest = max(map(abs, gap.w))
    middle = [(upper + lower) / 2 for upper, lower in zip(*gap.link, strict=True)]
    clearance = sum((value * value for value in gap.w), Fraction(0)) / largest / 4
    for places in count(1):
        w = tuple(round(value / largest, places) for value in gap.w)
        centred = -sum((a * x for a, x in zip(w, middle, strict=True)), Fraction(0))
        candidates = (rounded(centred, digits) for digits in count(1))
        b = next(b for b in candidates if abs(b - centred) <= clearance / 4)
        if abs(centred) <= clearance / 4 or not gap.b:
            b = Fraction(0)
        edges = np.where(labels > 0, points.signs(w, b - clearance), points.signs(w, b + clearance))
        if (edges == labels).all():
            break
    return HalfSpace(w, b)


def _clear_of_all(points: ExactPoints, positive: bool) -> HalfSpace:
    """A level hyperplane a little below all the points."""
    w = (Fraction(0),) * (points.dimension - 1) + (Fraction(1 if positive else -1),)
    if not len(points):
        return HalfSpace(w, Fraction(0))
    lowest = points.fractions(int(points.floats[:, -1].argmin()))[-1]
    room = Fraction(float(np.ptp(points.floats, axis=0).max()) or 8.0) / 8
    levels = (rounded(lowest - room, digits) for digits in count(1))
    level = next(level for level in levels if abs(lowest - room - level) <= room / 3)
    return HalfSpace(w, -level * w[-1])
