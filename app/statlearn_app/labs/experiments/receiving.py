"""Sets up the experiment that tries out a calculation of the PAC calculator."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from statlearn_app.contract.commands import Command, Edit, Notify
from statlearn_app.contract.handover import (
    BoundTest,
    CoinTest,
    ConjunctionTest,
    IntervalTest,
    within,
)
from statlearn_app.contract.settings import settings_of
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.experiments.coins import page as coins
from statlearn_app.labs.experiments.enough_examples import page as enough_examples
from statlearn_app.labs.experiments.holdout import page as holdout
from statlearn_app.labs.experiments.state import State


class _Match(NamedTuple):
    """A state on the experiment's page, the numbers that it should take, and how it differs."""

    state: State
    numbers: Mapping[str, float]
    note: str = ""


def _interval(state: State, test: IntervalTest) -> _Match:
    return _Match(
        replace(state, **holdout.PAGE.where, redraw="test"),
        {"test_size": test.n, "confidence": test.confidence},
        "Here the classifier is simulated, so each trial counts its own errors.",
    )


def _coins(state: State, test: CoinTest) -> _Match:
    count = math.floor(math.exp(min(test.capacity, 700)) + 1e-6)
    most = int(settings_of(State)["coins"].range.most)
    numbers = {"coins": min(count, most), "flips": test.n, "deviation": test.epsilon}
    note = f"Each coin stands for a rule, and {most:,} is the most here. Your class is larger."
    return _Match(replace(state, **coins.PAGE.where), numbers, note if count > most else "")


def _game(state: State, test: BoundTest) -> _Match:
    state = replace(state, **enough_examples.PAGE.where, breach="none", concept="rectangle")
    note = ""
    numbers = {"n": test.n, "epsilon": test.epsilon, "delta": test.delta}
    if isinstance(test, ConjunctionTest):
        state, variables = replace(state, concept="conjunction"), test.capacity / math.log(3)
        wanted, allowed = math.floor(variables + 1e-9), settings_of(State)["variables"].range
        numbers["variables"] = taken = min(max(wanted, int(allowed.least)), int(allowed.most))
        if taken != wanted:
            size = "smaller" if taken < wanted else "larger"
            note = f"The class here is that of the conjunctions of {taken} variables, "
            note += f"which is {size} than yours."
        elif variables - numbers["variables"] > 1e-9:
            note = "The class here is that of the conjunctions nearest below your |H| in size."
    elif test.capacity != 4:
        note = "The class here is that of the rectangles, whose VC dimension is 4."
    return _Match(state, numbers, note)


def receive(now: Showing[State, Any], test: BoundTest | IntervalTest) -> Command:
    if isinstance(test, IntervalTest):
        state, numbers, note = _interval(now.state, test)
    elif isinstance(test, CoinTest):
        state, numbers, note = _coins(now.state, test)
    else:
        state, numbers, note = _game(now.state, test)
    values, changes = within({name: settings_of(State)[name].range for name in numbers}, numbers)
    edit = Edit(replace(state, trials=1000, **values), "Take numbers")
    remark = f"{note} {changes}".strip()
    return (edit, Notify(remark)) if remark else edit
