"""A batch is the first `trials` trials of a seed, so asking for more keeps those already run."""

import math
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.handover import (
    BoundTest,
    CoinTest,
    ConjunctionTest,
    IntervalTest,
    within,
)
from statlearn_app.contract.limits import POSITION, SEED, require
from statlearn_app.contract.model import KnownAnswer
from statlearn_app.labs.experiments.state import RANGES as RANGES
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.stories import STORIES
from statlearn_app.labs.experiments.stories.base import Report
from statlearn_app.labs.experiments.stories.play import TABS
from statlearn_app.text.numbers import typed
from statlearn_core import InputError, experiments
from statlearn_core.arrays import Floats
from statlearn_core.experiments import Experiment
from statlearn_core.experiments.painted import CELLS, as_grid

_SECONDS_BETWEEN_REPORTS = 0.4
_TRIALS_AT_ONCE = 10

CODE = {"bounds": "", "perceptron": ""}
CONTROLS = {
    **{setting.field: setting.caption for story in STORIES.values() for setting in story.settings},
    "luck": "Luck δ",
    "arity": "Boolean variables k",
    "clues": "Examples to guess from",
    "deviation": "Deviation ε",
    "experiment": "Experiment",
    "trials": "Trials",
    "seed": "Seed",
}


@dataclass(frozen=True, eq=False)
class Result:
    experiment: Experiment
    seed: int
    rows: Floats
    report: Report


def initial() -> State:
    return State()


def check(state: State) -> None:
    require(state, {**RANGES, "seed": SEED, "experiment": STORIES})
    require(state, {"seen": POSITION, "page": TABS})
    for name, box in (("box", state.box), ("guess", state.guess)):
        if box and not all(0 <= low < high <= 1 for low, high in (box[::2], box[1::2])):
            raise InputError(f"{name} must be left, bottom, right, top, within the unit square")
    rows = state.generator
    if len(rows) != CELLS or not all(re.fullmatch(f"[0-9]{{{CELLS}}}", row) for row in rows):
        raise InputError(f"generator must be {CELLS} rows of {CELLS} digits")
    if not as_grid(rows).any():
        raise InputError("generator must give some cell a weight above 0")


def inputs(state: State) -> object:
    return state


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    story = STORIES[state.experiment]
    experiment = story.experiment(state)
    blocks = []
    if previous and (previous.experiment, previous.seed) == (experiment, state.seed):
        blocks.append(previous.rows[: state.trials])

    def so_far() -> Result:
        rows = np.concatenate(blocks)
        last = experiment.trial(state.seed, len(rows) - 1)
        return Result(experiment, state.seed, rows, story.report(state, experiment, rows, last))

    reported = -math.inf if story.live else time.monotonic()  # the first few follow the mouse
    for start in range(sum(map(len, blocks)), state.trials, _TRIALS_AT_ONCE):
        numbers = range(start, min(start + _TRIALS_AT_ONCE, state.trials))
        blocks.append(experiments.run(experiment, state.seed, numbers, state.trials))
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            yield so_far()
            reported = time.monotonic()
    yield so_far()


def as_csv(result: Result) -> str:
    """A cell is empty where its quantity does not exist."""
    lines = [",".join(("trial", *result.experiment.columns))]
    for number, row in enumerate(result.rows.tolist(), start=1):
        lines.append(",".join([str(number), *(typed(v) if math.isfinite(v) else "" for v in row)]))
    return "\n".join(lines) + "\n"


def testing(state: State, test: BoundTest | IntervalTest) -> tuple[State, str]:
    """The experiment that matches a calculation, and what had to differ."""
    note = ""
    wanted: dict[str, float]
    if isinstance(test, IntervalTest):
        state = replace(state, experiment="test_error", redraw="test")
        note = "Here the classifier is simulated, so each trial counts its own errors."
        wanted = {"test_size": test.n, "confidence": test.confidence}
    elif isinstance(test, CoinTest):
        state = replace(state, experiment="coins")
        coins = math.floor(math.exp(min(test.capacity, 700)) + 1e-6)
        wanted = {"coins": coins, "flips": test.n, "deviation": test.epsilon}
    else:
        state = replace(state, experiment="pac_game", breach="none", concept="rectangle")
        wanted = {"n": test.n, "epsilon": test.epsilon, "delta": test.delta}
        if isinstance(test, ConjunctionTest):
            state, variables = replace(state, concept="conjunction"), test.capacity / math.log(3)
            wanted["variables"] = math.floor(variables + 1e-9)
            if not RANGES["variables"].holds(wanted["variables"]):
                note = "The class here is one of conjunctions."
            elif variables - wanted["variables"] > 1e-9:
                note = "The class here is that of the conjunctions nearest below your |H| in size."
        elif test.capacity != 4:
            note = "The class here is that of the rectangles, whose VC dimension is 4."
    values, remark = within(RANGES, wanted)
    return replace(state, trials=1000, **values), f"{note} {remark}".strip()


def known_answer() -> KnownAnswer[State]:
    return KnownAnswer(lambda _state: State(bits=2, players=2), "chance of 0.4375")  # 1 − (3/4)²
