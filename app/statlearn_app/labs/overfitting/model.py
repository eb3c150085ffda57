"""Polynomials on the canvas's points, and unions of intervals on a sample of their own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import msgspec

from statlearn_app.contract.handover import BoundTest, within
from statlearn_app.contract.limits import POSITION, SEED, require
from statlearn_app.contract.model import KnownAnswer
from statlearn_app.drawing.points import PointSet, PointState
from statlearn_app.labs.overfitting.diagnosis import Fault, faults
from statlearn_app.labs.overfitting.examples import EXAMPLES, SOURCES
from statlearn_app.text.numbers import Range
from statlearn_core.arrays import Floats
from statlearn_core.draws import Draws
from statlearn_core.experiments.noisy_curves import NoisyCurve
from statlearn_core.learners.cross_validation import Validation, cross_validate
from statlearn_core.learners.polynomials import PolynomialFit, fit_up_to
from statlearn_core.progress import report
from statlearn_core.theory import structural_risk
from statlearn_core.theory.folds import deal_folds
from statlearn_core.theory.structural_risk import MOST_INTERVALS, SRM_BOUNDS, Study

PAGES = {"fit": "Polynomial", "validation": "Cross-validation", "srm": "SRM"}
FIT_PAGE, VALIDATION_PAGE, SRM_PAGE = PAGES
CODE = {"cross_validation": VALIDATION_PAGE, "bounds": SRM_PAGE}
MOST_DEGREE = 20
RESAMPLES = 20

RANGES = {
    "degree": Range("The degree", 0, MOST_DEGREE, whole=True),
    "folds": Range("The number of folds", 2, 1000, whole=True),
    "n": Range("n", 10, 100_000, whole=True),
    "k": Range("k", 1, MOST_INTERVALS, whole=True),
    "intervals": Range("The number of true intervals", 1, 10, whole=True),
    "noise": Range("The noise", 0, 0.45),
    "delta": Range("δ", 1e-300, 0.999),
}
CONTROLS = {
    "degree": "Degree",
    "points": "Example",
    "residuals": "Residuals",
    "resamples": "Resamples",
    "folds": "Folds",
    "leave_one_out": "Leave one out",
    "n": "Examples n",
    "k": "Shown k",
    "intervals": "True intervals",
    "noise": "Label noise",
    "bound": "Bound",
    "delta": "δ",
    "seed": "Seed",
    "tools": "Drawing tools",
}


class State(PointState, frozen=True):
    source: str = ""  # the known curve that the points were drawn from, if any
    page: str = FIT_PAGE
    degree: int = 3
    residuals: bool = True
    resamples: bool = False
    seed: int = 1
    folds: int = 5
    leave_one_out: bool = False
    fold: int | None = 0  # 0 shows them all
    n: int = 1000
    k: int = 3
    intervals: int = 3
    noise: float = 0.15
    delta: float = 0.05
    bound: str = "vapnik"

    @property
    def curve(self) -> NoisyCurve | None:
        return SOURCES[self.source][0] if self.source in SOURCES else None


@dataclass(frozen=True, eq=False)
class Fits:
    """Each array has an entry for degree 0, 1, …, as far as the points determine."""

    fit: PolynomialFit
    training: Floats
    true: Floats | None = None
    faults: tuple[Fault, ...] = ()
    validation: Validation | None = None
    resampled: tuple[PolynomialFit, ...] = ()


Result = Fits | Study


def initial() -> State:
    return State(points=EXAMPLES[1].points(), source=EXAMPLES[1].title)


def check(state: State) -> None:
    require(state, {**RANGES, "seed": SEED, "fold": POSITION, "page": PAGES})
    require(state, {"source": ["", *SOURCES], "bound": SRM_BOUNDS})


def inputs(state: State) -> object:
    if state.page == SRM_PAGE:
        return state.n, state.intervals, state.noise, state.delta, state.seed, state.bound
    return (
        state.points,
        state.source,
        state.resamples,
        state.seed,
        state.folds,
        state.leave_one_out,
        "fits",
    )


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    if state.page == SRM_PAGE:
        yield structural_risk.study(
            state.n, state.intervals, state.noise, state.delta, state.seed, state.bound
        )
        return
    size, (x, y) = len(state.points), state.points.xy.T
    if not size:
        return
    fit = fit_up_to(x, y, MOST_DEGREE)
    training = ((fit.by_degree(x) - y) ** 2).mean(axis=1)
    training[training < 1e-24 * (y @ y) / size] = 0  # what is left of an exact fit is rounding
    result = Fits(fit, training)
    if state.curve:
        true = state.curve.true_errors(fit)
        result = replace(result, true=true, faults=faults(state.curve, x, true))
    yield result
    if size > 1:
        folds = deal_folds(size, size if state.leave_one_out else state.folds, state.seed)
        yield (result := replace(result, validation=cross_validate(x, y, folds, MOST_DEGREE)))
    if state.resamples:
        yield replace(
            result, resampled=tuple(_resample(state, number) for number in range(RESAMPLES))
        )


def _resample(state: State, number: int) -> PolynomialFit:
    """A fresh sample where the source is known; otherwise a draw from the points themselves."""
    report(number / RESAMPLES)
    rng, xy = Draws([state.seed, number + 1]), state.points.xy
    drawn = (
        state.curve.sample(rng, len(xy)) if state.curve else xy[rng.integers(0, len(xy), len(xy))]
    )
    return fit_up_to(drawn[:, 0], drawn[:, 1], MOST_DEGREE)


def shown_fold(state: State, validation: Validation) -> int | None:
    count = validation.errors.shape[1]
    return None if state.fold == 0 else min(state.fold or count, count) - 1


def testing(state: State, test: BoundTest) -> tuple[State, str]:
    values, remark = within(RANGES, {"n": test.n, "delta": test.delta, "k": -(-test.capacity // 2)})
    if test.capacity % 2 and not remark:
        remark = f"Unions of k intervals have VC dimension 2k, so d is {2 * values['k']} here."
    shared = f"SRM gives each of its {MOST_INTERVALS} classes δ/{MOST_INTERVALS}, which raises ε."
    state = msgspec.structs.replace(state, page=SRM_PAGE, bound=test.bound, **values)
    return state, f"{shared} {remark}".strip()


def known_answer() -> KnownAnswer[State]:
    # The best line through (0, 0), (1, 1), (2, 0) is y = 1/3.
    edited = State(points=PointSet.of([[0, 0], [1, 1], [2, 0]]), degree=1)
    return KnownAnswer(lambda _state: edited, "training error 0.222")
