"""Discs about the origin, ‖x‖ ≤ r."""

from fractions import Fraction

from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses.base import Hypothesis
from statlearn_core.hypotheses.radial import RadialRuns
from statlearn_core.hypotheses.regions import EMPTY, Disc


class OriginDiscs(RadialRuns):
    id = "origin_discs"
    vc_dim = 1

    def covering(self, points: ExactPoints, runs: list[tuple[int, int]]) -> Hypothesis:
        return Disc((Fraction(0), Fraction(0)), self.rim(points, runs[0][0], 1)) if runs else EMPTY
