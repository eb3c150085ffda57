"""Convex polygons: a labelling is possible just when no − point is in the hull of the + points."""

from itertools import combinations

import numpy as np

from statlearn_core.arrays import Ints
from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses.base import Hypothesis, HypothesisClass, Witness
from statlearn_core.hypotheses.conflicts import negative_in_hull
from statlearn_core.hypotheses.halfplanes import HalfPlanes
from statlearn_core.hypotheses.regions import EMPTY, ConvexPolygon
from statlearn_core.progress import report


class Convex(HypothesisClass):
    id = "convex"
    vc_dim = None
    count_limit = 18

    def growth(self, n: int) -> int:
        return 1 << n

    def labellings(self, points: ExactPoints) -> set[int]:
        # A hull is the union of its triangles, and a triangle holds what all half-planes
        # around it hold.
        size, sides = len(points), np.array(list(HalfPlanes().labellings(points)))
        small = np.array(
            [sum(1 << i for i in c) for k in (1, 2, 3) for c in combinations(range(size), k)]
        )
        around = sides & small[:, None] == small[:, None]
        hulls = np.zeros(2**size, dtype=np.int64)
        hulls[small] = np.bitwise_and.reduce(np.where(around, sides, -1), axis=1)
        for index in range(size):
            report(index / size)
            halves = hulls.reshape(-1, 2, 2**index)
            halves[:, 1] |= halves[:, 0]
        return set(np.flatnonzero(hulls == np.arange(2**size)).tolist())

    def shatters(self, points: ExactPoints) -> bool:
        return len(ConvexPolygon.hull_of(points, np.arange(len(points))).outline) == len(points)

    def explain(self, points: ExactPoints, labels: Ints) -> Hypothesis | Witness:
        plus = np.flatnonzero(labels > 0)
        if not len(plus):
            return EMPTY
        return negative_in_hull(points, labels) or ConvexPolygon.hull_of(points, plus)
