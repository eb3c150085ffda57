"""Points seen along one axis, for the classes whose boundaries are parallel to the other."""

from abc import abstractmethod
from itertools import combinations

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


def stretches(values: Coordinates) -> set[int]:
    """The labellings "within one interval"."""
    return {wide & ~narrow for wide, narrow in combinations(tails(values), 2)} | {0}


def limit(points: ExactPoints, axis: int, edge: Coordinate, way: int) -> Coordinate:
    """A threshold just past `edge`, before the next point in the direction `way`."""
    values = points.values[:, axis] * way
    past = values[values > edge * way]
    obstacle = decimal_value(past.min()) - decimal_value(edge * way) if len(past) else None
    return limit_beyond(edge, way, obstacle, elbow_room(points.floats))


class RunsClass(HypothesisClass):
    """A class on x₁ alone. It fails exactly where the labels alternate for too long."""

    @property
    @abstractmethod
    def forbidden(self) -> int:
        """The length of the shortest impossible pattern + − + …"""

    def growth(self, n: int) -> int:
        return sauer_sum(n, self.forbidden - 1)

    def explain(self, points: ExactPoints, labels: Ints) -> Boxes | Witness:
        x = points.values[:, 0]
        order = np.lexsort((labels, x))
        changes = np.flatnonzero(np.diff(labels[order], prepend=-1))  # the first + opens a run
        for at in changes[(changes > 0) & (x[order[changes]] == x[order[changes - 1]])].tolist():
            return Witness("same_shadow", ((int(order[at]),), (int(order[at - 1]),)))
        if len(changes) >= self.forbidden:
            return Witness("alternating", (tuple(order[changes[: self.forbidden]].tolist()),))
        firsts, lasts = order[changes[::2]], order[np.append(changes, len(x))[1::2] - 1]
        return Boxes(
            tuple(
                self._box(limit(points, 0, x[first], -1), limit(points, 0, x[last], 1))
                for first, last in zip(firsts, lasts, strict=True)
            )
        )

    def _box(self, left: Coordinate, right: Coordinate) -> Box:
        return Box(left, right)
