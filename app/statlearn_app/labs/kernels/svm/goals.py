"""Giving up one point for a wider margin."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from decimal import ROUND_FLOOR
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import Goal, Judgement, Solution
from statlearn_app.contract.model import finished
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.tasks import drawn, one_of, staged
from statlearn_app.labs.kernels.common.goals import Try, errors, without_both_labels
from statlearn_app.labs.kernels.state import COSTS, State
from statlearn_app.labs.kernels.svm.analysis import Result, SvmFit, analyse
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted, short
from statlearn_core.draws import Draws

_AMPLE = 4  # times as wide: what a seed's points allow
_MOST_POINTS = 200


def _measured(state: State, result: Result) -> tuple[float, int] | None:
    """The margin 1/‖w‖ and the training errors, if the machine has a line."""
    if not isinstance(result, SvmFit):
        return None
    w = result.machine.w
    if w is None or not w.any():
        return None
    return 1 / math.hypot(*w), errors(state, result)[0]


@lru_cache(maxsize=32)
def _trained(state: State) -> tuple[float, int] | None:
    return _measured(state, finished(analyse(state, None)))


def _judge(attempt: Try) -> Judgement:
    before, now = _trained(attempt.given), _measured(attempt.state, attempt.result)
    if before is None or now is None:
        return Judgement(False, Markup("The machine finds no line with these settings."))
    if attempt.state == attempt.given:
        return Judgement(False, Markup(f"The margin starts at {short(now[0], 3)}."))
    times, wrong = now[0] / before[0], now[1]
    found = Markup(
        f"The margin is {short(times, 3, ROUND_FLOOR)} times what it was, with "
        f"{counted(wrong, 'point')} wrong."
    )
    if attempt.state.C > attempt.given.C and times < attempt.target:
        return Judgement(
            False, Markup(f"{found} A larger C makes slack dearer, and never widens it.")
        )
    return Judgement(times >= attempt.target and wrong <= 1, found)


def _widened(given: State, times: float, costs: Iterable[float]) -> State | None:
    """At the first of these C that does it."""
    if (before := _trained(given)) is None:
        return None
    for cost in costs:
        now = _trained(replace(given, C=cost))
        if now and now[0] >= times * before[0] and now[1] <= 1:
            return replace(given, C=cost)
    return None


def _solve(attempt: Try) -> Solution[State]:
    given, start = attempt.given, _trained(attempt.given)

    def is_narrow(cost: float) -> bool:  # the margin never grows with C
        now = _trained(replace(given, C=cost))
        return bool(start and now and now[0] < attempt.target * start[0])

    wide = COSTS[: bisect_left(COSTS, True, key=is_narrow)]
    if (state := _widened(given, attempt.target, reversed(wide))) is None:
        return Solution(Markdown("No C on the slider does it for these points."))
    return Solution(
        Markdown(
            f"At C = {short(state.C)}, slack is cheap enough for the machine to buy that width "
            "with it, and still dear enough for it to get at most one point wrong."
        ),
        state,
    )


def _with_a_stray(rng: Draws) -> PointSet:
    """Twelve + and five −, and a sixth − that has strayed to just short of the + points."""
    labels = np.repeat([1, -1], [12, 6])
    across, along = labels * rng.uniform(1.2, 3, 18), rng.uniform(-2.5, 2.5, 18)
    across[-1], along[-1] = rng.uniform(0.8, 1.1), rng.uniform(-1, 1)
    turned = (across + 1j * along) * np.exp(1j * rng.uniform(0, 2 * math.pi))
    size = one_of(rng, (0.5, 0.7, 1, 1.4))  # it moves the range of good C
    return PointSet.of((size * np.column_stack([turned.real, turned.imag])).round(2), labels)


def _vary(state: State, seed: int) -> State:
    def suits(new: State) -> bool:
        cheapest = _trained(replace(new, C=COSTS[0]))
        start = _trained(new) if cheapest and cheapest[1] > 1 else None
        return bool(start and start[1] == 0 and _widened(new, _AMPLE, (0.3, 1)))

    def make(rng: Draws) -> State:
        return replace(state, points=_with_a_stray(rng), C=COSTS[-1], held_out=0)

    return drawn(seed, make, suits, state)


def _not_a_soft_line(state: State) -> str:
    if state.kernel != "linear" or state.hard:
        return "it needs the SVM, with a linear kernel and a soft margin"
    too_many = f"it needs at most {_MOST_POINTS} points" if len(state.points) > _MOST_POINTS else ""
    return without_both_labels(state) or too_many


GOALS: dict[str, Goal[State, Result]] = {
    "widen": Goal(
        title="Widen the margin so many times, at the cost of one point",
        task=lambda _state, times: Markdown(
            f"Choose C so that the margin is **at least {short(times)} times** as wide as at the "
            "start, with **at most one** point on the wrong side of the line."
        ),
        hint=staged(
            "C is the price of each unit of slack.",
            "Make slack cheaper, and the machine will buy a wider margin with it.",
            "If it is too cheap, the machine gives up a whole group. Look between the extremes.",
        ),
        judge=_judge,
        target=Range("The factor", 1.1, 100),
        usual_target=3,
        controls=("C",),
        hides=("verdict", "evidence"),
        unfit=_not_a_soft_line,
        solve=_solve,
        vary=_vary,
    ),
}
