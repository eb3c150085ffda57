"""What every page does with its trials: it runs more, quotes them, and saves them."""

import dataclasses
import math
from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command, Edit, Export
from statlearn_app.contract.page import Page, Walk
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Value, setting
from statlearn_app.labs.experiments.common.batch import Batch
from statlearn_app.labs.experiments.state import MOST_TRIALS, State
from statlearn_app.text.markup import Markup, Verdict
from statlearn_app.text.numbers import typed
from statlearn_core.arrays import Bools, Floats
from statlearn_core.experiments import Experiment

_STOPS = (1, 2, 3, 4, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000)  # of the clicker
_STEPS = {"Another trial (→)": 1, "1,000 more": 1000, "Back to the first": -MOST_TRIALS}

B = TypeVar("B", bound=Batch[Any])
Now = Showing[State, Any]


def _as_csv(batch: Batch[Experiment]) -> bytes:
    """A cell is empty where its quantity does not exist."""
    lines = [",".join(("trial", *batch.experiment.columns))]
    for number, row in enumerate(batch.rows.tolist(), start=1):
        lines.append(",".join([str(number), *(typed(v) if math.isfinite(v) else "" for v in row)]))
    return "\n".join([*lines, ""]).encode()


RUNNING = Verdict(Markup("Running the trials…"), is_pending=True)
TRIALS = setting(State, "trials")
TRIALS_AS_CSV = Export("Save trials as CSV", "trials.csv", lambda now: _as_csv(now.result))


def trials_of(*settings: str) -> Callable[[State], object]:
    """The `inputs` of a page whose trials depend on these settings."""
    return attrgetter("seed", "trials", *settings)


def mean_over_trials(state: State, values: Floats | Bools) -> Value:
    """The mean of a count or a yes for each trial. It has no value until all the trials are in."""
    return Fraction(int(values.sum()), state.trials) if len(values) >= state.trials else None


def _step(now: Now, count: int) -> Command:
    done = len(now.result.rows) if now.result and now.is_stopped else now.state.trials
    trials = min(max(done + count, 1), MOST_TRIALS)
    return Edit(replace(now.state, trials=trials), "Run trials", gesture="trials")


def _buttons(now: Now) -> ui.Part:
    steps = (ui.Button(text, partial(_step, now, count)) for text, count in _STEPS.items())
    return ui.row(*steps, ui.Spring())


def _walk(now: Now) -> Walk:
    at = bisect_right(_STOPS, now.state.trials) - 1
    return Walk(at, len(_STOPS) - 1, lambda stop: Browse({"trials": _STOPS[stop]}))


def _walked(state: State) -> State:
    return replace(state, trials=max(state.trials, _STOPS[-1]))


def with_trials(page: Page[State, B]) -> Page[State, B]:
    """The page, with the buttons, the keys and the clicker's stops that run more trials."""
    return dataclasses.replace(
        page,
        footer=_buttons,
        walk=_walk,
        step=_step,
        exports=[TRIALS_AS_CSV, *page.exports],
        ties=dataclasses.replace(page.ties, walked=_walked),
        code=["bounds", *page.code],
    )
