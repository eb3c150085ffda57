"""The numbers and objects that a scene's words can name."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from statlearn_app.contract.ties import (
    Drawn,
    Found,
    Given,
    Ties,
    Value,
    root,
    setting,
    vector,
    written_up,
)
from statlearn_app.labs.perceptron.common.analysis import Result
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.state import State

LONGEST_W = 10


def _of_step(name: str, meaning: str, value: Callable[[RunMoment], Value]) -> Found[State, Result]:
    def now(state: State, result: Result) -> Value:
        step = result.moment(state.position, state.mended)
        return value(step) if step else None

    return Found(name, meaning, now)


def _w(step: RunMoment) -> Value:
    return vector(step.shown[0]) if len(step.shown[0]) <= LONGEST_W else None


def _total(_state: State, result: Result) -> Value:
    return len(result.run.mistakes) if result.run and result.run.converged else None


def _radius(_state: State, result: Result) -> Value:
    return root(result.guarantee.radius_squared) if result.guarantee else None


def _gamma(_state: State, result: Result) -> Value:
    gap = result.guarantee.gap if result.guarantee else None
    return root(gap.gamma_squared) if gap else None


def _bound(_state: State, result: Result) -> Value:
    return written_up(result.guarantee.bound) if result.guarantee else None


_SIZE = Given[State]("n", "The number of points", lambda state: len(state.points))
_SETTINGS = setting(State, "eta"), setting(State, "budget")
OF_THE_STEP = (
    _of_step("w", "The weights at this step", _w),
    _of_step("b", "The bias at this step", lambda step: step.shown[1]),
    _of_step("updates", "The updates so far", lambda step: step.updates),
    _of_step(
        "mistakes", "How many points are mistakes at this step", lambda step: int(step.wrong.sum())
    ),
)
TOTAL = Found[State, Any]("total", "The updates of the whole run, if it converges", _total)
RADIUS = Found[State, Any]("R", "The largest length of a point", _radius)
GAMMA = Found[State, Any]("gamma", "The maximal margin γ, through the origin if b is fixed", _gamma)
BOUND = Found[State, Any]("bound", "The mistake bound", _bound)

WITHOUT_ANSWERS = Ties[State, Any](
    (_SIZE, *_SETTINGS),
    (
        Drawn("line", "The present line", "weight"),
        Drawn("w", "The arrow w", "weight"),
        Drawn("tested", "The ring on the point that is being checked", "focus"),
    ),
    has_points=True,
)
OF_THE_RUN = replace(
    WITHOUT_ANSWERS,
    numbers=(_SIZE, *OF_THE_STEP, TOTAL, RADIUS, GAMMA, BOUND, *_SETTINGS),
    objects=(
        *WITHOUT_ANSWERS.objects,
        Drawn("margins", "The distances of the points from the line", "weight"),
        Drawn("radius", "The circle of radius R", "warning"),
        Drawn("best", "The line of maximal margin", "best"),
        Drawn("margin", "The empty band around that line", "best"),
    ),
)


def with_numbers(
    ties: Ties[State, Any], *numbers: Given[State] | Found[State, Any]
) -> Ties[State, Any]:
    """Each takes the place of the number that has its name, or else is added."""
    by_name = ties.numbers_by_name | {number.name: number for number in numbers}
    return replace(ties, numbers=tuple(by_name.values()))
