"""What the lab remembers, and what each field may hold."""

from statlearn_app.drawing.points import PointState
from statlearn_app.labs.overfitting.examples import SOURCES
from statlearn_app.text.numbers import Number, Range, equals, parse, short
from statlearn_core import InputError
from statlearn_core.experiments.noisy_curves import NoisyCurve
from statlearn_core.learners.ridge import NO_RIDGE, WEAKEST, Ridge
from statlearn_core.theory.structural_risk import MOST_INTERVALS, NoisyUnion

PAGES = {"fit": "Polynomial", "validation": "Cross-validation", "srm": "SRM"}
FIT_PAGE, VALIDATION_PAGE, SRM_PAGE = PAGES
# Each page's own tabs. The field `<page>_topic` says which is open.
TOPICS = {
    FIT_PAGE: {"errors": "Errors", "parts": "Bias, variance", "learning": "By n"},
    VALIDATION_PAGE: {"folds": "Folds", "bias": "Its bias", "overlap": "Dependence"},
    SRM_PAGE: {"choice": "Choosing k", "gap": "Largest gap"},
}
ON_CANVAS = "errors", "parts", "folds"
ON_POLYNOMIALS = *ON_CANVAS, "learning"
MOST_DEGREE = 20
REPEATED_SIZES = 20, 30, 40, 60, 100  # ten folds of one size, and more than one point in each


def check_strength(strength: Number) -> None:
    if strength > 0 and float(strength) < WEAKEST:
        raise InputError(f"λ must be 0, or at least {short(WEAKEST)}: less is lost in rounding.")


class _Strength(Range):
    def read(self, text: str) -> int | float:
        check_strength(parse(text))
        return super().read(text)


RANGES = {
    "degree": Range("The degree", 0, MOST_DEGREE, whole=True),
    "ridge": _Strength("λ", 0, 1_000_000),
    "size": Range("n", 1, 1000, whole=True),
    "folds": Range("The number of folds", 2, 1000, whole=True),
    "n": Range("n", 10, 100_000, whole=True),
    "k": Range("k", 1, MOST_INTERVALS, whole=True),
    "intervals": Range("The number of true intervals", 1, 10, whole=True),
    "noise": Range("The noise", 0, 0.45),
    "delta": Range("δ", 1e-300, 0.999),
}


class State(PointState, frozen=True):
    source: str = ""  # the known curve that the points were drawn from, if any
    page: str = FIT_PAGE
    fit_topic: str = "errors"
    validation_topic: str = "folds"
    srm_topic: str = "choice"
    degree: int = 3
    ridge: float = 0
    size: int = 25  # the n marked on the learning curves
    residuals: bool = True
    resamples: bool = False
    seed: int = 1
    folds: int = 5
    leave_one_out: bool = False
    fold: int | None = 0  # 0 shows them all
    repeated_size: int = 40
    n: int = 1000
    k: int = 3
    intervals: int = 3
    noise: float = 0.15
    delta: float = 0.05
    bound: str = "vapnik"

    @property
    def topic(self) -> str:
        return str(getattr(self, f"{self.page}_topic"))

    @property
    def shown_folds(self) -> int:
        """What the Folds control reads. Leaving one out makes a fold of each point."""
        return len(self.points) if self.leave_one_out else self.folds

    @property
    def learner(self) -> str:
        return f"degree {self.degree}" + (f" with λ {equals(self.ridge)}" if self.ridge else "")

    @property
    def curve(self) -> NoisyCurve | None:
        return SOURCES[self.source][0] if self.source in SOURCES else None

    @property
    def union(self) -> NoisyUnion:
        return NoisyUnion.random(self.intervals, self.noise, self.seed)

    @property
    def penalty(self) -> Ridge:
        """One scale of x for every fold and resample: that of the points and their source."""
        if not self.ridge:
            return NO_RIDGE
        x = self.points.xy[:, 0]
        ends = [x.min(), x.max()] if len(x) else []
        ends += [self.curve.low, self.curve.high] if self.curve else []
        return Ridge(self.ridge, min(ends, default=0), max(ends, default=0))
