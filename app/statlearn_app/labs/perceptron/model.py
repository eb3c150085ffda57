"""A run is computed once; the playback position only indexes into it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from statlearn_app.contract.limits import POSITION, SEED, require
from statlearn_app.contract.model import KnownAnswer
from statlearn_app.contract.run_timeline import RunTimeline
from statlearn_app.contract.timeline import resolved
from statlearn_app.drawing.hyperplanes import Hyperplane
from statlearn_app.drawing.points import PointState
from statlearn_app.labkit.linear_examples import AND, TWO_GROUPS
from statlearn_app.text.numbers import Range
from statlearn_core import perceptron
from statlearn_core.arrays import Bools, Ints
from statlearn_core.exact.point_margins import Margins
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners import novikoff
from statlearn_core.learners.novikoff import Guarantee
from statlearn_core.learners.perceptron_history import Check
from statlearn_core.perceptron import Run

PAGES = {"step": "Step", "bound": "Mistake bound", "dual": "Dual"}
STEP_PAGE, BOUND_PAGE, DUAL_PAGE = PAGES
CODE = {"perceptron": STEP_PAGE, "dual_perceptron": DUAL_PAGE}
_MOST_CHARTED = 400  # updates at which the errors are counted

RANGES = {
    "eta": Range("η", 1e-9, 1e9),
    "budget": Range("The budget", 1, 1_000_000, whole=True),
}
CONTROLS = {
    "points": "Example",
    "bias": "Bias step",
    "eta": "η",
    "order": "Visit",
    "seed": "Seed",
    "budget": "Budget",
    "pocket": "Pocket",
    "scale": "Scale data",
    "tools": "Drawing tools",
}


class State(PointState, frozen=True):
    bias: Literal["radius", "unit", "none"] = "radius"
    eta: float = 1.0
    order: Literal["cyclic", "shuffled", "random_mistake"] = "cyclic"
    seed: int = 1
    budget: int = 10_000
    position: int | None = 0
    pocket: bool = False
    page: str = STEP_PAGE
    hidden: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Result:
    inputs: object
    guarantee: Guarantee
    run: Run | None = None
    errors: tuple[Ints, Ints] | None = None  # numbers of updates, and the mistakes after them
    all_errors: Ints | None = None  # after every update; only the pocket needs them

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
class Step:
    """One moment of a run. `check` is None at its start and at its end."""

    run: Run
    check: Check | None
    ended: bool
    updates: int
    before: Hyperplane
    after: Hyperplane
    wrong: Bools  # the mistakes under `after`, which include every score of 0


def initial() -> State:
    return State(points=TWO_GROUPS.points())


def check(state: State) -> None:
    require(state, {**RANGES, "seed": SEED, "position": POSITION, "page": PAGES})


def run_inputs(state: State) -> object:
    return state.points, state.bias, state.eta, state.order, state.seed, state.budget


def inputs(state: State) -> object:
    return run_inputs(state), state.pocket, state.page == BOUND_PAGE


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    xy, labels = state.points.xy, state.points.labels
    if not len(xy):
        return
    if previous and previous.inputs == run_inputs(state):
        result = previous if state.pocket else replace(previous, all_errors=None)
    else:
        result = Result(run_inputs(state), novikoff.guarantee(ExactPoints(xy), labels, state.bias))
    yield result
    run = result.run or perceptron.train(
        xy, labels, state.eta, state.bias, state.budget, order=state.order, seed=state.seed
    )
    yield (result := replace(result, run=run))
    total = len(run.mistakes)
    if state.page == BOUND_PAGE and result.errors is None:
        updates = np.linspace(0, total, min(total, _MOST_CHARTED) + 1).round().astype(np.int64)
        yield (result := replace(result, errors=(updates, run.history.error_counts(updates))))
    if state.pocket and result.all_errors is None:
        yield replace(result, all_errors=run.history.error_counts(np.arange(total + 1)))


def step_at(result: Result | None, position: int | None) -> Step | None:
    if result is None or result.run is None or result.timeline is None:
        return None
    history, timeline = result.run.history, result.timeline
    at = resolved(position, timeline)
    check = history.check(at - 1) if 0 < at < timeline.end else None
    updates = timeline.updates_at(at)
    after = history.hyperplane(updates)
    before = history.hyperplane(updates - 1) if check and check.mistake else after
    return Step(
        result.run, check, at == timeline.end, updates, before, after, history.wrong(updates)
    )


def margins(step: Step, hyperplane: Hyperplane) -> Margins:
    examples = step.run.history.examples
    return Margins(examples.points, examples.labels, *hyperplane)


def mispredicted(step: Step) -> Bools:
    """Fewer than the mistakes where a − point has a score of 0, since that score predicts −."""
    examples = step.run.history.examples
    says_minus = Margins(examples.points, np.ones_like(examples.labels), *step.after).wrong()
    wrong: Bools = says_minus != (examples.labels < 0)
    return wrong


def known_answer() -> KnownAnswer[State]:
    return KnownAnswer(lambda _state: State(points=AND.points(), position=None), "17 updates")
