"""The example with an outlier, and the line from which the steps start on new points."""

from itertools import count
from typing import Any

from msgspec.structs import replace

from statlearn_app.contract.commands import Command, Edit, Notify
from statlearn_app.contract.showing import Showing, Unsaved
from statlearn_app.drawing.points import Example
from statlearn_app.labkit.linear_examples import TWO_GROUPS
from statlearn_app.labs.margins.state import State, with_lowest

_POINTS = TWO_GROUPS.points().added([5, -5], 1)
OUTLIER = Example.fixed("One outlier", _POINTS.xy.tolist(), _POINTS.labels.tolist())
_DEEPEST = 2  # from a deeper mistake, the exponential loss's first step overshoots by far
_CHOSEN_ELSEWHERE = Unsaved[object](None)  # new points, and the line that came with them


def on_new_points(state: State) -> State:
    """The same line, with w and b shortened until no mistake is deep.

    The outlier comes with the best lines, since they show what it does to each loss.
    """
    points = state.points
    if not len(points):
        return state
    w, b = state.hyperplane
    depth = -float((points.labels * (points.xy @ [*map(float, w)] + float(b))).min())
    if depth > _DEEPEST:
        divisors = (digit * 10**power for power in count() for digit in (1, 2, 5))
        divisor = next(one for one in divisors if depth <= _DEEPEST * one)
        w1, w2, offset = (float(value / divisor) for value in (*w, b))
        state = replace(state, w1=w1, w2=w2, b=offset, scale=1)
    return with_lowest(state, True) if points.caption.source == OUTLIER.title else state


def put_off(now: Showing[State, Any], state: State) -> State:
    """On another page the line stays as it is, until the user turns to the losses."""
    now[_CHOSEN_ELSEWHERE] = state.points, state.hyperplane
    return state


def on_turning_here(now: Showing[State, Any]) -> Command:
    """New points start as if they were chosen here, unless they or the line have changed since."""
    state, chosen = now.state, now[_CHOSEN_ELSEWHERE]
    now[_CHOSEN_ELSEWHERE] = None
    if chosen != (state.points, state.hyperplane) or (ready := on_new_points(state)) == state:
        return None
    edit = Edit(ready, "Suit the start to the losses")
    if ready.hyperplane == state.hyperplane:
        return edit
    return edit, Notify("The line is the same, but w and b are shorter, to suit the losses.")
