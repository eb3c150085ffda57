"""x₁ in any of k intervals."""

from statlearn_core.arrays import as_whole
from statlearn_core.hypotheses.axis import AxisRuns

MOST_INTERVALS = 10


class Intervals(AxisRuns):
    id = "intervals"
    parameter = "k"

    def __init__(self, k: int = 1) -> None:
        self.k = as_whole(k, "k", 1, MOST_INTERVALS)
        self.vc_dim = 2 * self.k
        self.count_limit = 100 if self.k <= 8 else 70  # the size of a set must fit 63 bits
