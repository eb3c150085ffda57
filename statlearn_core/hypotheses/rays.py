"""Rays, x₁ ≥ t."""

from statlearn_core.arrays import Coordinate
from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses.axis import RunsClass, tails
from statlearn_core.hypotheses.regions import Box


class Rays(RunsClass):
    id = "rays"
    vc_dim = 1
    count_limit = 100
    forbidden = 2

    def labellings(self, points: ExactPoints) -> set[int]:
        return set(tails(points.values[:, 0]))

    def _box(self, left: Coordinate, right: Coordinate) -> Box:
        return Box(left)
