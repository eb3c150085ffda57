"""x₁ in either of two intervals."""

from itertools import combinations

from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses.axis import RunsClass, stretches, tails


class TwoIntervals(RunsClass):
    id = "two_intervals"
    vc_dim = 4
    count_limit = 30
    forbidden = 5

    def labellings(self, points: ExactPoints) -> set[int]:
        x = points.values[:, 0]
        return stretches(x) | {a ^ b ^ c ^ d for a, b, c, d in combinations(tails(x), 4)}
