"""Rings about the origin, r ≤ ‖x‖ ≤ s."""

from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses.base import Hypothesis
from statlearn_core.hypotheses.radial import RadialRuns
from statlearn_core.hypotheses.regions import EMPTY, Ring


class OriginRings(RadialRuns):
    id = "origin_rings"
    vc_dim = 2

    def covering(self, points: ExactPoints, runs: list[tuple[int, int]]) -> Hypothesis:
        if not runs:
            return EMPTY
        farthest, nearest = runs[0]
        return Ring(self.rim(points, nearest, -1), self.rim(points, farthest, 1))
