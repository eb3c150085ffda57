"""Points seen along one axis, for the classes whose boundaries are parallel to the other."""

from typing import ClassVar

import numpy as np

from statlearn_core.arrays import Coordinate, Coordinates, Ints
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses.base import HypothesisClass, Witness, pack
from statlearn_core.hypotheses.regions import Box, Boxes
from statlearn_core.hypotheses.rounding import elbow_room, limit_beyond
from statlearn_core.theory.growth import sauer_sum


def tails(values: Coordinates) -> list[int]:
    """The labellings "at least t", from all points to none."""
    return [*pack(values >= np.unique(values)[:, None]), 0]


def with_changes(values: Coordinates, most: int) -> set[int]:
    """The labellings that start with − and change at most so often. A change flips a tail."""
    exactly: list[list[int]] = [[0], *([] for _ in range(most))]
    for tail in tails(values)[:-1]:
        for changes in range(most, 0, -1):
            exactly[changes] += [labelling ^ tail for labelling in exactly[changes - 1]]
    return set().union(*exactly)


def limit(points: ExactPoints, axis: int, edge: Coordinate, way: int) -> Coordinate:
    """A threshold just past `edge`, before the next point in the direction `way`."""
    values = points.values[:, axis] * way
    past = values[values > edge * way]
    obstacle = decimal_value(past.min()) - decimal_value(edge * way) if len(past) else None
    return limit_beyond(edge, way, obstacle, elbow_room(points.floats))


class RunsClass(HypothesisClass):
    """A class on x₁ alone whose label, − at first, changes at most `vc_dim` times along it."""

    vc_dim: ClassVar[int]

    def growth(self, n: int) -> int:
        return sauer_sum(n, self.vc_dim)

    def labellings(self, points: ExactPoints) -> set[int]:
        return with_changes(points.values[:, 0], self.vc_dim)

    def explain(self, points: ExactPoints, labels: Ints) -> Boxes | Witness:
        x = points.values[:, 0]
        order = np.lexsort((labels, x))
        changes = np.flatnonzero(np.diff(labels[order], prepend=-1))  # the first + opens a run
        for at in changes[(changes > 0) & (x[order[changes]] == x[order[changes - 1]])].tolist():
            return Witness("same_shadow", ((int(order[at]),), (int(order[at - 1]),)))
        if len(changes) > self.vc_dim:
            return Witness("alternating", (tuple(order[changes[: self.vc_dim + 1]].tolist()),))
        firsts, lasts = order[changes[::2]], order[np.append(changes, len(x))[1::2] - 1]
        ends = zip(x[firsts], x[lasts], strict=True)
        boxes = [Box(limit(points, 0, low, -1), limit(points, 0, high, 1)) for low, high in ends]
        if 2 * len(boxes) > self.vc_dim:  # no change is left to end the last
            boxes[-1] = Box(boxes[-1].left)
        return Boxes(tuple(boxes))
