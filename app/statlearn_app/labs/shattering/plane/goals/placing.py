"""Placing points so that they have many labellings, or few."""

from functools import lru_cache
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import (
    Goal,
    Judgement,
    Solution,
)
from statlearn_app.contract.point_edits import (
    ADDED,
)
from statlearn_app.drawing.conflicts import named
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.classes.base import ShownClass
from statlearn_app.labkit.tasks import (
    drawn,
    not_one_more,
    staged,
)
from statlearn_app.labs.shattering.plane import narration
from statlearn_app.labs.shattering.plane.counting import Count
from statlearn_app.labs.shattering.plane.goals.labelling import (
    Try,
    being_tried,
    count_of,
    first_impossible,
)
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Markup, plain
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted, vector
from statlearn_core.draws import Draws
from statlearn_core.exact.decimals import decimal_value

_SIZE = Range("The number of points", 1, 10, whole=True)
_POINTS = ("places", "labels")
_GRID = [(x, y) for x in range(-6, 7) for y in range(-6, 7)]
_DIRECTIONS = (1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (1, -2)


def _nearly_in_a_row(state: State) -> bool:
    xy = state.points.xy
    spreads = np.linalg.svd(xy - xy.mean(axis=0), compute_uv=False)
    row_matters = len(xy) > 2 and state.shown.rows_matter
    return row_matters and bool(spreads[-1] < 0.05 * spreads[0])


def _judge_set(attempt: Try, shattered: bool) -> Judgement:
    state, size = attempt.state, len(attempt.state.points)
    if size != attempt.target:
        return Judgement(
            False, Markup(f"You have {counted(size, 'point')}, not {attempt.target:g}.")
        )
    for pair in combinations(range(size), 2) if _unshattered(state.shown, size) else ():
        if np.array_equal(*state.points.xy[list(pair)]):
            return Judgement(
                False, Markup(f"{named(state.points, pair)} are at one place. Move one.")
            )
    failing = first_impossible(state, attempt.result)
    if failing is None:
        advice = " The points are nearly in a row, but not exactly. G snaps to the grid."
        nearly = advice if not shattered and _nearly_in_a_row(state) else ""
        return Judgement(shattered, Markup(f"All {2**size:,} labellings are possible.{nearly}"))
    points = failing.points
    explanation = state.shown.explain(points)
    return Judgement(not shattered, narration.proof(points, explanation, state.shown))


def _shattered_set(attempt: Try) -> Solution[State]:
    state, size = attempt.given, int(attempt.target)
    xy = state.shown.shattered_set(size)
    if len(xy) < size <= (state.shown.maths.vc_dim or 0):
        return Solution(Markdown(f"The largest such set that we know has {len(xy)}."))
    if len(xy) < size:
        return Solution(Markdown(f"There is no such set. {plain(state.shown.argument)}"))
    return Solution(Markdown("This set is shattered."), replace(state, points=PointSet.of(xy)))


def _unshattered(shown: ShownClass, size: int) -> list[list[int]] | None:
    """Distinct points, unless so few are always shattered."""
    # A row of three defeats every built-in class in the plane, a column of two the features of x₁
    # alone, and two points on either side of the origin those that read the distance from it.
    row, column = [[at, at] for at in range(size)], [[0, at] for at in range(size)]
    across = [[2 * at - 1, 0] for at in range(size)]
    sets = [row] if shown.on_a_line else [row, column, across]  # a line has no room for a column
    return next((xy for xy in sets if not shown.shatters(np.array(xy, float))), None)


def _defeat_task(state: State, size: float) -> Markdown:
    plural = "distinct points" if _unshattered(state.shown, int(size)) else "points"
    return Markdown(
        f"Place {counted(int(size), 'point', plural)} that {state.shown.title} cannot shatter."
    )


def _row(attempt: Try) -> Solution[State]:
    size, shown = int(attempt.target), attempt.given.shown
    xy = _unshattered(shown, size) or [[0, 0]] * size
    if shown.shatters(np.array(xy, float)):
        if shown.typed and not shown.has_two_sides:
            return Solution(
                Markdown("It takes a point at which every feature is 0. There may be none.")
            )
        return Solution(Markdown("There is no such set: one point can always take either label."))
    points = PointSet.of(xy, np.resize([1, -1], size))
    return Solution(Markdown("This set is not shattered."), replace(attempt.given, points=points))


@lru_cache(maxsize=8)
def _leanest(given: State) -> tuple[tuple[int, int], int, int]:
    """The best whole place for one more point, the labellings before, and those that it adds.

    A labelling splits in two if a line through the new point gives it. As such a line turns once
    round, it passes each line to an old point twice.
    """
    old = [(decimal_value(x), decimal_value(y)) for x, y in given.points.xy.tolist()]
    lines, _, place = min(
        (len({(v - y) / (u - x) if u != x else None for u, v in old}), x * x + y * y, (x, y))
        for x, y in _GRID
        if all(u != x or v != y for u, v in old)
    )
    return place, len(given.shown.labellings(given.points.xy)), 2 * lines


def _fewest_task(state: State, _target: float) -> Markdown:
    _, before, more = _leanest(state)
    return Markdown(
        f"Half-planes label these {len(state.points)} points in {before} ways. Add **one** point, "
        f"at a new place, so that there are **at most {before + more}** labellings."
    )


def _judge_fewest(attempt: Try) -> Judgement:
    if objection := not_one_more(attempt):
        return objection
    points = attempt.state.points
    if (points.xy[:-1] == points.xy[-1]).all(axis=1).any():
        return Judgement(
            False, Markup("The new point is on an old one. Give it a place of its own.")
        )
    (_, before, more), count = _leanest(attempt.given), count_of(attempt)
    found = f"There are {count} labellings"
    if count <= before + more:
        return Judgement(True, Markup(f"{found}. The growth function counts only the richest set."))
    if count == before + 2 * len(attempt.given.points):
        return Judgement(
            False, Markup(f"{found}: the new point is not exactly in a row with two others.")
        )
    return Judgement(False, Markup(f"{found}. A row has taken some away, but not enough."))


def _fewest(attempt: Try) -> Solution[State]:
    place, before, more = _leanest(attempt.given)
    return Solution(
        Markdown(
            f"Put it at {vector(place)}. From there it takes only {counted(more // 2, 'line')} to "
            f"reach all the old points, and each line adds two labellings: {before} + {more} = "
            f"{before + more}."
        ),
        replace(attempt.given, points=attempt.given.points.added(place, 1)),
    )


def _two_crossing_pairs(state: State, seed: int) -> State:
    def make(rng: Draws) -> PointSet:
        directions = rng.shuffled(_DIRECTIONS)[:2].repeat(2, axis=0)
        xy = rng.integers(-2, 3, 2) + directions * rng.choice([-3, -2, -1, 1, 2, 3], (4, 1))
        return PointSet.of(rng.shuffled(xy))

    def suits(points: PointSet) -> bool:
        # The crossing must be in view, and 14 labellings mean that no three are in a row.
        if np.abs(points.xy).max() > 5 or len(state.shown.labellings(points.xy)) < 14:
            return False
        place = _leanest(replace(state, points=points))[0]
        return bool(((points.xy.min(axis=0) <= place) & (place <= points.xy.max(axis=0))).all())

    return replace(state, points=drawn(seed, make, suits, state.points))


def _not_for_lines(state: State) -> str:
    suits = state.shown.is_every_line and 2 <= len(state.points) <= 10
    return being_tried(state) or ("" if suits else "it needs half-planes, and 2 to 10 points")


GOALS: dict[str, Goal[State, Count]] = {
    "shatter": Goal(
        title="Shatter so many points",
        task=lambda state, size: Markdown(
            f"Place {counted(int(size), 'point')} that {state.shown.title} shatter."
        ),
        hint=staged(
            "Look at a labelling that fails. Which point is trapped?",
            "Each point must be free to differ from all the others. Spread them out.",
        ),
        judge=lambda attempt: _judge_set(attempt, shattered=True),
        target=_SIZE,
        usual_target=3,
        free=_POINTS,
        controls=("tools",),
        unfit=being_tried,
        solve=_shattered_set,
    ),
    "defeat": Goal(
        title="Place so many points that are not shattered",
        task=_defeat_task,
        hint=staged("One impossible labelling is enough.", "Let some points hem another in."),
        judge=lambda attempt: _judge_set(attempt, shattered=False),
        target=_SIZE,
        usual_target=3,
        free=_POINTS,
        controls=("tools",),
        unfit=being_tried,
        snaps=True,
        solve=_row,
    ),
    "fewest": Goal(
        title="Add a point that brings the fewest new labellings",
        task=_fewest_task,
        by_mouse="Click to add it, and drag to move it.",
        hint=staged(
            "Which arrangement of three points has fewer labellings than a triangle?",
            "Each row of three loses labellings. Try a place in a row with two old points.",
            "One place can be in several rows at once.",
        ),
        judge=_judge_fewest,
        free=(ADDED,),
        hides=("verdict", "evidence"),
        unfit=_not_for_lines,
        snaps=True,
        solve=_fewest,
        vary=_two_crossing_pairs,
    ),
}
