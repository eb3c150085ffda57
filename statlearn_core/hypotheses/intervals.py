"""x₁ in one interval."""

from statlearn_core.hypotheses.axis import RunsClass


class Intervals(RunsClass):
    id = "intervals"
    vc_dim = 2
    count_limit = 100
