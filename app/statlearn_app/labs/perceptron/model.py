"""A run is computed once; the playback position only indexes into it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Literal

import numpy as np

from statlearn_app.contract.limits import POSITION, SEED, require
from statlearn_app.contract.model import KnownAnswer
from statlearn_app.contract.run_timeline import RunTimeline
from statlearn_app.contract.timeline import resolved
from statlearn_app.drawing.hyperplanes import Hyperplane
from statlearn_app.drawing.points import Example, PointState
from statlearn_app.labkit.linear_examples import AND, LINEAR_EXAMPLES
from statlearn_app.text.numbers import Range
from statlearn_core import InputError, perceptron
from statlearn_core.arrays import Bools, Ints
from statlearn_core.exact.point_margins import Margins
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners import novikoff, padding
from statlearn_core.learners.novikoff import Guarantee
from statlearn_core.learners.novikoff_proof import Squeeze, squeeze
from statlearn_core.learners.perceptron_history import Check
from statlearn_core.perceptron import Run

PAGES = {
    "step": "Step",
    "updates": "Updates",
    "bound": "Bound",
    "dual": "Dual",
    "practice": "Be the perceptron",
}
STEP_PAGE, UPDATES_PAGE, BOUND_PAGE, DUAL_PAGE, PRACTICE_PAGE = PAGES
STEP_VIEWS = {"algorithm": "The algorithm", "neuron": "As a neuron"}
BOUND_VIEWS = {"bound": "The bound", "proof": "Why it holds", "padding": "More features"}
BOUND, PROOF, PADDING = BOUND_VIEWS
CODE = {"perceptron": STEP_PAGE, "dual_perceptron": DUAL_PAGE}
_MOST_CHARTED = 400  # updates at which the errors are counted
MOST_PROVED = 120  # points or features, whichever are fewer: exact work grows as their fifth power

WEIGHT = Range("A weight", -1e12, 1e12)
RANGES = {
    "eta": Range("η", 1e-9, 1e9),
    "budget": Range("The most updates", 1, 1_000_000, whole=True),
    "b0": Range("The starting b", -1e12, 1e12),
    "padding": Range("The number of irrelevant features", 1, padding.MOST_FEATURES, whole=True),
    "padding_length": Range("Their length", 1e-12, 1e12),
}
CONTROLS = {
    "points": "Example",
    "bias": "b moves",
    "eta": "Rate η",
    "ties": "A score of 0",
    "w0": "Starting w",
    "b0": "Starting b",
    "order": "Visit",
    "seed": "Seed",
    "budget": "Most updates",
    "pocket": "Pocket",
    "scale": "Scale data",
    "padding": "Features N",
    "padding_length": "Their length",
    "tools": "Drawing tools",
}

# Under ηyR², each of its lines and each w stays in view.
FIRST_STEPS = Example.fixed(
    "First steps", [[-2, -2], [2, 0], [0, 3], [0, -2], [-3, 1], [3, -1]], [1, -1] * 3
)
MAJORITY = Example.fixed(
    "Majority of three",
    [[a, b, c] for a in (0, 1) for b in (0, 1) for c in (0, 1)],
    [-1, -1, -1, 1, -1, 1, 1, 1],
)
EXAMPLES = [FIRST_STEPS, *LINEAR_EXAMPLES, MAJORITY]


class State(PointState, frozen=True):
    any_dimension: ClassVar[bool] = True

    bias: Literal["radius", "unit", "none"] = "radius"
    eta: float = 1.0
    ties: Literal["mistake", "negative", "positive"] = "mistake"
    w0: tuple[float, ...] = ()  # zeros where it is too short
    b0: float = 0.0
    order: Literal["cyclic", "shuffled", "random_mistake"] = "cyclic"
    seed: int = 1
    budget: int = 10_000
    position: int | None = 0
    mended: bool = True  # at a mistake, whether its update has been made
    pocket: bool = False
    page: str = STEP_PAGE
    hidden: tuple[str, ...] = ()
    overview: bool = False  # whether the outcome, R and the best line show at every step
    step_view: str = "algorithm"
    bound_view: str = BOUND
    padding: int = 1000  # irrelevant features
    padding_length: float = 2.0

    @property
    def about_bound(self) -> str:
        """Which of BOUND_VIEWS is open, if any."""
        return self.bound_view if self.page == BOUND_PAGE else ""

    @property
    def start(self) -> tuple[float, ...]:
        return (*self.w0, *[0.0] * self.points.dimension)[: self.points.dimension]

    @property
    def starts_at_zero(self) -> bool:
        return not (any(self.start) or self.b0)

    @property
    def provable(self) -> bool:
        return min(len(self.points), self.points.dimension) <= MOST_PROVED

    @property
    def noun(self) -> str:
        return "line" if self.points.dimension == 2 else "hyperplane"


@dataclass(frozen=True, eq=False)
class PaddedRuns:
    radius_squared: Fraction
    bound: Fraction
    updates: dict[int, int | None]  # by the number of features added; None if it was stopped


@dataclass(frozen=True, eq=False)
class Result:
    inputs: object
    guarantee: Guarantee | None = None
    run: Run | None = None
    errors: tuple[Ints, Ints] | None = None  # numbers of updates, and the mistakes after them
    all_errors: Ints | None = None  # after every update; only the pocket needs them
    squeeze: Squeeze | None = None
    padded: PaddedRuns | None = None

    def pocketed(self, updates: int) -> tuple[int, int] | None:
        """The first update so far after which the fewest points were mistakes, and how many."""
        if self.all_errors is None:
            return None
        best = int(self.all_errors[: updates + 1].argmin())
        return best, int(self.all_errors[best])

    @property
    def timeline(self) -> RunTimeline | None:
        if self.run is None:
            return None
        history = self.run.history
        return RunTimeline(history.update_checks, history.checks, history.visiting.checks_per_pass)


@dataclass(frozen=True, eq=False)
class RunMoment:
    """One beat of a run. `check` is None at its start and at its end."""

    run: Run
    check: Check | None
    beat: Literal["start", "correct", "mistake", "update", "end"]
    updates: int  # that have been made
    before: Hyperplane  # the check
    after: Hyperplane  # its update, if it has one
    wrong: Bools  # the mistakes under `shown`

    @property
    def shown(self) -> Hyperplane:
        return self.before if self.beat == "mistake" else self.after


def initial() -> State:
    return State(points=FIRST_STEPS.points())


def check(state: State) -> None:
    require(state, {**RANGES, "seed": SEED, "position": POSITION, "page": PAGES})
    require(state, {"step_view": STEP_VIEWS, "bound_view": BOUND_VIEWS})
    if not all(map(WEIGHT.holds, state.w0)):
        raise InputError("w0 must hold numbers of at most 10¹² in size")


def run_inputs(state: State) -> object:
    rule = state.bias, state.eta, state.ties, state.start, state.b0
    return state.points, rule, state.order, state.seed, state.budget


def inputs(state: State) -> object:
    return run_inputs(state), state.pocket, state.about_bound, state.padding, state.padding_length


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    if not len(state.points):
        return
    result = Result(run_inputs(state))
    if previous and previous.inputs == result.inputs:
        result = replace(previous, padded=None)
        result = result if state.pocket else replace(result, all_errors=None)
    if state.about_bound == PADDING and state.provable:  # so that its page never blinks
        result = _with_guarantee(state, result)
        if result.guarantee and result.guarantee.gap and len(state.points) <= padding.MOST_POINTS:
            result = replace(result, padded=padded_runs(state, result))
    if state.points.dimension == 2:  # with more features the proof is the slow part
        yield (result := _with_guarantee(state, result))
    run = result.run or _train(state)
    yield (result := replace(result, run=run))
    total = len(run.mistakes)
    if state.about_bound == BOUND and result.errors is None:
        updates = _charted(run)
        yield (result := replace(result, errors=(updates, run.history.error_counts(updates))))
    if state.pocket and result.all_errors is None:
        yield (result := replace(result, all_errors=run.history.error_counts(np.arange(total + 1))))
    if result.guarantee is None and state.provable:
        yield (result := _with_guarantee(state, result))
    if state.about_bound == PROOF and result.guarantee and result.guarantee.bound:
        yield replace(result, squeeze=result.squeeze or squeeze_at(state, result))


def _charted(run: Run) -> Ints:
    total = len(run.mistakes)
    return np.linspace(0, total, min(total, _MOST_CHARTED) + 1).round().astype(np.int64)


def squeeze_at(state: State, result: Result, updates: Ints | None = None) -> Squeeze:
    """After these numbers of updates, or else along the whole run. There must be a bound."""
    assert result.run and result.guarantee and result.guarantee.gap
    updates = np.union1d(1, _charted(result.run)[1:]) if updates is None else updates
    return squeeze(result.run.history, result.guarantee.gap, state.bias, updates)


def padded_runs(state: State, result: Result) -> PaddedRuns:
    assert result.guarantee and result.guarantee.gap
    points, labels = ExactPoints(state.points.xy), state.points.labels
    counts = sorted(
        {*(digit * 10**power for digit in (1, 3) for power in range(6)), 10**6, state.padding}
    )
    pads = [padding.Padding(count, state.padding_length, state.seed) for count in counts]
    updates = {pad.features: pad.updates(points, labels, state.bias, state.budget) for pad in pads}
    radius_squared = pads[0].radius_squared(points)
    bound = novikoff.mistake_bound(radius_squared, result.guarantee.gap, state.bias)
    return PaddedRuns(radius_squared, bound, updates)


def _train(state: State) -> Run:
    return perceptron.train(
        state.points.xy,
        state.points.labels,
        state.eta,
        state.bias,
        state.budget,
        order=state.order,
        seed=state.seed,
        w0=state.start,
        b0=state.b0,
        ties=state.ties,
    )


def _with_guarantee(state: State, result: Result) -> Result:
    if result.guarantee:
        return result
    found = novikoff.guarantee(
        ExactPoints(state.points.xy), state.points.labels, state.bias, state.b0
    )
    return replace(result, guarantee=found if state.starts_at_zero else replace(found, bound=None))


def cannot_converge(state: State, guarantee: Guarantee | None) -> bool:
    """With b fixed, a tie rule may accept points on a line where none has them all off it."""
    if guarantee is None or guarantee.witness is None:
        return False
    return state.ties == "mistake" or not guarantee.needs_free_bias


def step_at(result: Result | None, position: int | None, mended: bool = True) -> RunMoment | None:
    if result is None or result.run is None or result.timeline is None:
        return None
    run, history, timeline = result.run, result.run.history, result.timeline
    at = resolved(position, timeline)
    check = history.check(at - 1) if 0 < at < timeline.end else None
    updates = timeline.updates_at(at)
    after = history.hyperplane(updates)
    if not (check and check.mistake):
        beat: Literal["start", "correct", "end"] = "correct" if check else "end" if at else "start"
        return RunMoment(run, check, beat, updates, after, after, history.wrong(updates))
    made, before = updates - (not mended), history.hyperplane(updates - 1)
    return RunMoment(
        run, check, "update" if mended else "mistake", made, before, after, history.wrong(made)
    )


def margins(step: RunMoment, hyperplane: Hyperplane) -> Margins:
    examples = step.run.history.examples
    return Margins(examples.points, examples.labels, *hyperplane)


def mispredicted(step: RunMoment) -> Bools:
    """Where a score of 0 is always a mistake, it still predicts −, which may be right."""
    examples = step.run.history.examples
    says_minus = Margins(examples.points, np.ones_like(examples.labels), *step.shown).wrong()
    wrong: Bools = (
        step.wrong & (says_minus != (examples.labels < 0))
        if examples.ties == "mistake"
        else step.wrong
    )
    return wrong


def known_answer() -> KnownAnswer[State]:
    return KnownAnswer(lambda _state: State(points=AND.points(), position=None), "17 updates")
