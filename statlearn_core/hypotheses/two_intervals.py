"""x₁ in either of two intervals."""

from statlearn_core.hypotheses.axis import RunsClass


class TwoIntervals(RunsClass):
    id = "two_intervals"
    vc_dim = 4
    count_limit = 30
