"""Points seen along one axis, for the classes whose boundaries are parallel to the other."""

from itertools import combinations

import numpy as np

from statlearn_core.arrays import Coordinate, Coordinates
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses.base import pack
from statlearn_core.hypotheses.regions import Box, Boxes
from statlearn_core.hypotheses.rounding import elbow_room, limit_beyond
from statlearn_core.hypotheses.runs import RunsClass


def tails(values: Coordinates) -> list[int]:
    """The labellings "at least t", from all points to none."""
    return [*pack(values >= np.unique(values)[:, None]), 0]


def spans(values: Coordinates) -> set[int]:
    """The labellings "from s to t"."""
    return {a ^ b for a, b in combinations(tails(values), 2)} | {0}


def limit(points: ExactPoints, axis: int, edge: Coordinate, way: int) -> Coordinate:
    """A threshold just past `edge`, before the next point in the direction `way`."""
    values = points.values[:, axis] * way
    past = values[values > edge * way]
    obstacle = decimal_value(past.min()) - decimal_value(edge * way) if len(past) else None
    return limit_beyond(edge, way, obstacle, elbow_room(points.floats))


class AxisRuns(RunsClass):
    """A class on x₁ alone."""

    def positions(self, points: ExactPoints) -> Coordinates:
        return points.values[:, 0]

    def covering(self, points: ExactPoints, runs: list[tuple[int, int]]) -> Boxes:
        x = self.positions(points)
        boxes = [Box(limit(points, 0, x[a], -1), limit(points, 0, x[b], 1)) for a, b in runs]
        # Each end takes a change. Where there are too few, the outer runs go on for ever.
        lacking = 2 * len(boxes) - self.most_changes
        if lacking > 0 and x[runs[-1][1]] == x.max():
            boxes[-1], lacking = Box(left=boxes[-1].left), lacking - 1
        if lacking > 0:
            boxes[0] = Box(right=boxes[0].right)
        return Boxes(tuple(boxes))
