"""Exercises in shattering."""

from itertools import combinations

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import ANY_COUNT, Attempt, Goal, Judgement, Solution
from statlearn_app.drawing.conflicts import named
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.shattering import model, narration
from statlearn_app.labs.shattering.classes.base import ShownClass
from statlearn_app.labs.shattering.model import MOST_IN_GALLERY, Result, State
from statlearn_app.text.markup import plain
from statlearn_app.text.numbers import Range, counted

Try = Attempt[State, Result]

_SIZE = Range("The number of points", 1, 10, whole=True)
_POINTS = ("places", "labels")


def _not_in_the_plane(state: State) -> str:
    if not state.on_canvas:
        return f"it needs the canvas, not the page “{model.PAGES[state.page]}”"
    return "it needs “Try it” switched off" if state.attempt is not None else ""


def _not_listed(state: State) -> str:
    most = min(MOST_IN_GALLERY, state.shown.maths.count_limit)
    wrong_size = "" if 0 < len(state.points) <= most else f"it needs 1 to {most} points"
    return _not_in_the_plane(state) or wrong_size


def _first_impossible(state: State, result: Result) -> State | None:
    labellings = result.labellings
    impossible = labellings.gallery(only_impossible=True).tolist() if labellings else []
    return model.with_labelling(state, impossible[0]) if impossible else None


def _nearly_in_a_row(state: State) -> bool:
    xy = state.points.xy
    spreads = np.linalg.svd(xy - xy.mean(axis=0), compute_uv=False)
    row_matters = len(xy) > 2 and state.shown.rows_matter
    return row_matters and bool(spreads[-1] < 0.05 * spreads[0])


def _judge_set(attempt: Try, shattered: bool) -> Judgement:
    state, size = attempt.state, len(attempt.state.points)
    if size != attempt.target:
        return Judgement(False, f"You have {counted(size, 'point')}, not {attempt.target:g}.")
    for pair in combinations(range(size), 2) if _unshattered(state.shown, size) else ():
        if np.array_equal(*state.points.xy[list(pair)]):
            return Judgement(False, f"{named(state.points, pair)} are at one place. Move one.")
    failing = _first_impossible(state, attempt.result)
    if failing is None:
        nearly = " The points are nearly in a row, but not exactly. G snaps to the grid."
        nearly *= not shattered and _nearly_in_a_row(state)
        return Judgement(shattered, f"All {2**size:,} labellings are possible.{nearly}")
    points = failing.points
    explanation = state.shown.explain(points)
    return Judgement(not shattered, narration.proof(points, explanation, state.shown))


def _shattered_set(attempt: Try) -> Solution[State]:
    state, size = attempt.given, int(attempt.target)
    xy = state.shown.shattered_set(size)
    if len(xy) < size:
        return Solution(f"There is no such set. {plain(state.shown.argument)}")
    return Solution("This set is shattered.", replace(state, points=PointSet.of(xy)))


def _unshattered(shown: ShownClass, size: int) -> list[list[int]] | None:
    """Distinct points, unless so few are always shattered."""
    # A row of three defeats every built-in class in the plane, a column of two those that read
    # x₁ only, and two points on either side of the origin those that read the distance from it.
    sets = (
        [[at, at] for at in range(size)],
        [[0, at] for at in range(size)],
        [[2 * at - 1, 0] for at in range(size)],
    )
    return next((xy for xy in sets if not shown.shatters(np.array(xy, float))), None)


def _defeat_task(state: State, size: float) -> str:
    plural = "distinct points" if _unshattered(state.shown, int(size)) else "points"
    return f"Place {counted(int(size), 'point', plural)} that {state.shown.title} cannot shatter."


def _row(attempt: Try) -> Solution[State]:
    size, shown = int(attempt.target), attempt.given.shown
    xy = _unshattered(shown, size) or [[0, 0]] * size
    if shown.shatters(np.array(xy, float)):
        if shown.typed:
            return Solution("It takes a point at which every feature is 0. There may be none.")
        return Solution("There is no such set: one point can always take either label.")
    points = PointSet.of(xy, np.resize([1, -1], size))
    return Solution("This set is not shattered.", replace(attempt.given, points=points))


def _judge_labelling(attempt: Try) -> Judgement:
    state, explanation = attempt.state, attempt.result.explanation
    reason = narration.proof(state.points, explanation, state.shown)
    return Judgement(not explanation.realisable, reason)


def _impossible_labelling(attempt: Try) -> Solution[State]:
    state = _first_impossible(attempt.given, attempt.result)
    return Solution("This one is impossible." if state else "Every labelling is possible.", state)


def _judge_hypothesis(attempt: Try) -> Judgement:
    state, wrong = attempt.state, tuple(attempt.state.wrong)
    if not wrong:
        return Judgement(True, "Every point gets its label.")
    more = f", and {len(wrong) - 5:,} more" * (len(wrong) > 5)
    return Judgement(False, f"Still wrong: {named(state.points, wrong[:5])}{more}.")


def _count(attempt: Try) -> int:
    assert attempt.result.labellings
    return len(attempt.result.labellings.possible)


def _judge_count(attempt: Try) -> Judgement:
    (typed,), count, size = attempt.typed, _count(attempt), len(attempt.state.points)
    if typed == count:
        return Judgement(True, f"{count:,} of the {2**size:,} labellings are possible.")
    if typed > 2**size:
        return Judgement(False, f"There are only {2**size:,} labellings in all.")
    if typed > count:
        return Judgement(False, "Too many. Is each one possible, and counted only once?")
    return Judgement(False, "Too few. Try each number of + points, from none to all.")


GOALS: dict[str, Goal[State, Result]] = {
    "shatter": Goal(
        title="Shatter so many points",
        task=lambda state, size: (
            f"Place {counted(int(size), 'point')} that {state.shown.title} shatter."
        ),
        hint="Each point must be free to differ from all the others. Spread them out.",
        judge=lambda attempt: _judge_set(attempt, shattered=True),
        target=_SIZE,
        usual_target=3,
        free=_POINTS,
        controls=("tools",),
        unfit=_not_in_the_plane,
        solve=_shattered_set,
    ),
    "defeat": Goal(
        title="Place so many points that are not shattered",
        task=_defeat_task,
        hint="One impossible labelling is enough. Let some points hem another in.",
        judge=lambda attempt: _judge_set(attempt, shattered=False),
        target=_SIZE,
        usual_target=3,
        free=_POINTS,
        controls=("tools",),
        unfit=_not_in_the_plane,
        snaps=True,
        solve=_row,
    ),
    "impossible": Goal(
        title="Find an impossible labelling",
        task=lambda state, _: (
            f"Label these points so that {state.shown.title} cannot match. "
            "Double-click one to flip it."
        ),
        hint="Which points, once they are +, force another to be + as well?",
        judge=_judge_labelling,
        free=("labels",),
        hides=("verdict", "evidence"),
        unfit=_not_listed,
        solve=_impossible_labelling,
    ),
    "realise": Goal(
        title="Drag a hypothesis to match the labels",
        task=lambda state, _: (
            f"Drag the round handles until your {state.shown.noun} gets every point right."
        ),
        hint="Cover the + points first, then draw back from each − point.",
        judge=_judge_hypothesis,
        free=("attempt",),
        hides=("verdict", "evidence"),
        unfit=lambda state: "it needs “Try it” switched on" if state.attempt is None else "",
    ),
    "count": Goal(
        title="Count the possible labellings",
        task=lambda state, _: f"In how many ways can {state.shown.title} label these points?",
        hint="Count those with no +, then those with one +, and so on.",
        judge=_judge_count,
        asks={"Labellings": ANY_COUNT},
        free=("labels",),
        hides=("answer",),
        unfit=_not_listed,
        solve=lambda attempt: Solution("The gallery lists them.", typed=(_count(attempt),)),
    ),
}
