"""Rays, x₁ ≥ t."""

from statlearn_core.hypotheses.axis import AxisRuns


class Rays(AxisRuns):
    id = "rays"
    vc_dim = 1
