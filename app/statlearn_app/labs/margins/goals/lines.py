"""A line's numbers, and the two margins that they give."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR
from fractions import Fraction
from functools import partial

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import (
    ANY_NUMBER,
    Attempt,
    Goal,
    Judgement,
    Solution,
    close,
)
from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.tasks import (
    drawn,
    listed,
    one_of,
    placed,
    separable_points,
    staged,
    widest,
)
from statlearn_app.labs.margins.state import State
from statlearn_app.labs.margins.your_line.analysis import Result
from statlearn_app.text.markup import Markup, label_sign
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted, short, vector
from statlearn_core.draws import Draws
from statlearn_core.exact.decimals import decimal_value, square_root
from statlearn_core.exact.point_margins import Margins
from statlearn_core.exact.points import ExactPoints

Try = Attempt[State, Result]

_NUMBERS = ("w1", "w2", "b")
_NO_LINE: Solution[State] = Solution(Markdown("No line separates these points."))


def without_both_labels(state: State) -> str:
    return "" if state.points.has_both_labels else "it needs points of both labels"


def not_separating(attempt: Try) -> Judgement | None:
    if attempt.state.side is None:
        return Judgement(False, Markup("With w = 0 there is no line."))
    wrong = int(attempt.result.wrong.sum())
    if wrong:
        return Judgement(
            False, Markup(f"The line has {counted(wrong, 'point')} on it or on the wrong side.")
        )
    return None


def _judge_canonical(attempt: Try) -> Judgement:
    if objection := not_separating(attempt):
        return objection
    margins, weakest = attempt.result.margins, attempt.result.weakest
    least = margins.functional(weakest)
    if abs(least - 1) <= Fraction(1, 200):
        geometric = short(margins.geometric(weakest))
        return Judgement(
            True, Markup(f"The geometric margin is now 1/‖w‖: {geometric}, as before.")
        )
    found = f"The least functional margin is {short(least)}."
    unscaled = float(least) / attempt.state.scale
    slips = (
        (square_root(margins.length_squared), "Now ‖w‖ is 1, which is another way to scale."),
        (float(least) / unscaled**2, "You multiplied by the old one. Divide by it."),
    )
    moved = attempt.state.scale != attempt.given.scale
    advice = next((words for ratio, words in slips if moved and close(ratio, 1)), "")
    return Judgement(False, Markup(f"{found} {advice}".strip()))


def _canonical(attempt: Try) -> Solution[State]:
    least = attempt.result.margins.functional(attempt.result.weakest)
    scale = float(f"{attempt.given.scale / float(least):.6g}") if least > 0 else 0
    if not 1e-6 <= scale <= 1e6:
        return Solution(Markdown("No factor on offer does it for this line."))
    return Solution(
        Markdown(f"Divide w and b by the least functional margin, {short(least)}."),
        replace(attempt.given, scale=scale),
    )


def _distance_task(state: State, _target: float) -> Markdown:
    (w, b), at = state.hyperplane, state.chosen_point
    return Markdown(
        f"The line has w = {vector(w, 15)} and b = {short(b, 15)}. What is the geometric margin of "
        f"{placed(state.points, at)}, whose label is {label_sign(state.points.labels[at])}1?"
    )


def _judge_distance(attempt: Try) -> Judgement:
    (typed,), margins, at = attempt.typed, attempt.result.margins, attempt.state.chosen_point
    geometric = margins.geometric(at)
    if close(typed, geometric):
        return Judgement(True, Markup(f"It is {short(geometric)}."))
    if close(typed, -geometric):
        return Judgement(
            False, Markup("The size is right. The sign says which side it is on: mind y.")
        )
    if close(abs(typed), abs(float(margins.functional(at)))):
        return Judgement(False, Markup("That is the size of the functional margin. Divide by ‖w‖."))
    if close(abs(typed), abs(margins.per_length(margins.product(at)))):
        return Judgement(False, Markup("That is the length of the projection. Did you add b?"))
    if close(abs(typed), abs(float(margins.functional(at) / margins.length_squared))):
        return Judgement(False, Markup("That is divided by ‖w‖². Take the root first."))
    return Judgement(False, Markup("That is not its distance from the line."))


def _distance(attempt: Try) -> Solution[State]:
    margins, at = attempt.result.margins, attempt.state.chosen_point
    length, geometric = square_root(margins.length_squared), margins.geometric(at)
    return Solution(
        Markdown(
            rf"The functional margin $y(w\cdot x+b)$ is {short(margins.functional(at))} and ‖w‖ is "
            f"{short(length)}. Dividing gives {short(geometric)}."
        ),
        typed=(float(f"{geometric:.4g}"),),
    )


def _other_point_and_line(state: State, seed: int) -> State:
    rng = Draws(seed)
    w1, w2 = (rng.shuffled([3, 4]) * rng.choice([-1, 1], 2)).tolist()
    places = rng.shuffled([(x, y) for x in range(-3, 4) for y in range(-3, 4)])[:4]
    points = PointSet.of(places, rng.shuffled([1, 1, -1, -1]))
    b = int(rng.integers(-5, 6))
    return replace(state, points=points, w1=w1, w2=w2, b=b, scale=1, chosen=0, anchor=(0, 0))


def _margins(state: State) -> Margins:
    return Margins(ExactPoints(state.points.xy), state.points.labels, *state.hyperplane)


def _with_plain_line(state: State) -> State | None:
    """The best line, rounded as far as it still separates."""
    if (best := widest(state.points)) is None:
        return None
    side = np.array(unit_side(best.w, best.b))
    for size in (*range(1, 10), *(10**power for power in range(1, 13))):
        whole = [round(value) for value in (side * size).tolist()]
        w1, w2, b = (value / (math.gcd(*whole) or 1) for value in whole)
        new = replace(state, w1=w1, w2=w2, b=b, scale=1)
        if new.side and not _margins(new).wrong().any():
            return new
    return None


def _judge_separation(attempt: Try) -> Judgement:
    state, margins = attempt.state, attempt.result.margins
    if (objection := not_separating(attempt)) is None:
        if any(value.denominator != 1 for value in (*margins.w, margins.b)):
            return Judgement(
                False, Markup("This line separates them. Now find whole numbers that do.")
            )
        return Judgement(
            True, Markup("w·x + b is above 0 at every + point, and below 0 at every −.")
        )
    for slipped, words in (
        (
            {"w1": -state.w1, "w2": -state.w2, "b": -state.b},
            Markup(
                "The line is good, but its sides are swapped: w must point towards the + points."
            ),
        ),
        ({"b": -state.b}, Markup("Mind the sign of b: the line is where w·x = −b.")),
    ):
        if state.side and not _margins(replace(state, **slipped)).wrong().any():
            return Judgement(False, words)
    if state.side is None:
        return objection
    worst = attempt.result.weakest
    score = short(margins.product(worst) + margins.b)
    name, sign = state.points.tinted_name(worst), label_sign(state.points.labels[worst])
    return Judgement(
        False, Markup(f"{objection.reason} At {name}, a {sign} point, w·x + b is {score}.")
    )


def _separation(attempt: Try) -> Solution[State]:
    if (state := _with_plain_line(attempt.given)) is None:
        return _NO_LINE
    products = state.points.xy @ (state.w1, state.w2)
    low, high = products[state.points.labels < 0].max(), products[state.points.labels > 0].min()
    return Solution(
        Markdown(
            f"w = {vector((state.w1, state.w2))} points towards the + points. With it, w·x is at "
            f"least {short(high)} for them and at most {short(low)} for the others. So −b must lie "
            f"between the two, as it does for b = {short(state.b)}."
        ),
        state,
    )


def slanting(state: State, seed: int, count: int, margin: float) -> State:
    """Points that only a slanting line separates, and an upright line to start from."""

    def needs_both_weights(points: PointSet) -> bool:
        plus, minus = (points.xy[points.labels == label] for label in (1, -1))
        return bool(((plus.min(0) <= minus.max(0)) & (minus.min(0) <= plus.max(0))).all())

    make = partial(separable_points, count=count, reach=4, margin=margin)
    points = drawn(seed, make, needs_both_weights, state.points)
    return replace(state, points=points, w1=1, w2=0, b=0, scale=1, chosen=0, anchor=(0, 0))


def _other_line_to_rescale(state: State, seed: int) -> State:
    line = _with_plain_line(slanting(state, seed, 6, 0.7)) or state
    size = one_of(Draws(seed), (2, 3, 4, 5))
    return replace(line, w1=size * line.w1, w2=size * line.w2, b=size * line.b)


def _judge_inflation(attempt: Try) -> Judgement:
    if objection := not_separating(attempt):
        return objection
    margins, weakest = attempt.result.margins, attempt.result.weakest
    least, size = margins.functional(weakest), decimal_value(attempt.target)
    found = (
        f"The functional margin is {short(least, 4, ROUND_FLOOR)}, and the geometric one "
        f"{short(margins.geometric(weakest), 4, ROUND_CEILING)}."
    )
    if (least * size) ** 2 > margins.length_squared:
        return Judgement(
            False, Markup(f"{found} Rescaling cannot lower that: the line itself must move.")
        )
    if least < size:
        return Judgement(
            False, Markup(f"{found} The line is near enough to a point, so leave it there.")
        )
    return Judgement(True, Markup(f"{found} Only the second is a distance."))


def _inflation(attempt: Try) -> Solution[State]:
    if (line := _with_plain_line(attempt.given)) is None:
        return _NO_LINE
    margins, wanted = _margins(line), 2 * decimal_value(attempt.target)
    lowest = min(map(margins.product, np.flatnonzero(line.points.labels > 0).tolist()))
    gap = lowest - max(map(margins.product, np.flatnonzero(line.points.labels < 0).tolist()))
    size = 10 ** math.ceil(math.log10(max(wanted**2, 2 * wanted / gap)))
    state = replace(line, w1=size * line.w1, w2=size * line.w2, b=float(wanted - size * lowest))
    if max(abs(state.w1), abs(state.w2)) > 1e12:
        return Solution(Markdown("No w on offer does it for these points."))
    return Solution(
        Markdown(
            f"A line with w = {vector((line.w1, line.w2))} can separate them. Multiply that w by "
            f"{short(size)}, and choose b so that the nearest + point scores {short(wanted)}. "
            "Divided by so long a w, that is a very short distance."
        ),
        state,
    )


GOALS: dict[str, Goal[State, Result]] = {
    "separate": Goal(
        title="Separate the points, with whole numbers",
        task=lambda state, _: Markdown(
            f"{listed(state.points)}Type **whole numbers** $w_1$, $w_2$ and $b$ so that "
            r"$w\cdot x+b$ has the sign of the label at every point."
        ),
        hint=staged(
            "w stands square on the line, and points to the + side. Choose it first.",
            r"With that w, work out $w\cdot x$ for the + and the − points nearest the gap.",
            r"The line is where $w\cdot x=-b$, so $-b$ must lie between those values.",
        ),
        judge=_judge_separation,
        free=("anchor", "chosen"),
        controls=_NUMBERS,
        hides=("verdict", "evidence"),
        unfit=without_both_labels,
        solve=_separation,
        vary=partial(slanting, count=6, margin=0.5),
    ),
    "inflate": Goal(
        title="Make the functional margin large and the geometric one small",
        task=lambda state, size: Markdown(
            f"{listed(state.points)}Type a separating line whose functional margin is **at least "
            f"{short(size)}**, while its geometric margin is **at most 1/{short(size)}**."
        ),
        hint=staged(
            "One of the two margins changes when w and b are multiplied by the same number.",
            "Settle the other one first: change b until the line only just clears a point.",
            "Then multiply all three numbers by the same large factor.",
        ),
        judge=_judge_inflation,
        target=Range("The functional margin", 1, 1000),
        usual_target=10,
        free=("anchor", "chosen"),
        controls=_NUMBERS,
        hides=("verdict", "evidence"),
        unfit=without_both_labels,
        solve=_inflation,
        vary=partial(slanting, count=4, margin=0.7),
    ),
    "canonical": Goal(
        title="Rescale to a functional margin of 1",
        task=lambda _state, _: Markdown(
            "Rescale w and b so that the line's functional margin is 1."
        ),
        hint=staged(
            "The line's functional margin is the least of its points' functional margins.",
            "Every one of them is multiplied by the factor. You may type it as a fraction.",
        ),
        judge=_judge_canonical,
        free=("chosen",),
        controls=("scale",),
        unfit=without_both_labels,
        solve=_canonical,
        vary=_other_line_to_rescale,
    ),
    "distance": Goal(
        title="Work out the chosen point's geometric margin",
        task=_distance_task,
        hint=staged(
            r"Start from the point's score, $w\cdot x+b$.",
            "The margin is positive on the point's own side, and must not grow with w.",
            r"It is $y(w\cdot x+b)/\Vert w\Vert$, where y is the point's label.",
        ),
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
