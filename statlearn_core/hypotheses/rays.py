"""Rays, x₁ ≥ t."""

from statlearn_core.hypotheses.axis import RunsClass


class Rays(RunsClass):
    id = "rays"
    vc_dim = 1
    count_limit = 100
