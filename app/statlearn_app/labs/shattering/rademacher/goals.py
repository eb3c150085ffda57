"""Exercises on the Rademacher complexity: work it out, defeat the class, and reach a value."""

from fractions import Fraction
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution, close
from statlearn_app.drawing.conflicts import named
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.tasks import drawn, slip, staged, whole_places
from statlearn_app.labs.shattering.rademacher.analysis import Study
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.exact_numbers import is_number
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted, typed
from statlearn_core import shattering
from statlearn_core.arrays import Ints
from statlearn_core.draws import Draws
from statlearn_core.hypotheses.base import labels_of
from statlearn_core.theory.rademacher import MOST_EXACT, fewest_misses, mean_fit

Try = Attempt[State, Study]

_MOST_PLACED = 8
_NEAR = Fraction(1, 20_000)  # a target is typed to four decimals


def _needs(state: State, most: int) -> str:
    return "" if 0 < len(state.points) <= most else f"it needs 1 to {most} points"


def _exact(attempt: Try) -> tuple[Ints, Fraction]:
    tally, complexity = attempt.result.of_all_tosses, attempt.result.complexity
    assert tally is not None
    assert complexity is not None
    return tally, complexity


def _judge_value(attempt: Try) -> Judgement:
    (answer,), (tally, complexity), size = attempt.typed, _exact(attempt), attempt.result.size
    if close(answer, float(complexity)):
        return Judgement(True, Markup(f"R{is_number(complexity).text}."))
    if not 0 <= answer <= 1:
        return Judgement(False, Markup("R is always from 0 to 1. Have you divided by n?"))
    slips = (
        (float(1 + complexity) / 2, "That is the share of right labels. A miss counts −1, not 0."),
        (tally[0] / (1 << size), "That is the share of perfect fits. The other tosses count too."),
    )
    usual = "Too high. Some tosses leave more misses than you counted."
    if answer < complexity:
        usual = "Too low. Have you found the very best fit of each toss?"
    known = slip(answer, ((value, Markup(words)) for value, words in slips))
    return Judgement(False, known or Markup(usual))


def _value(attempt: Try) -> Solution[State]:
    (tally, complexity), size = _exact(attempt), attempt.result.size
    counts = list(enumerate(tally.tolist()))
    listed = "\n".join(f"- {counted(m, 'miss', 'misses')}: {count:,}" for m, count in counts)
    total = sum(m * count for m, count in counts)
    return Solution(
        Markdown(
            f"Count the {1 << size:,} possible tosses by the misses of their best fit."
            f"\n\n{listed}\n\n"
            rf"So $R = 1-\frac{{2}}{{{size}}}\cdot\frac{{{total}}}{{{1 << size}}}"
            f"{is_number(complexity).latex}$."
        ),
        typed=(float(complexity),),
    )


def _distances(state: State) -> Ints:
    return fewest_misses(state.shown.labellings(state.points.xy), len(state.points))


def _hardest_task(state: State, _target: float) -> Markdown:
    misses = counted(int(_distances(state).max()), "label")
    return Markdown(
        f"Be the unluckiest coin. Label these points so that even the best {state.shown.noun} "
        f"misses **{misses}**."
    )


def _judge_hardest(attempt: Try) -> Judgement:
    assert attempt.result.fits
    misses, most = int(attempt.result.fits.misses[0]), len(_exact(attempt)[0]) - 1
    found = f"The best {attempt.state.shown.noun} misses {counted(misses, 'label')}"
    if misses == most:
        return Judgement(True, Markup(f"{found}, and no toss leaves more misses."))
    return Judgement(False, Markup(f"{found}. Other labels force more misses."))


def _hardest(attempt: Try) -> Solution[State]:
    given, (tally, _) = attempt.given, _exact(attempt)
    labels = labels_of(int(_distances(given).argmax()), len(given.points))
    return Solution(
        Markdown(
            f"These labels leave {counted(len(tally) - 1, 'miss', 'misses')}. Of all "
            f"{1 << len(labels):,} possible tosses, the number that do so is {tally[-1]:,}."
        ),
        replace(given, points=given.points.relabelled(labels)),
    )


def _unfit_for_hardest(state: State) -> str:
    if objection := _needs(state, MOST_EXACT):
        return objection
    if state.toss != 0:
        return "it needs the points’ own labels in sight, before the first toss"
    return "" if _distances(state).any() else "it needs points that are not shattered"


def _is_on_target(complexity: Fraction, target: float) -> bool:
    return abs(complexity - Fraction(repr(target))) <= _NEAR


def _judge_reach(attempt: Try) -> Judgement:
    points, size = attempt.state.points, len(attempt.given.points)
    if len(points) != size:
        return Judgement(False, Markup(f"You have {counted(len(points), 'point')}, not {size}."))
    for pair in combinations(range(size), 2):
        if np.array_equal(*points.xy[list(pair)]):
            return Judgement(False, Markup(f"{named(points, pair)} are at one place. Move one."))
    complexity, count = _exact(attempt)[1], attempt.result.count or 0
    found = f"With {counted(count, 'labelling')}, R{is_number(complexity).text}"
    if _is_on_target(complexity, attempt.target):
        return Judgement(True, Markup(f"{found}."))
    way = "high" if complexity > attempt.target else "low"
    return Judgement(False, Markup(f"{found}, which is too {way}."))


def _reach(attempt: Try) -> Solution[State]:
    """Small grids are rich in rows, and so in different values."""
    given, size = attempt.given, len(attempt.given.points)

    def make(rng: Draws) -> PointSet:
        xy = whole_places(rng, size, int(rng.integers(2, 5)))
        in_a_row = int(rng.integers(0, size + 1))
        xy[:in_a_row] = np.column_stack([np.arange(in_a_row) - in_a_row // 2, [0] * in_a_row])
        return PointSet.of(xy, given.points.labels)

    def suits(points: PointSet) -> bool:
        tally = shattering.misses_tally(given.shown.labellings(points.xy), size)
        is_distinct = len(np.unique(points.xy, axis=0)) == size
        return is_distinct and _is_on_target(mean_fit(tally, size), attempt.target)

    points = drawn(0, make, suits, given.points)
    if not suits(points):
        return Solution(Markdown("The lab found no such points. There may be none."))
    return Solution(Markdown("These points have that complexity."), replace(given, points=points))


def _other_places(state: State, seed: int) -> State:
    """Points whose labels are not yet the hardest, and whose hardest are not too rare."""

    def make(rng: Draws) -> PointSet:
        return PointSet.of(whole_places(rng, len(state.points), 4))

    def suits(points: PointSet) -> bool:
        distances = _distances(replace(state, points=points))
        is_hardest = distances == distances.max()
        return bool(not is_hardest[-1] and is_hardest.mean() >= 0.01)

    return replace(state, points=drawn(seed, make, suits, state.points))


GOALS: dict[str, Goal[State, Study]] = {
    "rademacher_value": Goal(
        title="Work out the Rademacher complexity",
        task=lambda state, _: Markdown(
            f"What is the Rademacher complexity $R$ of {state.shown.title} on these points? "
            "Their own labels play no part, since a coin gives them new ones."
        ),
        hint=staged(
            "List every possible toss of the labels. Which of them can the class fit perfectly?",
            "For each other toss, find the fewest misses $m$. Its best fit is $1-2m/n$.",
            "$R$ is the mean of the best fits of all the possible tosses.",
        ),
        judge=_judge_value,
        asks={"R": Range("R", -1e6, 1e6)},
        free=("labels",),
        hides=("answer",),
        unfit=lambda state: _needs(state, MOST_EXACT),
        solve=_value,
    ),
    "hardest_toss": Goal(
        title="Find the labels that the class fits worst",
        task=_hardest_task,
        by_mouse="Double-click a point to flip it.",
        hint=staged(
            "Flipping one label changes the fewest misses by one at most.",
            "Look for small groups of points that the class cannot label as you like.",
        ),
        judge=_judge_hardest,
        free=("labels",),
        hides=("evidence", "playback"),
        unfit=_unfit_for_hardest,
        solve=_hardest,
        vary=_other_places,
    ),
    "reach_complexity": Goal(
        title="Move the points to a given Rademacher complexity",
        task=lambda state, target: Markdown(
            f"Move these points, each to a place of its own, so that {state.shown.title} have "
            f"**R = {typed(target)}** on them, to four decimals."
        ),
        hint=staged(
            "R changes only when the possible labellings do.",
            "Points that are exactly in a row, or exactly level, often lose labellings.",
        ),
        judge=_judge_reach,
        target=Range("The complexity", 0, 1),
        usual_target=0.875,
        free=("places", "toss"),
        snaps=True,
        unfit=lambda state: _needs(state, _MOST_PLACED),
        solve=_reach,
    ),
}
