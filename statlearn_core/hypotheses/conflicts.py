"""Finding and naming the conflicts that several classes have in common."""

from collections.abc import Callable, Iterable

import numpy as np

from statlearn_core.arrays import Ints, confirm
from statlearn_core.exact.geometry import opposite_twins, point_between
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Overlap, minimal_overlap, separate
from statlearn_core.exact.separation_checks import hulls_meet
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.regions import ConvexPolygon
from statlearn_core.progress import report

_MOST_POINTS_SEARCHED_FOR_TRIPLES = 100


def pruned(indices: Iterable[int], conflicts: Callable[[list[int]], bool]) -> list[int]:
    """Leave out every point that the conflict can do without."""
    kept = sorted(set(indices))
    for index in reversed(kept.copy()):
        report()
        rest = [other for other in kept if other != index]
        if rest and conflicts(rest):
            kept = rest
    return kept


def by_label(indices: Iterable[int], labels: Ints) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The + points and the − points."""
    ordered = sorted(indices)
    return tuple(i for i in ordered if labels[i] > 0), tuple(i for i in ordered if labels[i] < 0)


def twins_conflict(points: ExactPoints, labels: Ints) -> Witness | None:
    twins = opposite_twins(points, labels)
    return Witness("same_place", ((twins[0],), (twins[1],))) if twins else None


def _between_conflict(points: ExactPoints, labels: Ints, middle_label: int) -> Witness | None:
    if len(points) > _MOST_POINTS_SEARCHED_FOR_TRIPLES:
        return None
    middle = labels == middle_label
    row = point_between(points, np.flatnonzero(middle), np.flatnonzero(~middle))
    return Witness("between", (row[:1], row[1:])) if row else None


def hull_conflict(indices: Iterable[int], labels: Ints) -> Witness:
    """Name a minimal set of points whose two hulls meet. The smaller side comes first."""
    few, many = sorted(by_label(indices, labels), key=len)
    kinds = {(1, 1): "same_place", (1, 2): "between", (1, 3): "inside", (2, 2): "crossing"}
    return Witness(kinds.get((len(few), len(many)), "hulls_meet"), (few, many))


def smallest_conflict(points: ExactPoints, labels: Ints, overlap: Overlap) -> Witness:
    """Against hyperplanes: two points if two will do, else three, else any with none to spare."""
    witness = (
        twins_conflict(points, labels)
        or _between_conflict(points, labels, -1)
        or _between_conflict(points, labels, 1)
        or hull_conflict(minimal_overlap(points, labels, overlap), labels)
    )
    confirm(hulls_meet(points, labels, witness.indices), "the conflict")
    return witness


def negative_in_hull(points: ExactPoints, labels: Ints) -> Witness | None:
    """What rules out every convex region. There must be a + point."""
    plus = np.flatnonzero(labels > 0)
    minus = np.flatnonzero(labels < 0)
    caught = minus[ConvexPolygon.hull_of(points, plus).contains(points.subset(minus))]
    if not len(caught):
        return None
    if small := twins_conflict(points, labels) or _between_conflict(points, labels, -1):
        return small
    among = np.append(plus, caught[0])
    part = points.subset(among)
    overlap = separate(part, labels[among])
    assert isinstance(overlap, Overlap)
    minimal = minimal_overlap(part, labels[among], overlap)
    return hull_conflict(among[list(minimal)].tolist(), labels)
