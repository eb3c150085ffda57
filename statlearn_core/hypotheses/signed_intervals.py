"""x₁ inside an interval, or outside one."""

from statlearn_core.hypotheses.axis import AxisRuns


class SignedIntervals(AxisRuns):
    id = "signed_intervals"
    vc_dim = 3
    signed = True
    has_complements = True
