"""The maximal-margin line, and the points that hold it in place."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR
from fractions import Fraction
from functools import partial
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
    ERASED,
    only_erased,
)
from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.drawing.points import MOST_LETTERED, PointSet
from statlearn_app.labkit.tasks import (
    HOW_TO_ADD,
    drawn,
    not_one_more,
    separable_points,
    staged,
    widest,
)
from statlearn_app.labs.margins.goals.lines import (
    Try,
    not_separating,
    slanting,
    without_both_labels,
)
from statlearn_app.labs.margins.state import State
from statlearn_app.labs.margins.your_line.analysis import Result
from statlearn_app.text.markup import Markup, escape, listing
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, short, vector
from statlearn_core.draws import Draws
from statlearn_core.exact.decimals import decimal_value, square_root
from statlearn_core.exact.separation import Gap, separate

_LINE = ("w1", "w2", "b", "anchor", "chosen")
_NO_BEST = "No line separates the given points, so none is best."
_HALF = Fraction(45, 100), Fraction(55, 100)


def _judge_nearness(attempt: Try) -> Judgement:
    if objection := not_separating(attempt):
        return objection
    result, points = attempt.result, attempt.state.points
    best = separate(result.rivals.exact, points.labels)
    assert isinstance(best, Gap)
    least = result.margins.functional(result.weakest)
    share_squared = least**2 / result.margins.length_squared / best.gamma_squared
    reached = Markup(
        f"Your margin is {short(100 * square_root(share_squared), 3, ROUND_FLOOR)}% of the "
        "maximal one."
    )
    if share_squared >= (1 - decimal_value(attempt.target) / 100) ** 2:
        return Judgement(True, reached)
    return Judgement(
        False, Markup(f"{reached} The nearest point is {points.tinted_name(result.weakest)}.")
    )


def _best_line(attempt: Try) -> Solution[State]:
    best = separate(attempt.result.rivals.exact, attempt.given.points.labels)
    if not isinstance(best, Gap):
        return Solution(Markdown("No line separates these points."))
    w1, w2, b = (float(f"{value:.6g}") for value in unit_side(best.w, best.b))
    middle = np.array(best.link, dtype=float).mean(axis=0)
    state = replace(attempt.given, w1=w1, w2=w2, b=b, anchor=tuple(middle.tolist()))
    return Solution(
        Markdown("The best line halves the shortest link between the two convex hulls, square on."),
        replace(state, show_best=True, show_hulls=True),
    )


def _needed(points: PointSet, best: Gap) -> tuple[int, ...]:
    """The fewest points with the same best line. In the plane, three always do."""

    def suffice(kept: tuple[int, ...]) -> bool:
        gap = widest(PointSet.of(points.xy[list(kept)], points.labels[list(kept)]))
        return gap is not None and gap.gamma_squared == best.gamma_squared

    return next(filter(suffice, (c for size in (2, 3) for c in combinations(best.support, size))))


def _judge_support(attempt: Try) -> Judgement:
    given, points = attempt.given.points, attempt.state.points
    if not only_erased(given, points):
        return Judgement(False, Markup("Points may only be erased. Undo, or start again."))
    if (best := widest(given)) is None:
        return Judgement(False, escape(_NO_BEST))
    if (now := widest(points)) is None:
        return Judgement(False, Markup("Without both labels there is no best line. Undo."))
    old, new = (short(square_root(gap.gamma_squared)) for gap in (best, now))
    # Erasing cannot narrow the margin, and the best line is unique, so the margin tells all.
    if now.gamma_squared != best.gamma_squared:
        return Judgement(
            False,
            Markup(f"The margin has grown from {old} to {new}: you erased a support vector. Undo."),
        )
    if len(points) > len(_needed(given, best)):
        return Judgement(
            False, Markup(f"The margin is {old}, but fewer than {len(points)} points will do.")
        )
    return Judgement(
        True, Markup(f"These {len(points)} points alone give the same line, with margin {old}.")
    )


def _support(attempt: Try) -> Solution[State]:
    points = attempt.given.points
    if (best := widest(points)) is None:
        return Solution(Markdown(_NO_BEST))
    kept = _needed(points, best)
    return Solution(
        Markdown(
            f"Keep the points at {listing([vector(points.xy[at].tolist()) for at in kept])}. The "
            "shortest link between the two hulls ends on them or between them, and the best line "
            "halves that link."
        ),
        replace(
            attempt.given,
            points=points.without([at for at in range(len(points)) if at not in kept]),
            show_best=True,
        ),
    )


def _three_support_vectors(state: State, seed: int) -> State:
    def suits(points: PointSet) -> bool:
        best = widest(points)
        return best is not None and len(best.support) == len(_needed(points, best)) == 3

    points = drawn(seed, lambda rng: separable_points(rng, 8, 4, 0.8), suits, state.points)
    return replace(state, points=points)


def _judge_halving(attempt: Try) -> Judgement:
    if objection := not_one_more(attempt):
        return objection
    if (best := widest(attempt.given.points)) is None:
        return Judgement(False, escape(_NO_BEST))
    if (now := widest(attempt.state.points)) is None:
        return Judgement(False, Markup("Now no line separates the points."))
    squared = now.gamma_squared / best.gamma_squared
    if squared == 1:
        return Judgement(
            False, Markup("Nothing has changed: the new point is not within the margin.")
        )
    too_wide, too_narrow = squared > _HALF[1] ** 2, squared < _HALF[0] ** 2
    share = short(100 * square_root(squared), 3, ROUND_CEILING if too_wide else ROUND_FLOOR)
    advice = " The best line gives way to the new point." if too_wide else ""
    return Judgement(
        not (too_wide or too_narrow), Markup(f"The margin is {share}% of what it was.{advice}")
    )


def _halving(attempt: Try) -> Solution[State]:
    points = attempt.given.points
    if (best := widest(points)) is None:
        return Solution(Markdown(_NO_BEST))
    places = 2 - math.floor(math.log10(square_root(best.gamma_squared)))
    middle = np.array(best.link, dtype=float).mean(axis=0).round(places)
    return Solution(
        Markdown(
            f"Put a point of either label at {vector(middle.tolist())}, the middle of the shortest "
            "link between the two hulls. That halves the link, and the margin is always half of it."
        ),
        replace(attempt.given, points=points.added(middle, 1)),
    )


GOALS: dict[str, Goal[State, Result]] = {
    "near_best": Goal(
        title="Come within so many per cent of the maximal margin",
        task=lambda _state, gap: Markdown(
            f"Drag and turn the line until its margin is within {short(gap)}% of the maximal one."
        ),
        hint=staged(
            "Only the nearest points matter. Move the line away from the very nearest.",
            "The best line is equally far from the nearest + and the nearest −.",
            "It stands square on the shortest link between the hulls of the two labels.",
        ),
        judge=_judge_nearness,
        target=Range("The shortfall in per cent", 0.1, 100),
        usual_target=5,
        free=_LINE,
        hides=("evidence",),
        unfit=without_both_labels,
        solve=_best_line,
        vary=partial(slanting, count=8, margin=0.7),
    ),
    "support": Goal(
        title="Erase all but the points that fix the best line",
        task=lambda _state, _: Markdown(
            "Erase as many points as you can, without changing the maximal-margin line or its "
            "margin."
        ),
        by_mouse="Click a point and press Delete.",
        hint=staged(
            "Picture the widest street between the labels. Which points touch it?",
            "The street is as wide as the shortest link between the two convex hulls.",
            "That link ends at a corner of a hull, or on an edge, which takes both its corners.",
        ),
        judge=_judge_support,
        free=(ERASED, "chosen"),
        hides=("verdict", "evidence"),
        unfit=lambda state: (
            f"it needs at most {MOST_LETTERED} points" if len(state.points) > MOST_LETTERED else ""
        ),
        solve=_support,
        vary=_three_support_vectors,
    ),
    "halve": Goal(
        title="Add a point that halves the maximal margin",
        task=lambda _state, _: Markdown(
            "Add **one** point so that the maximal margin falls to **half** of what it is: from "
            "45% to 55%."
        ),
        by_mouse=HOW_TO_ADD,
        hint=staged(
            "A point that is beyond the margin, on its own side, changes nothing.",
            "The line moves away from a point within the margin, so both sides share the loss.",
            "The margin is half of the shortest link between the two hulls. Halve that link.",
        ),
        judge=_judge_halving,
        free=(ADDED, "chosen"),
        hides=("verdict", "evidence"),
        unfit=without_both_labels,
        solve=_halving,
        vary=lambda state, seed: replace(state, points=separable_points(Draws(seed), 6, 4, 1.2)),
    ),
}
