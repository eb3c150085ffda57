"""Exercises on the perceptron."""

import math
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import ANY_NUMBER, Attempt, Goal, Judgement, Solution, close
from statlearn_app.drawing import conflicts
from statlearn_app.drawing.hyperplanes import Hyperplane
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.perceptron import model, outcome
from statlearn_app.labs.perceptron.model import Result, State, Step
from statlearn_app.text.markup import label_sign
from statlearn_app.text.numbers import Range, counted, equals, short, vector
from statlearn_core.draws import Draws
from statlearn_core.exact.decimals import square_root
from statlearn_core.learners.novikoff import Guarantee

Try = Attempt[State, Result]

_POINTS = ("places", "labels", "position", "mended")
_ASKED = ("w₁", "w₂", "b")
_ONE_LABEL = Judgement(False, "Only one label occurs. Use both.")


def _wrong_size(attempt: Try) -> Judgement | None:
    size, wanted = len(attempt.state.points), len(attempt.given.points)
    return None if size == wanted else Judgement(False, f"Use {wanted:,} points, not {size:,}.")


def _without_points(state: State) -> str:
    if state.points.dimension != 2:
        return "it needs points in the plane"
    return "" if len(state.points) else "it needs points to start from"


def _not_as_in_the_theorem(state: State) -> str:
    plain = state.starts_at_zero and state.ties == "mistake"
    return _without_points(state) or "it needs a start at 0, and a score of 0 to be a mistake" * (
        not plain
    )


def _guarantee(attempt: Try) -> Guarantee:
    assert attempt.result.guarantee
    return attempt.result.guarantee


def _judge_updates(attempt: Try) -> Judgement:
    if objection := _wrong_size(attempt):
        return objection
    guarantee, run = _guarantee(attempt), attempt.result.run
    assert run
    if guarantee.witness:
        line = f"No line{conflicts.through(guarantee.witness)}"
        return Judgement(False, f"{line} separates these, so it never stops. Keep them separable.")
    if guarantee.gap is None:
        return _ONE_LABEL
    updates = counted(len(run.mistakes), "update")
    if len(run.mistakes) >= attempt.target:
        least = "" if run.converged else "more than "
        return Judgement(True, f"The points are separable, and it makes {least}{updates}.")
    if not run.converged:
        return Judgement(False, f"The limit stops it after {updates}.")
    if guarantee.bound is not None and guarantee.bound < attempt.target:
        most = math.floor(guarantee.bound)
        return Judgement(False, f"It makes {updates}. The bound allows no more than {most:,}.")
    return Judgement(False, f"It makes only {updates}.")


def _judge_inseparable(attempt: Try) -> Judgement:
    if objection := _wrong_size(attempt):
        return objection
    if witness := _guarantee(attempt).witness:
        reason = conflicts.describe(attempt.state.points, witness)
        return Judgement(True, f"No line{conflicts.through(witness)} will do, because {reason}.")
    if not attempt.state.points.has_both_labels:
        return _ONE_LABEL
    return Judgement(False, "A line still separates them, so it will converge.")


def _next_update(attempt: Try) -> tuple[Step, int] | None:
    """The step that is to be predicted, and its point."""
    now = model.step_at(attempt.result, attempt.given.position, attempt.given.mended)
    timeline = attempt.result.timeline
    assert now and timeline
    step = model.step_at(attempt.result, timeline.position_of(now.updates + 1))
    return (step, step.check.point) if step and step.check else None


def _numbers(plane: Hyperplane) -> tuple[Fraction, ...]:
    return *plane[0], plane[1]


def _matches(typed: tuple[float, ...], right: tuple[Fraction, ...]) -> bool:
    return all(close(a, float(b)) for a, b in zip(typed, right, strict=True))


def _final(attempt: Try) -> tuple[Fraction, ...]:
    last = model.step_at(attempt.result, None)
    assert last
    return _numbers(last.after)


def _judge_prediction(attempt: Try) -> Judgement:
    if (coming := _next_update(attempt)) is None:
        stays = _matches(attempt.typed, _final(attempt))
        return Judgement(stays, "The run is over, so w and b stay as they are.")
    (step, point), points = coming, attempt.state.points
    before, after, typed = _numbers(step.before), _numbers(step.after), attempt.typed
    if _matches(typed, after):
        return Judgement(True, f"The next mistake is at {points.tinted_name(point)}.")
    if _matches(typed[:2], after[:2]):
        return Judgement(False, "w is right, but b is not. Look at b's line in the algorithm.")
    if _matches(typed[:2], tuple(2 * a - b for a, b in zip(before[:2], after, strict=False))):
        return Judgement(False, "The right point, but the wrong sign: the step is ηyx.")
    steps = attempt.state.eta * points.xy * points.labels[:, None]
    reached = steps + np.array(before[:2], float)
    matching = np.isclose(typed[:2], reached, rtol=0.005, atol=1e-9 * np.abs(steps).max())
    for other in np.flatnonzero(matching.all(axis=1)):
        name = points.tinted_name(int(other))
        return Judgement(False, f"That is the step for {name}, which is not the next mistake.")
    return Judgement(False, "That is not w + ηyx for any of the points.")


def _prediction(attempt: Try) -> Solution[State]:
    if (coming := _next_update(attempt)) is None:
        return Solution("The run is over.", typed=tuple(map(float, _final(attempt))))
    (step, point), points = coming, attempt.state.points
    x = vector(points.xy[point].tolist())
    return Solution(
        f"The next mistake is at {points.name(point)}, so w becomes {vector(step.before[0])} "
        f"{label_sign(points.labels[point])} {short(attempt.state.eta)}·{x} = "
        f"{vector(step.after[0])}, and b becomes {short(step.after[1])}.",
        typed=tuple(map(float, _numbers(step.after))),
    )


def _small_whole_points(state: State, seed: int) -> State:
    """Two of each label, on either side of a line, and a first update that leaves work to do."""
    rng = Draws(seed)
    while True:
        xy, w = rng.integers(-3, 4, (4, 2)), rng.integers(-2, 3, 2)
        labels = np.sign(xy @ w + 0.5)
        scores = labels * labels[0] * (xy @ xy[0] + (xy**2).sum(axis=1).max())
        distinct = len(np.unique(xy, axis=0)) == 4 and xy.any(axis=1).all()
        if distinct and not labels.sum() and (scores <= 0).any():
            return replace(state, points=PointSet.of(xy, labels), position=1)


def _judge_bound(attempt: Try) -> Judgement:
    (typed,), bound = attempt.typed, _guarantee(attempt).bound
    if bound is None:
        return Judgement(False, "These points have no maximal margin, and so no bound.")
    if typed == math.floor(bound) or close(typed, float(bound)):
        return Judgement(True, f"The bound is {short(bound)}.")
    if typed == math.ceil(bound):
        return Judgement(False, "Just too large. The count cannot exceed the bound, so round down.")
    if close(typed, float(bound) / 4, 0.02) and attempt.state.bias == "radius":
        return Judgement(
            False, "That is a quarter of it. Did you drop the 2 of 2R, or take the whole gap for γ?"
        )
    if close(typed, square_root(bound), 0.02):
        return Judgement(False, "That is the root of the bound. Square it.")
    return Judgement(False, f"Too {'large' if typed > bound else 'small'}.")


def _bound(attempt: Try) -> Solution[State]:
    guarantee = _guarantee(attempt)
    if guarantee.gap is None or guarantee.bound is None:
        return Solution("These points have no maximal margin, and so no bound.")
    radius, gamma = map(square_root, (guarantee.radius_squared, guarantee.gap.gamma_squared))
    margin = {
        "radius": f" and γ {equals(gamma)}",
        "unit": f", γ {equals(gamma)} and $b_*$ {equals(outcome.offset(guarantee.gap))}",
        "none": f" and γ₀ {equals(gamma)}",
    }[attempt.state.bias]
    return Solution(
        f"R {equals(radius)}{margin}, so the bound is {short(guarantee.bound)}.",
        typed=(math.floor(guarantee.bound),),
    )


GOALS: dict[str, Goal[State, Result]] = {
    "updates": Goal(
        title="Force so many updates",
        task=lambda state, updates: (
            f"With {len(state.points):,} separable points, force at least "
            f"{counted(int(updates), 'update')}."
        ),
        hint="The bound grows with R/γ. Bring a + and a − close together, far from the origin.",
        judge=_judge_updates,
        target=Range("The number of updates", 1, 10_000, whole=True),
        usual_target=50,
        free=_POINTS,
        controls=("tools",),
        unfit=_not_as_in_the_theorem,
    ),
    "inseparable": Goal(
        title="Make it run for ever",
        task=lambda state, _: (
            f"Move or relabel these {len(state.points):,} points so that the perceptron "
            "can never stop."
        ),
        hint="It cannot stop if no line separates the labels. Make their convex hulls meet.",
        judge=_judge_inseparable,
        free=_POINTS,
        controls=("tools",),
        unfit=_not_as_in_the_theorem,
    ),
    "next_update": Goal(
        title="Predict the next w and b",
        task=lambda _state, _: "Find the next mistake. What are w and b after that update?",
        hint="Go on in order from the ringed point. The first with $y(w\\cdot x+b)\\le 0$ is it.",
        judge=_judge_prediction,
        asks=dict.fromkeys(_ASKED, ANY_NUMBER),
        hides=("verdict", "playback"),
        unfit=lambda state: (
            _not_as_in_the_theorem(state)
            or "it needs the points visited in order" * (state.order != "cyclic")
        ),
        solve=_prediction,
        vary=_small_whole_points,
    ),
    "bound": Goal(
        title="Work out the mistake bound",
        task=lambda _state, _: (
            "By Novikoff's theorem, at most how many updates can these points take?"
        ),
        hint="R runs from the origin to the farthest point, and the margin from the best line to "
        "the nearest.",
        judge=_judge_bound,
        asks={"Updates": ANY_NUMBER},
        hides=("answer",),
        unfit=_not_as_in_the_theorem,
        solve=_bound,
    ),
}
