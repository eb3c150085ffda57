"""What an explicit feature map mends, and what it spoils."""

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import Goal, Judgement, Solution
from statlearn_app.contract.point_edits import ADDED
from statlearn_app.labkit.tasks import (
    HOW_TO_ADD,
    MOST_LISTED,
    drawn,
    not_one_more,
    placed,
    separable_points,
    staged,
    widest,
)
from statlearn_app.labs.kernels.common.goals import NO_FIT, Try
from statlearn_app.labs.kernels.lift.analysis import Lifted, Result, mapped
from statlearn_app.labs.kernels.lift.narration import conflict
from statlearn_app.labs.kernels.state import MAP_TITLES, State
from statlearn_app.text.markup import Markup, label_sign
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import vector


def _judge_map(attempt: Try) -> Judgement:
    lifted = attempt.result
    if not isinstance(lifted, Lifted):
        return NO_FIT
    if witness := lifted.witness:
        return Judgement(False, Markup(f"After this map, {conflict(lifted, witness)}."))
    return Judgement(True, Markup("After this map a straight line separates them."))


def _judge_folding(attempt: Try) -> Judgement:
    if objection := not_one_more(attempt):
        return objection
    if not widest(attempt.state.points):
        return Judgement(
            False, Markup("Now no line separates them before the map. One still must.")
        )
    judged = _judge_map(attempt)
    if judged.passed:
        return Judgement(
            False, Markup("A line separates them before the map, and another after it.")
        )
    if judged is NO_FIT:
        return judged
    return Judgement(True, Markup(f"A line separates them in the plane. {judged.reason}"))


def _folded(given: State) -> tuple[State, int] | None:
    """With a point that the map sends to the same place as one of the other label, and that one."""
    points = given.points
    images = mapped(given).xy
    for at, (x, y) in enumerate(points.xy[:MOST_LISTED].tolist()):
        for twin in ((-x, -y), (-x, y), (x, -y), (y, x)):
            more = points.added(twin, -points.labels[at])
            meets = np.array_equal(mapped(replace(given, points=more)).xy[-1], images[at])
            if meets and widest(more):
                return replace(given, points=more), at
    return None


def _folding(attempt: Try) -> Solution[State]:
    if (found := _folded(attempt.given)) is None:
        return Solution(Markdown("No mirror image of the first points does it. Another place may."))
    state, twin = found
    points = state.points
    return Solution(
        Markdown(
            f"Put a {label_sign(points.labels[-1])} at {vector(points.xy[-1].tolist())}. The map "
            f"sends both it and {placed(points, twin)} to {vector(mapped(state).xy[-1].tolist())}, "
            "and no rule can give one place two labels."
        ),
        state,
    )


def _separable_both_ways(state: State, seed: int) -> State:
    def suits(new: State) -> bool:
        around_origin = (new.points.xy.min(axis=0) < -1) & (new.points.xy.max(axis=0) > 1)
        return bool(around_origin.all() and widest(mapped(new)) and _folded(new))

    return drawn(seed, lambda rng: replace(state, points=separable_points(rng, 6, 4)), suits, state)


def _not_ready_made(state: State) -> str:
    is_own = state.has_own_map or state.on_a_line
    return "it needs points in the plane, and one of the ready-made maps" if is_own else ""


GOALS: dict[str, Goal[State, Result]] = {
    "lift": Goal(
        title="Choose the map that makes the points separable",
        task=lambda _state, _: Markdown(
            "Choose a map after which a straight line separates the points."
        ),
        hint=staged(
            "Look at where each label lies. What do its points have in common?",
            "Which quantity is large for one label and small for the other?",
        ),
        judge=_judge_map,
        controls=("feature_map",),
        unfit=_not_ready_made,
        hides=("verdict",),
    ),
    "fold": Goal(
        title="Add a point with which the map does harm",
        task=lambda state, _: Markdown(
            f"The map is φ(x) = {MAP_TITLES.get(state.feature_map, 'as typed')}. "
            "Add **one** point so that a line "
            f"still separates the labels in the plane, but none does after the map."
        ),
        by_mouse=HOW_TO_ADD,
        hint=staged(
            "The map forgets something about a point. What?",
            "Find two different places that the map sends to the same place.",
            "Add the mirror image of a point, with the other label, where a line still allows it.",
        ),
        judge=_judge_folding,
        free=(ADDED,),
        hides=("verdict",),
        unfit=_not_ready_made,
        solve=_folding,
        vary=_separable_both_ways,
    ),
}
