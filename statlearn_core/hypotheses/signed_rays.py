"""A ray of x₁ that points either way."""

from statlearn_core.hypotheses.axis import AxisRuns


class SignedRays(AxisRuns):
    id = "signed_rays"
    vc_dim = 2
    signed = True
    has_complements = True
