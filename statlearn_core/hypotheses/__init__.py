"""The hypothesis classes, one a file."""

from statlearn_core.hypotheses.base import HypothesisClass
from statlearn_core.hypotheses.convex import Convex
from statlearn_core.hypotheses.discs import Discs
from statlearn_core.hypotheses.features import Features
from statlearn_core.hypotheses.halfplanes import HalfPlanes
from statlearn_core.hypotheses.intervals import Intervals
from statlearn_core.hypotheses.origin_discs import OriginDiscs
from statlearn_core.hypotheses.origin_halfplanes import OriginHalfPlanes
from statlearn_core.hypotheses.origin_rings import OriginRings
from statlearn_core.hypotheses.rays import Rays
from statlearn_core.hypotheses.rectangles import Rectangles
from statlearn_core.hypotheses.signed_intervals import SignedIntervals
from statlearn_core.hypotheses.signed_rays import SignedRays
from statlearn_core.hypotheses.stumps import Stumps
from statlearn_core.hypotheses.three_halfplanes import ThreeHalfPlanes
from statlearn_core.hypotheses.two_halfplanes import TwoHalfPlanes
from statlearn_core.hypotheses.two_intervals import TwoIntervals

CLASSES: dict[str, HypothesisClass] = {
    member.id: member
    for member in (
        HalfPlanes(),
        OriginHalfPlanes(),
        Stumps(),
        Rays(),
        SignedRays(),
        Intervals(),
        SignedIntervals(),
        TwoIntervals(),
        Rectangles(),
        Discs(),
        OriginDiscs(),
        OriginRings(),
        TwoHalfPlanes(),
        ThreeHalfPlanes(),
        Convex(),
        Features(),
    )
}
