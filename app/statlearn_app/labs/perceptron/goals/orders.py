"""The same points in another order."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import permutations

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import (
    Goal,
    Judgement,
    Solution,
)
from statlearn_app.contract.point_edits import (
    REORDERED,
    only_reordered,
    rows,
)
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.tasks import (
    drawn,
    separable_points,
    staged,
)
from statlearn_app.labs.perceptron.common.analysis import Result
from statlearn_app.labs.perceptron.goals.setting import (
    Try,
    not_a_short_run,
    short_run,
)
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup, listing
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import counted, vector
from statlearn_core.draws import Draws

Order = tuple[tuple[float, ...], ...]  # each point's coordinates and label
Extreme = Callable[[Iterable[int]], int]

_MOST_POINTS = 5
_HOW = "Drag a row of the table by its letter. The letters follow the order."


def _as_points(order: Order) -> PointSet:
    table = np.array(order)
    return PointSet.of(table[:, :-1], table[:, -1])


def _updates(state: State) -> int:
    return len(short_run(state).mistakes)


@lru_cache(maxsize=8)
def _order_for(given: State) -> dict[int, Order]:
    """One for each number of updates that some order takes."""
    orders = permutations(rows(given.points))
    return {_updates(replace(given, points=_as_points(order))): order for order in orders}


def _task(extreme: Extreme, state: State, _target: float) -> Markdown:
    updates = counted(extreme(_order_for(state)), "update")
    word = "most" if extreme is max else "fewest"
    return Markdown(f"Reorder the points so that it takes **{updates}**, the {word} of any order.")


def _judge(extreme: Extreme, attempt: Try) -> Judgement:
    if not only_reordered(attempt.given.points, attempt.state.points):
        return Judgement(False, Markup("Only the order may change. Undo, or start again."))
    counts, updates = _order_for(attempt.given), _updates(attempt.state)
    takes = Markup(f"This order takes {counted(updates, 'update')}.")
    if updates != extreme(counts):
        return Judgement(False, takes)
    span = f" The orders take from {min(counts):,} to {max(counts):,}." if len(counts) > 1 else ""
    return Judgement(True, Markup(takes + span))


def _solve(extreme: Extreme, attempt: Try) -> Solution[State]:
    orders = _order_for(attempt.given)
    state = replace(attempt.given, points=_as_points(orders[extreme(orders)]))
    places = listing([vector(x) for x in state.points.xy.tolist()], "and then")
    mistakes = [state.points.name(at) for at in short_run(state).mistakes.tolist()]
    mistaken = f" The updates are then on {listing(mistakes)}." if len(mistakes) <= 20 else ""
    return Solution(Markdown(f"Visit {places}.{mistaken}"), state)


def _has_a_lucky_pair(state: State) -> bool:
    """A + and a − whose difference separates, with b = 0. The given order is not so lucky."""
    signed, plus = state.points.xy * state.points.labels[:, None], state.points.labels > 0
    lucky = any((signed @ (u + v) > 0).all() for u in signed[plus] for v in signed[~plus])
    return lucky and not not_a_short_run(state, _MOST_POINTS) and _updates(state) >= 4


def _has_a_worse_order(state: State) -> bool:
    if not_a_short_run(state, _MOST_POINTS) or (updates := _updates(state)) > 8:
        return False
    return updates + 3 <= max(_order_for(state)) <= 20


def _vary(suits: Callable[[State], bool], state: State, seed: int) -> State:
    def make(rng: Draws) -> State:
        return replace(state, points=separable_points(rng, len(state.points), 3))

    return drawn(seed, make, suits, state)


def _goal(
    extreme: Extreme, title: str, hint: Markdown, suits: Callable[[State], bool]
) -> Goal[State, Result]:
    return Goal(
        title=title,
        task=partial(_task, extreme),
        by_mouse=_HOW,
        hint=hint,
        judge=partial(_judge, extreme),
        free=(REORDERED, "position", "mended"),
        hides=("verdict", "evidence"),
        unfit=lambda state: not_a_short_run(state, _MOST_POINTS),
        solve=partial(_solve, extreme),
        vary=partial(_vary, suits),
    )


GOALS = {
    "best_order": _goal(
        min,
        "Find the order with the fewest updates",
        staged(
            "The first point is always a mistake. What are w and b after it?",
            "After one update on a + and one on a −, w points from the − to the +, and b is 0.",
            "Look for a + and a − whose difference is already a good w, and put them first.",
        ),
        _has_a_lucky_pair,
    ),
    "worst_order": _goal(
        max,
        "Find the order with the most updates",
        staged(
            "The first updates set the direction of w. Which points would set it worst?",
            "Try beginning with a + and a − whose difference would be a poor w.",
            "Play the run, and see which points undo each other's work. Then try them first.",
        ),
        _has_a_worse_order,
    ),
}
