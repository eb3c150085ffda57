"""Exercises on margins."""

from decimal import ROUND_FLOOR
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import ANY_NUMBER, Attempt, Goal, Judgement, Solution, close
from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.margins.model import Result, State
from statlearn_app.text.numbers import Range, counted, short, vector
from statlearn_core.draws import Draws
from statlearn_core.exact.decimals import decimal_value, square_root
from statlearn_core.exact.separation import Gap, separate

Try = Attempt[State, Result]

_LINE = ("w1", "w2", "b", "anchor", "chosen")


def _without_both_labels(state: State) -> str:
    return "" if state.points.has_both_labels else "it needs points of both labels"


def _not_separating(attempt: Try) -> Judgement | None:
    if attempt.state.side is None:
        return Judgement(False, "With w = 0 there is no line.")
    wrong = int(attempt.result.wrong.sum())
    if wrong:
        return Judgement(
            False, f"The line has {counted(wrong, 'point')} on it or on the wrong side."
        )
    return None


def _judge_nearness(attempt: Try) -> Judgement:
    if objection := _not_separating(attempt):
        return objection
    result, points = attempt.result, attempt.state.points
    best = separate(result.rivals.exact, points.labels)
    assert isinstance(best, Gap)
    least = result.margins.functional(result.weakest)
    share_squared = least**2 / result.margins.length_squared / best.gamma_squared
    reached = (
        f"Your margin is {short(100 * square_root(share_squared), 3, ROUND_FLOOR)}% of the "
        "maximal one."
    )
    if share_squared >= (1 - decimal_value(attempt.target) / 100) ** 2:
        return Judgement(True, reached)
    return Judgement(False, f"{reached} The nearest point is {points.tinted_name(result.weakest)}.")


def _best_line(attempt: Try) -> Solution[State]:
    best = separate(attempt.result.rivals.exact, attempt.given.points.labels)
    if not isinstance(best, Gap):
        return Solution("No line separates these points.")
    w1, w2, b = (float(f"{value:.6g}") for value in unit_side(best.w, best.b))
    middle = np.array(best.link, dtype=float).mean(axis=0)
    state = replace(attempt.given, w1=w1, w2=w2, b=b, anchor=tuple(middle.tolist()))
    return Solution(
        "The best line halves the shortest link between the two convex hulls, square on.",
        replace(state, show_best=True, show_hulls=True),
    )


def _judge_canonical(attempt: Try) -> Judgement:
    if objection := _not_separating(attempt):
        return objection
    margins, weakest = attempt.result.margins, attempt.result.weakest
    least = margins.functional(weakest)
    if abs(least - 1) <= Fraction(1, 200):
        geometric = short(margins.geometric(weakest))
        return Judgement(True, f"The geometric margin is now 1/‖w‖: {geometric}, as before.")
    return Judgement(False, f"The least functional margin is {short(least)}.")


def _canonical(attempt: Try) -> Solution[State]:
    least = attempt.result.margins.functional(attempt.result.weakest)
    scale = float(f"{attempt.given.scale / least:.6g}") if least > 0 else 0
    if not 1e-6 <= scale <= 1e6:
        return Solution("No factor on offer does it for this line.")
    return Solution(
        f"Divide w and b by the least functional margin, {short(least)}.",
        replace(attempt.given, scale=scale),
    )


def _distance_task(state: State, _target: float) -> str:
    (w, b), at = state.hyperplane, state.chosen_point
    return (
        f"The line has w = {vector(w)} and b = {short(b)}. What is the geometric margin of "
        f"{state.points.name(at)} = {vector(state.points.xy[at].tolist())}?"
    )


def _judge_distance(attempt: Try) -> Judgement:
    (typed,), margins, at = attempt.typed, attempt.result.margins, attempt.state.chosen_point
    geometric = margins.geometric(at)
    if close(typed, geometric):
        return Judgement(True, f"It is {short(geometric)}.")
    if close(typed, -geometric):
        return Judgement(False, "The size is right. The sign says which side it is on: mind y.")
    if close(abs(typed), abs(float(margins.functional(at)))):
        return Judgement(False, "That is the size of the functional margin. Divide by ‖w‖.")
    if close(abs(typed), abs(margins.per_length(margins.product(at)))):
        return Judgement(False, "That is the length of the projection. Did you add b?")
    return Judgement(False, "That is not its distance from the line.")


def _distance(attempt: Try) -> Solution[State]:
    margins, at = attempt.result.margins, attempt.state.chosen_point
    length, geometric = square_root(margins.length_squared), margins.geometric(at)
    return Solution(
        f"The functional margin is {short(margins.functional(at))} and ‖w‖ is {short(length)}, "
        f"which gives {short(geometric)}.",
        typed=(float(f"{geometric:.4g}"),),
    )


def _other_point_and_line(state: State, seed: int) -> State:
    rng = Draws(seed)
    w1, w2 = (rng.shuffled([3, 4]) * rng.choice([-1, 1], 2)).tolist()
    places = rng.shuffled([(x, y) for x in range(-3, 4) for y in range(-3, 4)])[:4]
    points = PointSet.of(places, rng.shuffled([1, 1, -1, -1]))
    b = int(rng.integers(-5, 6))
    return replace(state, points=points, w1=w1, w2=w2, b=b, scale=1, chosen=0, anchor=(0, 0))


GOALS: dict[str, Goal[State, Result]] = {
    "near_best": Goal(
        title="Come within so many per cent of the maximal margin",
        task=lambda _state, gap: (
            f"Drag and turn the line until its margin is within {short(gap)}% of the maximal one."
        ),
        hint="The best line is equally far from the nearest + and the nearest −, and turning it "
        "either way makes things worse.",
        judge=_judge_nearness,
        target=Range("The shortfall in per cent", 0.1, 100),
        usual_target=5,
        free=_LINE,
        hides=("evidence",),
        unfit=_without_both_labels,
        solve=_best_line,
    ),
    "canonical": Goal(
        title="Rescale to a functional margin of 1",
        task=lambda _state, _: "Rescale w and b so that the line's functional margin is 1.",
        hint="Every functional margin is multiplied by the factor. Which is the least?",
        judge=_judge_canonical,
        free=("chosen",),
        controls=("scale",),
        unfit=_without_both_labels,
        solve=_canonical,
    ),
    "distance": Goal(
        title="Work out the chosen point's geometric margin",
        task=_distance_task,
        hint="It is $y(w\\cdot x+b)/\\Vert w\\Vert$, where y is the point's label.",
        judge=_judge_distance,
        asks={"Margin": ANY_NUMBER},
        hides=("answer",),
        unfit=lambda state: (
            "" if len(state.points) and state.side else "it needs a point and a line"
        ),
        solve=_distance,
        vary=_other_point_and_line,
    ),
}
