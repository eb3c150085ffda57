"""The page that the others in this folder are made from: the canvas, its verdict and its keys."""

from typing import Any

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.ties import (
    INFINITE,
    Drawn,
    Found,
    Given,
    Ties,
    Value,
    setting,
    written_up,
)
from statlearn_app.labs.shattering.common import ties
from statlearn_app.labs.shattering.plane import counting, narration, picture, stepping
from statlearn_app.labs.shattering.plane.counting import Count
from statlearn_app.labs.shattering.plane.goals import GOALS
from statlearn_app.labs.shattering.state import State, worth_seeing
from statlearn_core.theory.growth import sauer_sum


def _possible(state: State, result: Count) -> int | None:
    if result.labellings:
        return len(result.labellings.possible)
    return 1 << len(state.points) if result.shattered else None


def _impossible(state: State, result: Count) -> int | None:
    count = _possible(state, result)
    return None if count is None else (1 << len(state.points)) - count


def _vc_dim(state: State, _result: Count) -> Value:
    vc_dim = state.shown.maths.vc_dim
    if state.shown.maths.is_vc_dim_open:
        return None
    return INFINITE if vc_dim is None else vc_dim


def _sauer(state: State, _result: Count) -> int | None:
    maths = state.shown.maths
    if maths.vc_dim is None or maths.is_vc_dim_open:
        return None
    return sauer_sum(len(state.points), maths.vc_dim)


def _mistakes(state: State, _result: Count) -> int | None:
    return len(state.wrong) if state.is_trying else None


def _fits(_state: State, result: Count) -> int:
    return int(result.explanation.realisable)


_TIES = Ties[State, Count](
    numbers=(
        Given("n", "The number of points", lambda state: len(state.points)),
        Given("total", "2ⁿ, the number of labellings", lambda state: 1 << len(state.points)),
        ties.labelling_count(_possible),
        Found("impossible", "How many it cannot make", _impossible),
        ties.vc_dimension(_vc_dim),
        Found(
            "sauer",
            "Sauer's bound for n points",
            lambda state, result: written_up(_sauer(state, result)),
        ),
        Found("mistakes", "How many points the hypothesis that you drag gets wrong", _mistakes),
        Found("fits", "1 if the class can give the labels in sight, and 0 if not", _fits),
        setting(State, "k", lambda state: state.shown.field == "k"),
    ),
    objects=(Drawn("boundary", "The edge of the hypothesis that is drawn", "weight"),),
    has_points=True,
)

# Each page replaces what is its own. Its result is a Count, or extends one.
BASE = Page[State, Any](
    title="",
    where={},
    side=lambda _now: ui.Blank(),
    inputs=counting.inputs,
    analyse=counting.analyse,
    builds_on=counting.analyse,
    verdict=narration.verdict,
    picture=picture.canvas,
    needs_labels=False,
    worth_seeing=worth_seeing,
    walk=stepping.walk,
    step=stepping.step,
    shortcuts=(stepping.NEXT_IMPOSSIBLE, stepping.PREVIOUS_IMPOSSIBLE),
    goals=GOALS,
    ties=_TIES,
)
