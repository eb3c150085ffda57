"""The intersection of three half-planes: a triangle, possibly open on one side."""

from statlearn_core.hypotheses.intersections import IntersectionClass


class ThreeHalfPlanes(IntersectionClass):
    id = "three_halfplanes"
    vc_dim = 7
    count_limit = 20
    lines = 3
    either_side_vc = 8, 15
