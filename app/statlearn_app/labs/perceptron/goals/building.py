"""Points, or a start, that make the perceptron do something."""

import math
from fractions import Fraction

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
from statlearn_app.drawing import conflicts
from statlearn_app.drawing.points import shifted
from statlearn_app.labkit.tasks import (
    HOW_TO_ADD,
    listed,
    not_one_more,
    separable_points,
    staged,
    widest,
)
from statlearn_app.labs.perceptron.common.analysis import Result
from statlearn_app.labs.perceptron.goals.setting import (
    Try,
    guarantee_of,
    not_as_in_the_theorem,
    not_in_order,
    rule,
    without_points,
)
from statlearn_app.labs.perceptron.state import WEIGHT, State
from statlearn_app.text.markup import Markup, label_sign
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, counted, short, vector
from statlearn_core.draws import Draws
from statlearn_core.exact.decimals import decimal_value, dot
from statlearn_core.exact.geometry import opposite_twins
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners.novikoff import bias_step

_POINTS = ("places", "labels", "position", "mended")
_ONE_LABEL = Judgement(False, Markup("Only one label occurs. Use both."))


def _wrong_size(attempt: Try) -> Judgement | None:
    size, wanted = len(attempt.state.points), len(attempt.given.points)
    return (
        None
        if size == wanted
        else Judgement(False, Markup(f"Use {wanted:,} points, not {size:,}."))
    )


def _judge_updates(attempt: Try) -> Judgement:
    if objection := _wrong_size(attempt):
        return objection
    guarantee, run = guarantee_of(attempt), attempt.result.run
    assert run
    if guarantee.witness:
        line = f"No line{conflicts.through(guarantee.witness)}"
        return Judgement(
            False, Markup(f"{line} separates these, so it never stops. Keep them separable.")
        )
    if guarantee.gap is None:
        return _ONE_LABEL
    updates = counted(len(run.mistakes), "update")
    if len(run.mistakes) >= attempt.target:
        least = "" if run.converged else "more than "
        return Judgement(True, Markup(f"The points are separable, and it makes {least}{updates}."))
    if not run.converged:
        return Judgement(False, Markup(f"The limit stops it after {updates}."))
    if guarantee.bound is not None and guarantee.bound < attempt.target:
        most = math.floor(guarantee.bound)
        return Judgement(
            False, Markup(f"It makes {updates}. The bound allows no more than {most:,}.")
        )
    return Judgement(False, Markup(f"It makes only {updates}."))


def _judge_inseparable(attempt: Try) -> Judgement:
    if objection := _wrong_size(attempt):
        return objection
    points = attempt.state.points
    if twins := opposite_twins(ExactPoints(points.xy), points.labels):
        pair = conflicts.named(points, twins)
        return Judgement(False, Markup(f"{pair} are at one place, which is too easy. Move one."))
    if witness := guarantee_of(attempt).witness:
        reason = conflicts.describe(points, witness)
        return Judgement(
            True, Markup(f"No line{conflicts.through(witness)} will do, because {reason}.")
        )
    if not points.has_both_labels:
        return _ONE_LABEL
    return Judgement(False, Markup("A line still separates them, so it will converge."))


def _judge_spoiler(attempt: Try) -> Judgement:
    if objection := not_one_more(attempt):
        return objection
    points = attempt.state.points
    new = len(points) - 1
    if widest(points):
        return Judgement(False, Markup("A line still separates them."))
    if not widest(points.without(np.flatnonzero(points.labels[:new] == points.labels[new]))):
        hull = f"the hull of the {label_sign(-points.labels[new])} points"
        return Judgement(
            False, Markup(f"No line will do, but {points.tinted_name(new)} lies in {hull}.")
        )
    witness = guarantee_of(attempt).witness
    assert witness
    return Judgement(
        True, Markup(f"No line will do, because {conflicts.describe(points, witness)}.")
    )


def _spoiler(attempt: Try) -> Solution[State]:
    """Beyond the − point that is farthest from a + point, and so outside the hull of them all."""
    points = attempt.given.points
    start = int(points.labels.argmax())
    distances = np.hypot(*(points.xy - points.xy[start]).T)
    end = int(np.where(points.labels < 0, distances, -1).argmax())
    place = shifted(points.xy[end], (points.xy[end] - points.xy[start]) / 4)
    return Solution(
        Markdown(
            f"Go from {points.name(start)} through {points.name(end)} and a little further, and "
            f"put a + at {vector(place.tolist())}. A line that has two points on its + side has "
            f"all between them there too, so it gets {points.name(end)} wrong."
        ),
        replace(attempt.given, points=points.added(place, 1)),
    )


def _other_points(state: State, seed: int) -> State:
    return replace(state, points=separable_points(Draws(seed), 6, 4, 0.7))


def _cannot_be_spoiled(state: State) -> str:
    one_label = "" if state.points.has_both_labels else "it needs points of both labels"
    fixed_bias = "it needs a b that moves" if state.bias == "none" else ""
    return not_as_in_the_theorem(state) or one_label or fixed_bias


def _first_margins(state: State) -> tuple[Fraction, Fraction]:
    """The first point's y(w·x + b) at the start, and what an update on it adds to that."""
    points = ExactPoints(state.points.xy)
    x, w = points.fractions(0), [decimal_value(value) for value in state.start]
    margin = int(state.points.labels[0]) * (dot(w, x) + decimal_value(state.b0))
    step = bias_step(points.radius_squared, state.bias)
    return margin, decimal_value(state.eta) * (dot(x, x) + step)


def _stubborn_task(state: State, _target: float) -> Markdown:
    name = state.points.name(0)
    return Markdown(
        f"{listed(state.points)}{rule(state)} Choose the starting w so that {name} is **still a "
        r"mistake after its own update**, but only just: its $y(w\cdot x+b)$ must then be from "
        "−1 to 0."
    )


def _judge_stubborn(attempt: Try) -> Judgement:
    (before, gain), name = _first_margins(attempt.state), attempt.state.points.tinted_name(0)
    if before > 0:
        return Judgement(False, Markup(f"{name} starts on its own side, so it causes no update."))
    moved = f"The update takes {name}’s y(w·x + b) from {short(before)} to {short(before + gain)}"
    if before + gain > 0:
        return Judgement(False, Markup(f"{moved}, which mends it."))
    if before + gain < -1:
        return Judgement(False, Markup(f"{moved}. It is still a mistake, but below −1."))
    return Judgement(True, Markup(f"{moved}: better, and still a mistake."))


def _stubborn(attempt: Try) -> Solution[State]:
    given = attempt.given
    x, y = given.points.xy[0], int(given.points.labels[0])
    axis, gain = int(np.abs(x).argmax()), _first_margins(given)[1]
    weight = (-y * (float(gain) + 0.5) - given.b0) / float(x[axis])
    for digits in range(1, 16):
        short_weight = float(f"{weight:.{digits}g}")
        state = replace(given, w0=(0.0, short_weight) if axis else (short_weight, 0.0))
        if WEIGHT.holds(short_weight) and -1 <= sum(_first_margins(state)) <= 0:
            return Solution(
                Markdown(
                    r"Whatever w is, the update raises this point's $y(w\cdot x+b)$ by "
                    rf"{short(gain)}. So that must start from {short(-gain - 1)} to "
                    rf"{short(-gain)}, as it does with w = {vector(state.w0, 15)}."
                ),
                state,
            )
    return Solution(Markdown("No w on offer does it for this point."))


def _no_first_update(state: State) -> str:
    if reason := without_points(state) or not_in_order(state):
        return reason
    if state.ties != "mistake":
        return "it needs a score of 0 to be a mistake"
    return "" if state.points.xy[0].any() else "it needs a first point away from the origin"


GOALS: dict[str, Goal[State, Result]] = {
    "updates": Goal(
        title="Force so many updates",
        task=lambda state, updates: Markdown(
            f"With {len(state.points):,} separable points, force at least "
            f"{counted(int(updates), 'update')}."
        ),
        hint=staged(
            "What does the mistake bound say must be large, if there are to be many updates?",
            "It grows with R/γ: the distance from the origin, measured in margins.",
            "Bring a + and a − close together, far from the origin.",
        ),
        judge=_judge_updates,
        target=Range("The number of updates", 1, 10_000, whole=True),
        usual_target=50,
        free=_POINTS,
        controls=("tools",),
        unfit=not_as_in_the_theorem,
    ),
    "inseparable": Goal(
        title="Make it run for ever",
        task=lambda state, _: Markdown(
            f"Move or relabel these {len(state.points):,} points so that the perceptron "
            "can never stop. Keep each + apart from each −."
        ),
        hint=staged(
            "The perceptron stops whenever a line separates the labels.",
            "If a line has two points on its + side, it has all between them there too.",
            "Make the convex hulls of the two labels meet.",
        ),
        judge=_judge_inseparable,
        free=_POINTS,
        controls=("tools",),
        unfit=not_as_in_the_theorem,
    ),
    "spoil": Goal(
        title="Add a point, outside the other hull, that makes it run for ever",
        task=lambda _state, _: Markdown(
            "Add **one** point so that no line separates the labels. It must lie **outside** the "
            "convex hull of the points with the other label."
        ),
        by_mouse=HOW_TO_ADD,
        hint=staged(
            "No line separates the labels once their two hulls meet.",
            "The new point stretches the hull of its own label.",
            "Put it behind the other label's points, so that its own hull reaches across them.",
        ),
        judge=_judge_spoiler,
        free=(ADDED, "position", "mended"),
        hides=("evidence", "playback"),
        unfit=_cannot_be_spoiled,
        solve=_spoiler,
        vary=_other_points,
    ),
    "stubborn": Goal(
        title="Choose a start that one update does not mend",
        task=_stubborn_task,
        hint=staged(
            r"Put the updated w and b into $y(w\cdot x+b)$. By how much has it changed?",
            r"It rises by $\eta\Vert x\Vert^2$, and by the size of b's step. Neither depends on w.",
            "So start it that far below 0, or up to 1 further. One of the weights may stay 0.",
        ),
        judge=_judge_stubborn,
        controls=("w0",),
        hides=("verdict", "evidence", "playback"),
        unfit=_no_first_update,
        solve=_stubborn,
        vary=lambda state, seed: replace(state, points=separable_points(Draws(seed), 4, 4), w0=()),
    ),
}
