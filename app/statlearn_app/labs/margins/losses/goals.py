"""Exercises on losses: a step by hand, a loss that misleads, and an outlier."""

from itertools import product

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import ANY_NUMBER, Attempt, Goal, Judgement, Solution, close
from statlearn_app.contract.point_edits import ADDED
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.tasks import (
    HOW_TO_ADD,
    drawn,
    listed,
    not_one_more,
    one_of,
    placed,
    staged,
    whole_places,
)
from statlearn_app.labs.margins.losses import words
from statlearn_app.labs.margins.losses.analysis import (
    Result,
    best_line,
    has_best_lines,
    heeded,
    mistakes_of,
    start_of,
)
from statlearn_app.labs.margins.state import State
from statlearn_app.text.markup import Markup, label_sign
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import counted, rounded, short, vector
from statlearn_core.draws import Draws
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.learners.surrogates.curves import LOSSES
from statlearn_core.learners.surrogates.descent import is_in_range
from statlearn_core.learners.surrogates.objective import Standing, Weights

Try = Attempt[State, Result]

_MOST_SEARCHED = 200  # points, for a worked answer


def _stepped(state: State, start: Standing) -> Weights:
    return start.stepped(decimal_value(state.eta), heeded(state, 0))


def _step_task(state: State, _target: float) -> Markdown:
    (w, b), named = state.hyperplane, words.NAMED[state.loss]
    mean = f"the mean {named.name} loss"
    what = (
        mean if heeded(state, 0) is None else f"the {named.name} loss of {placed(state.points, 0)}"
    )
    penalty = f" plus λ‖w‖²/2 with λ = {short(state.penalty, 15)}" if state.penalty else ""
    corner = "" if LOSSES[state.loss].corner is None else " At its corner, take the slope −1."
    return Markdown(
        f"{listed(state.points)}The line has w = {vector(w, 15)} and b = {short(b, 15)}. Make "
        f"**one step** with η = {short(state.eta, 15)} down the gradient of {what}{penalty}. The "
        f"loss is {named.formula}.{corner}"
    )


def _without_a_step(state: State) -> str:
    if not len(state.points) or LOSSES[state.loss].is_flat:
        return "it needs a point, and a loss with a slope"
    return "" if is_in_range(_stepped(state, start_of(state))) else "its step overflows"


def _judge_step(attempt: Try) -> Judgement:
    state, start = attempt.state, attempt.result.start
    old, new = (np.array(one, dtype=float) for one in (start.weights, _stepped(state, start)))

    def fits(values: list[float]) -> list[bool]:
        pairs = zip(attempt.typed, values, old, strict=True)
        return [close(a, b) or abs(a - b) <= 1e-12 * abs(was) for a, b, was in pairs]

    right = fits(new.tolist())
    if all(right):
        return Judgement(True, Markup("That is the step."))
    move, by_all = new - old, heeded(state, 0) is None and not state.penalty
    slips = (
        (old, "Those are the old weights."),
        (old - move, "That is a step uphill. Subtract η times the gradient."),
        (old + move * (len(state.points) if by_all else 1), "The mean divides the sum by n."),
        (old + move / state.eta, "Multiply the gradient by η."),
    )
    usual = (
        "Your w is right. For b, each x is replaced by 1."
        if all(right[:2])
        else "That is not where the step leads. Begin with the margins, and the slope at each."
    )
    advice = next((said for values, said in slips if all(fits(values.tolist()))), usual)
    return Judgement(False, Markup(advice))


def _step(attempt: Try) -> Solution[State]:
    state, start = attempt.state, attempt.result.start
    gradient, after = start.gradient(heeded(state, 0)), _stepped(state, start)
    return Solution(
        Markdown(
            f"The gradient in (w₁, w₂, b) {words.sign(*gradient)} {words.listed(gradient)}. "
            f"Subtracting η times that, (w₁, w₂, b) {words.sign(*after)} {words.listed(after)}."
        ),
        typed=tuple(float(rounded(value, 6)) for value in after),
    )


def _other_step(state: State, seed: int) -> State:
    def make(rng: Draws) -> State:
        points = PointSet.of(whole_places(rng, 4, 3), rng.shuffled([1, 1, -1, -1]))
        w1, w2, b = (one_of(rng, (-1, -0.5, 0.5, 1)) for _ in range(3))
        return replace(state, points=points, w1=w1, w2=w2, b=b, scale=1, anchor=(0, 0))

    def suits(other: State) -> bool:
        """Some points are on either side of the hinge, none is on it, and every number moves."""
        if _without_a_step(other):
            return False
        start = start_of(other)
        is_mixed = 2 <= np.count_nonzero(start.margins < 1) <= 3 and not start.has_corner_point
        return bool(is_mixed) and all(start.gradient(heeded(other, 0)))

    return drawn(seed, make, suits, state)


def _misleading_task(state: State, _target: float) -> Markdown:
    start = start_of(state)
    return Markdown(
        f"This line makes {counted(start.mistakes, 'mistake')}, and its mean "
        f"{words.NAMED[state.loss].name} loss is {words.stated(start.mean_loss)}. Find a line that "
        "makes **more mistakes**, and yet has a **lower mean loss**."
    )


def _without_a_stand_in(state: State) -> str:
    if not state.points.has_both_labels or LOSSES[state.loss].is_flat:
        return "it needs points of both labels, and a loss with a slope"
    return "" if state.scale == 1 else "its line must not be rescaled"


def _judge_misleading(attempt: Try) -> Judgement:
    if attempt.state.side is None:
        return Judgement(False, Markup("With w = 0 there is no line."))
    old, new = start_of(attempt.given), attempt.result.start
    found = (
        f"Your line makes {counted(new.mistakes, 'mistake')}, and its mean loss is "
        f"{words.stated(new.mean_loss)}."
    )
    if new.mistakes <= old.mistakes:
        return Judgement(False, Markup(f"{found} It must make more than {old.mistakes:,}."))
    if not new.mean_loss < old.mean_loss:
        wanted = words.stated(old.mean_loss)
        return Judgement(False, Markup(f"{found} That is not below the given line's, {wanted}."))
    return Judgement(True, Markup(f"{found} So the loss prefers the line with more mistakes."))


def _misleading(attempt: Try) -> Solution[State]:
    given, old = attempt.given, attempt.result.start
    if len(given.points) <= _MOST_SEARCHED:
        tenths = np.arange(-10, 11) / 10
        lines = np.array([one for one in product(tenths, repeat=3) if any(one[:2])])
        margins = lines @ old.objective.signed
        with np.errstate(over="ignore"):
            means = old.objective.loss.values(margins).mean(axis=1)
        means[(margins < -1e-9).sum(axis=1) <= old.mistakes] = np.inf
        w1, w2, b = lines[means.argmin()].tolist()
        state = replace(given, w1=w1, w2=w2, b=b)
        new = start_of(state)
        if new.mistakes > old.mistakes and new.mean_loss < old.mean_loss:
            return Solution(
                Markdown(
                    f"Take w = {vector((w1, w2))} and b = {short(b)}. This line makes "
                    f"{counted(new.mistakes, 'mistake')}, with a mean loss of "
                    f"{words.stated(new.mean_loss)}."
                ),
                state,
            )
    return Solution(Markdown("A search among small w and b found no such line."))


def _turned_over(state: State, seed: int) -> State:
    """The same points and line, mirrored, and perhaps with their labels swapped."""
    rng = Draws(seed)
    order, signs = rng.shuffled([0, 1]), rng.choice([-1, 1], 2)
    swap, points = one_of(rng, (-1, 1)), state.points
    w1, w2 = (np.array([state.w1, state.w2])[order] * signs * swap + 0.0).tolist()
    turned = PointSet.of(points.xy[:, order] * signs, points.labels * swap)
    return replace(state, points=turned, w1=w1, w2=w2, b=state.b * swap + 0.0, anchor=(0, 0))


def _given_mistakes(given: State, state: State) -> tuple[int, int] | None:
    """On the given points, by the best lines of the hinge and the exponential loss."""
    hinge, exponential = (best_line(state, loss) for loss in ("hinge", "exponential"))
    if hinge is None or exponential is None:
        return None
    return mistakes_of(hinge, given.points), mistakes_of(exponential, given.points)


def _judge_outlier(attempt: Try) -> Judgement:
    if objection := not_one_more(attempt):
        return objection
    if (found := _given_mistakes(attempt.given, attempt.state)) is None:
        return Judgement(False, Markup("The best lines were not solved. Bring the point nearer."))
    hinge, exponential = found
    if hinge:
        wrong = counted(hinge, "given point")
        return Judgement(False, Markup(f"Now the hinge loss's line gets {wrong} wrong."))
    if not exponential:
        return Judgement(False, Markup("Both lines still get every given point right."))
    return Judgement(
        True,
        Markup(
            f"The exponential loss's line gets {counted(exponential, 'given point')} wrong, and "
            "the hinge loss's none."
        ),
    )


def _outlier(attempt: Try) -> Solution[State]:
    given = attempt.given
    xy, labels = given.points.xy, given.points.labels
    for reach, label in product((2, 1.5, 3, 1), (1, -1)) if len(xy) <= _MOST_SEARCHED else ():
        others = xy[labels != label].mean(axis=0)
        place = (others + (others - xy[labels == label].mean(axis=0)) * reach / 2).round(1)
        state = replace(given, points=given.points.added(place.clip(-1e12, 1e12).tolist(), label))
        if (found := _given_mistakes(given, state)) and not found[0] and found[1]:
            return Solution(
                Markdown(
                    f"Put a {label_sign(label)} at {vector(place.tolist())}, far behind the points "
                    "of the other label."
                ),
                state,
            )
    return Solution(Markdown("A search behind each group found no such place."))


GOALS: dict[str, Goal[State, Result]] = {
    "gradient_step": Goal(
        title="Work out one step down the gradient",
        task=_step_task,
        hint=staged(
            r"Work out the margin $m=y(w\cdot x+b)$ of each point, and the slope $s$ there.",
            r"One point's gradient is $s\,y\,x$ for $w$, and $s\,y$ for $b$.",
            r"Take the mean over the points that the step heeds, and add $\lambda w$ if there is a "
            r"penalty. Subtract $\eta$ times the result.",
        ),
        judge=_judge_step,
        asks={"w₁": ANY_NUMBER, "w₂": ANY_NUMBER, "b": ANY_NUMBER},
        hides=("answer", "playback"),
        unfit=_without_a_step,
        solve=_step,
        vary=_other_step,
    ),
    "lose_less": Goal(
        title="Lower the mean loss while making more mistakes",
        task=_misleading_task,
        by_mouse="Drag the line, or type its numbers.",
        hint=staged(
            "The error counts the beads to the left of 0. The mean loss adds up their heights.",
            "Several shallow mistakes can lose less than a single deep one.",
            "A shorter w brings every bead nearer to 0. Then move the line across a point.",
        ),
        judge=_judge_misleading,
        free=("anchor", "chosen"),
        controls=("w1", "w2", "b"),
        hides=("playback",),
        unfit=_without_a_stand_in,
        solve=_misleading,
        vary=_turned_over,
    ),
    "outlier": Goal(
        title="Add an outlier that misleads the exponential loss, but not the hinge",
        task=lambda _state, _: Markdown(
            "Add **one** point so that the best line of the **exponential** loss gets a given "
            "point wrong, while that of the **hinge** loss still gets them all right."
        ),
        by_mouse=HOW_TO_ADD,
        hint=staged(
            "A point pulls on the line in proportion to the slope at its bead.",
            "On the left, the hinge's slope is always −1. The exponential's grows without limit.",
            "Put the point well behind the points of the other label, but not too far.",
        ),
        judge=_judge_outlier,
        free=(ADDED, "chosen"),
        hides=("verdict", "evidence", "playback"),
        unfit=lambda state: (
            ""
            if has_best_lines(state) and state.show_lowest
            else "it needs the best lines to be shown, with a penalty and points of both labels"
        ),
        solve=_outlier,
        vary=_turned_over,
    ),
}
