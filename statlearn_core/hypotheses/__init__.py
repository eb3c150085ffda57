"""The hypothesis classes, one a file."""

from statlearn_core.hypotheses.base import HypothesisClass
from statlearn_core.hypotheses.halfplanes import HalfPlanes

__all__: list[str] = []

CLASSES: dict[str, HypothesisClass] = {member.id: member for member in (HalfPlanes(),)}
