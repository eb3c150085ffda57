"""Three learners and an explicit map, on one set of points of which some are held out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import msgspec
import numpy as np

from statlearn_app.contract.epoch_timeline import EpochTimeline
from statlearn_app.contract.limits import POSITION, SEED, require
from statlearn_app.contract.model import KnownAnswer
from statlearn_app.contract.run_timeline import RunTimeline
from statlearn_app.contract.timeline import resolved
from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.drawing.points import PointSet, PointState
from statlearn_app.labkit.linear_examples import XOR
from statlearn_app.labs.kernels.examples import MOONS
from statlearn_app.labs.kernels.words import study as words
from statlearn_app.text.numbers import Range
from statlearn_core import InputError, shattering
from statlearn_core.arrays import Bools, Floats, Ints, NotSolved
from statlearn_core.exact.geometry import opposite_twins
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Overlap, separate
from statlearn_core.experiments import datasets
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.conflicts import smallest_conflict
from statlearn_core.hypotheses.regions import HalfSpace
from statlearn_core.kernels import Kernel, Linear, Polynomial, Rbf
from statlearn_core.learners import feature_maps
from statlearn_core.learners.dual_perceptron import DualRun, train_dual
from statlearn_core.learners.network import GradientStep, Training, one_step, train_network
from statlearn_core.learners.svm_dual.machine import Machine
from statlearn_core.learners.svm_dual.optimum import NoHardMargin
from statlearn_core.learners.svm_dual.training import TooNarrow, hard_margin, soft_margin
from statlearn_core.shattering import Explanation

PAGES = {
    "perceptron": "Perceptron",
    "svm": "SVM",
    "network": "Network",
    "lift": "Why it works",
    "words": "Words",
}
PERCEPTRON_PAGE, SVM_PAGE, NETWORK_PAGE, LIFT_PAGE, WORDS_PAGE = PAGES
SVM_DETAILS = {"solution": "Solution", "slacks": "Slacks"}
SOLUTION, SLACKS = SVM_DETAILS
NETWORK_DETAILS = {"training": "Training", "step": "One step"}
TRAINING, ONE_STEP = NETWORK_DETAILS
BEATS = EpochTimeline(8, "Beat")
CODE = {"kernel_perceptron": PERCEPTRON_PAGE, "svm": SVM_PAGE, "back_propagation": NETWORK_PAGE}
MOST_POINTS = 5000
FEWEST_TO_HOLD_OUT = 12
USUAL_GAMMA = 0.5
BUDGET = 5000  # updates of the kernel perceptron
MOST_SVM_STEPS = 60_000
MOST_SVM_WORK = 15e6
_FEWEST_TO_RESTART = 40
_GOLDEN = (5**0.5 - 1) / 2

Score = Callable[[Floats], Floats]

RANGES = {
    "gamma": Range("γ", 1e-30, 1e30),
    "degree": Range("The degree", 1, 12, whole=True),
    "coef0": Range("c", 0, 1e6),
    "C": Range("C", 1e-30, 1e30),
    "units": Range("The number of units", 1, 40, whole=True),
    "rate": Range("The rate", 1e-6, 100),
    "epochs": Range("The number of epochs", 1, 20_000, whole=True),
    "p": Range("The length p", 1, 20, whole=True),
}
CONTROLS = {
    "points": "Example",
    "kernel": "Kernel",
    "gamma": "γ",
    "C": "C",
    "hard": "Hard margin",
    "degree": "Degree",
    "coef0": "c",
    "units": "Hidden units",
    "rate": "Learning rate",
    "epochs": "Epochs",
    "seed": "Seed",
    "point": "Point",
    "unit": "Unit",
    "feature_map": "Map φ",
    "new_word": "New word",
    "p": "Length p",
    "positive_words": "Words, +1",
    "negative_words": "Words, −1",
    "held_out": "Hold out",
    "tools": "Drawing tools",
}


class State(PointState, frozen=True):
    page: str = SVM_PAGE
    held_out: float = 0.25
    kernel: Literal["linear", "polynomial", "rbf"] = "rbf"
    gamma: float = USUAL_GAMMA
    degree: int = 3
    coef0: float = 1.0
    C: float = 1.0
    hard: bool = False  # as if C were ∞, which a saved file could not hold
    svm_detail: str = SOLUTION
    units: int = 6
    rate: float = 0.2
    epochs: int = 500
    seed: int = 1
    feature_map: str = "squares"
    position: int | None = None
    epoch: int | None = None
    network_detail: str = TRAINING
    point: int = 0  # of the one step
    unit: int = 0
    beat: int | None = 0
    positive_words: words.Words = ("singing", "ringing", "walking", "talking")
    negative_words: words.Words = ("nation", "station", "motion", "lion")
    new_word: words.Words = ("stalking",)  # or none
    p: int = 3
    entry: words.Entry | None = None

    @property
    def shows_step(self) -> bool:
        return (self.page, self.network_detail) == (NETWORK_PAGE, ONE_STEP)

    @property
    def stepped_point(self) -> int:
        """The training point nearest in the list to `point`, which may be held out or gone."""
        among = self.training
        return int(among[np.abs(among - self.point).argmin()]) if len(among) else 0

    @property
    def followed_unit(self) -> int:
        return min(self.unit, self.units - 1)

    @property
    def shown_beat(self) -> int:
        return resolved(self.beat, BEATS)

    @property
    def kernel_function(self) -> Kernel:
        if self.kernel == "polynomial":
            return Polynomial(self.degree, self.gamma, self.coef0)
        return Rbf(self.gamma) if self.kernel == "rbf" else Linear()

    @property
    def held(self) -> Bools:
        """Evenly spread, and the same for the old points when a new one is added."""
        size = len(self.points)
        wanted = self.page != LIFT_PAGE and FEWEST_TO_HOLD_OUT <= size <= MOST_POINTS
        held: Bools = np.arange(1, size + 1) * _GOLDEN % 1 < self.held_out * wanted
        return held

    @property
    def training(self) -> Ints:
        return np.flatnonzero(~self.held)


@dataclass(frozen=True)
class Refusal:
    reason: Literal["no_points", "too_many", "one_label", "overflow", "too_narrow", "unfinished"]


@dataclass(frozen=True)
class Inseparable:
    """The points that rule a hard margin out, and their figure if it has a name."""

    indices: tuple[int, ...]
    witness: Witness | None


@dataclass(frozen=True, eq=False)
class Lifted:
    points: PointSet
    explanation: Explanation


@dataclass(frozen=True, eq=False)
class Fit:
    learner: DualRun | Machine | Training | Lifted  # a machine is at its optimum
    twins: tuple[int, int] | None  # training points at one place with different labels
    lines_fail: bool = False  # known only for the linear kernel
    held_losses: Floats | None = None  # epochs, and the network's loss on the held-out points


@dataclass(frozen=True, eq=False)
class OneStep:
    step: GradientStep
    centre: Floats  # the network reads (x − centre)/spread
    spread: float


Result = Fit | Refusal | Inseparable | OneStep | words.Study


def initial() -> State:
    return State(points=MOONS.points())


def check(state: State) -> None:
    require(state, {**RANGES, "seed": SEED, "position": POSITION, "epoch": POSITION})
    require(state, {"page": PAGES, "held_out": Range("", 0, 0.5), "feature_map": feature_maps.MAPS})
    require(state, {"svm_detail": SVM_DETAILS, "network_detail": NETWORK_DETAILS})
    require(state, {"point": POSITION, "unit": POSITION, "beat": POSITION})
    if state.entry and min(state.entry) < 0:
        raise InputError(f"entry must be a row and a column from 0 up, got {state.entry}")
    words.check(state)


def inputs(state: State) -> object:
    return msgspec.structs.replace(
        state, position=None, epoch=None, svm_detail=SOLUTION, unit=0, beat=0, entry=None
    )


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    among = state.training
    xy, labels = state.points.xy[among], state.points.labels[among]
    if state.page == WORDS_PAGE:
        yield word_study(state)
    elif not len(among) or len(among) > MOST_POINTS:
        yield Refusal("too_many" if len(among) else "no_points")
    elif labels.min() == labels.max():
        yield Refusal("one_label")
    elif state.shows_step:
        yield first_step(state)
    elif state.hard and state.page == SVM_PAGE:
        yield _hard_margin(state, ExactPoints(xy), labels)
    else:
        pair = opposite_twins(ExactPoints(xy), labels)
        twins = (int(among[pair[0]]), int(among[pair[1]])) if pair else None
        last = previous.learner if isinstance(previous, Fit) else None
        # A restart is quick, but where it may depend on the way there, a fresh fit follows.
        restart = state.page == SVM_PAGE and len(among) >= _FEWEST_TO_RESTART
        starts = [last, None] if isinstance(last, Machine) and restart else [None]
        linear = state.kernel == "linear" and state.page in (PERCEPTRON_PAGE, SVM_PAGE)
        lines_fail = linear and isinstance(separate(ExactPoints(xy), labels), Overlap)
        try:
            for start in starts:
                learner = _learn(state, xy, labels, start)
                if not isinstance(learner, Machine) or learner.converged:
                    yield Fit(learner, twins, lines_fail, _held_losses(state, learner))
                    if isinstance(learner, Machine) and _is_the_only_optimum(learner):
                        return
                elif start is None:
                    yield Refusal("unfinished")
        except NotSolved:
            raise
        except InputError:
            yield Refusal("overflow")


def _is_the_only_optimum(machine: Machine) -> bool:
    """The RBF kernel's Gram matrix is regular, so only copies of a point can share their α."""
    optimum = machine.optimum
    return bool(optimum and isinstance(machine.kernel, Rbf) and not optimum.other_alphas)


def word_study(state: State) -> words.Study:
    return words.study(state.positive_words, state.negative_words, state.new_word, state.p, BUDGET)


def first_step(state: State) -> OneStep:
    """On one point, from the weights with which the training starts."""
    xy, labels, among, at = (
        state.points.xy,
        state.points.labels,
        state.training,
        state.stepped_point,
    )
    start = train_network(xy[among], labels[among], state.units, state.rate, 0, state.seed)
    x = (xy[at] - start.centre) / start.spread
    step = one_step(start.history[0], x, int(labels[at]), state.rate)
    return OneStep(step, start.centre, start.spread)


def _learn(
    state: State, xy: Floats, labels: Ints, start: Machine | None
) -> DualRun | Machine | Training | Lifted:
    if state.page == NETWORK_PAGE:
        return train_network(xy, labels, state.units, state.rate, state.epochs, state.seed)
    if state.page == LIFT_PAGE:
        lifted = PointSet(feature_maps.lift_as_on_paper(state.feature_map, xy), labels)
        return Lifted(lifted, shattering.explain(lifted.xy, labels))
    state.kernel_function.ceiling(state.points.xy * 10)  # the view reaches past the points
    if state.page == PERCEPTRON_PAGE:
        return train_dual(xy, labels, state.kernel_function, BUDGET)
    return soft_margin(
        ExactPoints(xy),
        labels,
        state.kernel_function,
        state.C,
        start,
        MOST_SVM_STEPS,
        MOST_SVM_WORK,
    )


def _hard_margin(state: State, points: ExactPoints, labels: Ints) -> Result:
    kernel = state.kernel_function
    try:
        kernel.ceiling(state.points.xy * 10)
        machine = hard_margin(points, labels, kernel, MOST_SVM_STEPS, MOST_SVM_WORK)
    except NoHardMargin as proof:
        indices = tuple(state.training[list(proof.indices)].tolist())
        rows = list(proof.indices)
        if state.kernel != "linear" and np.ptp(points.floats[rows], axis=0).any():
            return Inseparable(indices, None)
        few = smallest_conflict(
            points.subset(rows), labels[rows], Overlap(tuple(range(len(indices))))
        )
        parts = tuple(tuple(indices[at] for at in part) for part in few.parts)
        witness = Witness(few.kind, parts)
        return Inseparable(witness.indices, witness)
    except TooNarrow:
        return Refusal("too_narrow")
    except InputError:
        return Refusal("overflow")
    return Fit(machine, None) if machine else Refusal("unfinished")


def _held_losses(state: State, learner: object) -> Floats | None:
    if not isinstance(learner, Training) or not state.held.any():
        return None
    xy, labels = state.points.xy[state.held], state.points.labels[state.held]
    epochs = np.unique(np.linspace(0, state.epochs, 100).round().astype(int)).tolist()
    return np.array([(epoch, learner.loss(xy, labels, epoch)) for epoch in epochs])


def run_timeline(run: DualRun) -> RunTimeline:
    return RunTimeline(run.update_checks, run.checks, len(run.scorer.labels))


def moment(state: State, fit: Fit) -> int:
    """The number of updates or epochs at the playback position."""
    if isinstance(fit.learner, DualRun):
        timeline = run_timeline(fit.learner)
        return timeline.updates_at(resolved(state.position, timeline))
    return (
        resolved(state.epoch, EpochTimeline(state.epochs))
        if isinstance(fit.learner, Training)
        else 0
    )


def tested(state: State, fit: Fit) -> int | None:
    """The position, among the training points, of the one that the kernel perceptron is testing."""
    if not isinstance(fit.learner, DualRun):
        return None
    timeline = run_timeline(fit.learner)
    at = resolved(state.position, timeline)
    return (at - 1) % timeline.checks_per_pass if 0 < at < timeline.end else None


def scorer(state: State, fit: Fit, exact: bool = False) -> Score | None:
    learner, now = fit.learner, moment(state, fit)
    if isinstance(learner, DualRun):
        return lambda xy: (learner.settled_scores if exact else learner.scores)(xy, now)
    if isinstance(learner, Training):
        return lambda xy: learner.scores(xy, now)
    if isinstance(learner, Machine):
        return learner.decision_function
    line = learner.explanation.hypothesis
    if not isinstance(line, HalfSpace):
        return None
    side = unit_side(line.w, line.b)
    return lambda xy: feature_maps.lift(state.feature_map, xy) @ side[:2] + side[2]


def sampled(points: PointSet, seed: int) -> PointSet:
    kept, old = datasets.subsample(seed, len(points), MOST_POINTS), points.caption
    source = f"Sample of {old.source or 'your points'}"
    caption = msgspec.structs.replace(old, source=source, seed=None, note="")
    return PointSet.of(points.xy[kept], points.labels[kept], caption)


def known_answer() -> KnownAnswer[State]:
    edited = State(points=XOR.points(), C=100)
    return KnownAnswer(lambda _state: edited, "4 support vectors")
