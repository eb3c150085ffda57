"""The intersection of two half-planes: a wedge."""

from statlearn_core.hypotheses.intersections import IntersectionClass


class TwoHalfPlanes(IntersectionClass):
    id = "two_halfplanes"
    vc_dim = 5
    count_limit = 30
    lines = 2
    either_side_vc = 6, 11
