"""x₁ in one interval."""

from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses.axis import RunsClass, stretches


class Intervals(RunsClass):
    id = "intervals"
    vc_dim = 2
    count_limit = 100
    forbidden = 3

    def labellings(self, points: ExactPoints) -> set[int]:
        return stretches(points.values[:, 0])
