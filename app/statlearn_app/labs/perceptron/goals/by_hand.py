"""The perceptron's arithmetic, with pencil and paper."""

import math
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import (
    ANY_NUMBER,
    Goal,
    Judgement,
    Solution,
    close,
)
from statlearn_app.drawing.hyperplanes import Hyperplane
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.tasks import (
    MOST_LISTED,
    drawn,
    listed,
    one_of,
    separable_points,
    slip,
    staged,
)
from statlearn_app.labs.perceptron.common import outcome
from statlearn_app.labs.perceptron.common.analysis import Result
from statlearn_app.labs.perceptron.common.moment import RunMoment, moment_at, timeline_of
from statlearn_app.labs.perceptron.goals.setting import (
    Try,
    guarantee_of,
    not_a_short_run,
    not_as_in_the_theorem,
    not_in_order,
    rule,
    short_run,
)
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.markup import Markup, label_sign, listing, signed_sum
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import factor, relation, short, upper, vector
from statlearn_core.draws import Draws
from statlearn_core.exact.decimals import decimal_value, square_root
from statlearn_core.learners.novikoff import bias_step

_ASKED = dict.fromkeys(("w₁", "w₂", "b"), ANY_NUMBER)
_BOUNDS = {
    "radius": r"(2R/\gamma)^2",
    "unit": r"(R^2+1)(1+b_*^2)/\gamma^2",
    "none": r"(R/\gamma_0)^2",
}
_WHOLE_LENGTHS = (3, 4), (4, 3), (6, 8), (8, 6), (5, 12), (12, 5), (9, 12), (12, 9)


def _next_update(attempt: Try) -> tuple[RunMoment, int] | None:
    """The step that is to be predicted, and its point."""
    run = attempt.result.run
    assert run
    now = moment_at(run, attempt.given.position, attempt.given.mended)
    step = moment_at(run, timeline_of(run).position_of(now.updates + 1), mended=True)
    return (step, step.check.point) if step.check else None


def _numbers(plane: Hyperplane) -> tuple[Fraction, ...]:
    return *plane[0], plane[1]


def _matches(typed: tuple[float, ...], right: tuple[Fraction, ...]) -> bool:
    return all(close(a, float(b)) for a, b in zip(typed, right, strict=True))


def _final(attempt: Try) -> tuple[Fraction, ...]:
    run = attempt.result.run
    assert run
    return _numbers(run.history.hyperplane(len(run.mistakes)))


def _bias_slip(attempt: Try, step: RunMoment, point: int) -> str:
    state, before = attempt.state, float(step.before[1])
    unit, moved = state.eta * int(state.points.labels[point]), float(step.after[1]) - before
    lengths = (state.points.xy**2).sum(axis=1)
    slips = [
        (before, Markup("You left it as it was.")),
        (before - moved, Markup("You moved it the wrong way.")),
    ]
    if state.bias == "radius":
        slips += [
            (before + unit, Markup("You moved it by ηy, but its step is ηyR².")),
            (before + unit * math.sqrt(lengths.max()), Markup("You moved it by ηyR. Square R.")),
            (
                before + unit * lengths[point],
                Markup("R is the length of the longest x, not of this one."),
            ),
        ]
    return slip(attempt.typed[2], slips) or rule(state)


def _prediction_task(state: State, _target: float) -> Markdown:
    return Markdown(
        f"{listed(state.points)}{rule(state)} Find the next mistake. What are w and b after that "
        "update?"
    )


def _judge_prediction(attempt: Try) -> Judgement:
    if (coming := _next_update(attempt)) is None:
        stays = _matches(attempt.typed, _final(attempt))
        return Judgement(stays, Markup("The run is over, so w and b stay as they are."))
    (step, point), points = coming, attempt.state.points
    before, after, typed = _numbers(step.before), _numbers(step.after), attempt.typed
    if _matches(typed, after):
        return Judgement(True, Markup(f"The next mistake is at {points.tinted_name(point)}."))
    if _matches(typed[:2], after[:2]):
        return Judgement(
            False, Markup(f"w is right, but b is not. {_bias_slip(attempt, step, point)}")
        )
    if _matches(typed[:2], tuple(2 * a - b for a, b in zip(before[:2], after, strict=False))):
        return Judgement(False, Markup("The right point, but the wrong sign: the step is ηyx."))
    steps = attempt.state.eta * points.xy * points.labels[:, None]
    reached = steps + np.array(before[:2], float)
    matching = np.isclose(typed[:2], reached, rtol=0.005, atol=1e-9 * np.abs(steps).max())
    for other in np.flatnonzero(matching.all(axis=1)):
        name = points.tinted_name(int(other))
        return Judgement(
            False, Markup(f"That is the step for {name}, which is not the next mistake.")
        )
    return Judgement(False, Markup("That is not w + ηyx for any of the points."))


def _prediction(attempt: Try) -> Solution[State]:
    if (coming := _next_update(attempt)) is None:
        return Solution(Markdown("The run is over."), typed=tuple(map(float, _final(attempt))))
    (step, point), points = coming, attempt.state.points
    x, eta = points.xy[point].tolist(), attempt.state.eta
    gives = relation(*step.before[0], eta, *x, *step.after[0])
    return Solution(
        Markdown(
            f"The next mistake is at {points.name(point)}, so w becomes {vector(step.before[0])} "
            f"{label_sign(points.labels[point])} {short(eta)}·{vector(x)} {gives} "
            f"{vector(step.after[0])}, and b becomes {short(step.after[1])}."
        ),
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
    (typed,), bound = attempt.typed, guarantee_of(attempt).bound
    if bound is None:
        return Judgement(False, Markup("These points have no maximal margin, and so no bound."))
    if typed == math.floor(bound) or close(typed, float(bound)):
        return Judgement(True, Markup(f"The bound is {upper(bound, outcome.bound_digits(bound))}."))
    if typed == math.ceil(bound):
        return Judgement(
            False, Markup("Just too large. The count cannot exceed the bound, so round down.")
        )
    if close(typed, float(bound) / 4, 0.02) and attempt.state.bias == "radius":
        return Judgement(
            False,
            Markup(
                "That is a quarter of it. Did you drop the 2 of 2R, or take the whole gap for γ?"
            ),
        )
    if close(typed, float(bound) * 4, 0.02):
        return Judgement(
            False, Markup("That is four times it. R is a radius: it starts at the origin.")
        )
    if close(typed, square_root(bound), 0.02):
        return Judgement(False, Markup("That is the root of the bound. Square it."))
    return Judgement(False, Markup(f"Too {'large' if typed > bound else 'small'}."))


def _bound(attempt: Try) -> Solution[State]:
    guarantee = guarantee_of(attempt)
    if guarantee.gap is None or guarantee.bound is None:
        return Solution(Markdown("These points have no maximal margin, and so no bound."))
    squares = guarantee.radius_squared, guarantee.gap.gamma_squared
    radius, gamma, offset = map(root_equals, (*squares, outcome.offset_squared(guarantee.gap)))
    margin = {
        "radius": f" and γ {gamma}",
        "unit": f", γ {gamma} and $b_*$ {offset}",
        "none": f" and γ₀ {gamma}",
    }[attempt.state.bias]
    return Solution(
        Markdown(
            f"R {radius}{margin}, so the bound ${_BOUNDS[attempt.state.bias]}$ is "
            f"{upper(guarantee.bound, outcome.bound_digits(guarantee.bound))}."
        ),
        typed=(math.floor(guarantee.bound),),
    )


def _plain_margin(state: State, seed: int) -> State:
    """R is whole, and two points face each other squarely across an axis."""
    rng = Draws(seed)
    along, across = one_of(rng, _WHOLE_LENGTHS)
    margin, shift = one_of(rng, range(1, min(across, 7))), one_of(rng, range(-2, 3))
    xy = np.array([[along, across], [shift, margin], [shift, -margin], [-along, -across]])
    xy = (xy * rng.choice([-1, 1], 2))[:, rng.shuffled([0, 1])]
    return replace(state, points=PointSet.of(xy, [1, 1, -1, -1]))


def _counts(state: State) -> list[int]:
    mistakes = short_run(state).mistakes.tolist()
    return [mistakes.count(at) for at in range(len(state.points))]


def _dual_task(state: State, _target: float) -> Markdown:
    points = state.points
    counts = [
        f"{count:,}\u00a0on\u00a0{points.name(at)}" for at, count in enumerate(_counts(state))
    ]
    return Markdown(
        f"{listed(points)}{rule(state)} From w = 0 and b = 0, the perceptron made these updates: "
        f"{listing(counts)}. What are its final w and b?"
    )


def _judge_dual(attempt: Try) -> Judgement:
    state, typed, final = attempt.state, attempt.typed, _final(attempt)
    if _matches(typed, final):
        return Judgement(
            True, Markup("The counts alone fix w and b, whatever the order of the updates.")
        )
    alphas, points = state.eta * np.array(_counts(state)), state.points
    if _matches(typed[:2], final[:2]):
        slips = [(0.0, Markup("It moved with every update too."))]
        if state.bias == "radius":
            slips.append(
                (float(alphas @ points.labels), Markup("That is Σ αy. Multiply it by R²."))
            )
        return Judgement(
            False, Markup(f"w is right, but b is not. {slip(typed[2], slips) or rule(state)}")
        )
    for weights, words in (
        (alphas, Markup("That w is Σ αx. An update on a − point subtracts it.")),
        (
            state.eta * (alphas > 0) * points.labels,
            Markup("That w counts each mistaken point only once."),
        ),
        (
            -alphas * points.labels,
            Markup("That is −w. A + point is added, and a − point subtracted."),
        ),
    ):
        if _matches(typed[:2], tuple(weights @ points.xy)):
            return Judgement(False, words)
    return Judgement(False, Markup("That w is not the sum of the steps. Each one added ηyx."))


def _dual(attempt: Try) -> Solution[State]:
    state, final = attempt.given, _final(attempt)
    points, alphas = state.points, np.array([decimal_value(state.eta) * n for n in _counts(state)])
    terms = signed_sum(
        (points.labels[at], f"{short(alphas[at])}·{vector(points.xy[at].tolist())}")
        for at in np.flatnonzero(alphas)
    )
    step = bias_step(guarantee_of(attempt).radius_squared, state.bias)
    total = sum(alphas * points.labels)
    w_is = relation(*alphas, *points.xy[np.flatnonzero(alphas)].ravel(), *final[:2])
    b_is = relation(step, total, final[2])
    return Solution(
        Markdown(
            f"Each α is η times the point's count, and w = Σ αyx {w_is} {terms} "
            f"{w_is} {vector(final[:2])}.\n\nLikewise b {b_is} {short(step)}·Σ αy {b_is} "
            f"{short(step)}·{factor(total)} {b_is} {short(final[2])}."
        ),
        typed=tuple(map(float, final)),
    )


def _other_run(state: State, seed: int) -> State:
    def suits(new: State) -> bool:
        counts = [] if not_a_short_run(new, MOST_LISTED) else _counts(new)
        varied = counts.count(0) <= 1 and 2 <= max(counts, default=0) <= 6
        return varied and bool(counts @ new.points.labels)

    return drawn(seed, lambda rng: replace(state, points=separable_points(rng, 4, 3)), suits, state)


GOALS: dict[str, Goal[State, Result]] = {
    "next_update": Goal(
        title="Predict the next w and b",
        task=_prediction_task,
        hint=staged(
            "Go on in order from the ringed point, with the present w and b.",
            r"The first point with $y(w\cdot x+b)\le 0$ is the mistake. A score of 0 counts.",
            r"Add $\eta yx$ to w, and move b too. R is the length of the longest x of all.",
        ),
        judge=_judge_prediction,
        asks=_ASKED,
        hides=("verdict", "playback"),
        unfit=lambda state: not_as_in_the_theorem(state) or not_in_order(state),
        solve=_prediction,
        vary=_small_whole_points,
    ),
    "dual": Goal(
        title="Rebuild w and b from the counts of updates",
        task=_dual_task,
        hint=staged(
            "There is no need to run the algorithm. What did each update add to w?",
            r"$w=\sum_i \alpha_i y_i x_i$, where $\alpha_i$ is η times the count of point i.",
            "Add up b's steps in the same way. R is the length of the longest x of all.",
        ),
        judge=_judge_dual,
        asks=_ASKED,
        hides=("answer", "playback"),
        unfit=lambda state: not_a_short_run(state, MOST_LISTED),
        solve=_dual,
        vary=_other_run,
    ),
    "bound": Goal(
        title="Work out the mistake bound",
        task=lambda state, _: Markdown(
            f"{listed(state.points)}{rule(state)} By Novikoff's theorem, at most how many updates "
            "can these points take?"
        ),
        hint=staged(
            "The bound needs two lengths: the radius R, and the maximal margin γ.",
            "R runs from the origin to the farthest point, and the margin from the best line to "
            "the nearest.",
        ),
        judge=_judge_bound,
        asks={"Updates": ANY_NUMBER},
        hides=("answer",),
        unfit=not_as_in_the_theorem,
        solve=_bound,
        vary=_plain_margin,
    ),
}
