"""x₁ in either of two intervals."""

from statlearn_core.hypotheses.axis import AxisRuns


class TwoIntervals(AxisRuns):
    id = "two_intervals"
    vc_dim = 4
