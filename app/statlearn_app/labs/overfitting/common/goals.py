"""The exercise of choosing a degree, which suits every page that shows the points."""

from typing import Any

from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution
from statlearn_app.drawing.points import XY, Caption, PointSet
from statlearn_app.labkit.tasks import drawn, staged
from statlearn_app.labs.overfitting.common.diagnosis import CAUSES
from statlearn_app.labs.overfitting.common.fits import Fits
from statlearn_app.labs.overfitting.state import MOST_DEGREE, State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, short
from statlearn_core.arrays import Floats
from statlearn_core.draws import Draws

Try = Attempt[State, Fits]


def _without_a_source(state: State) -> str:
    known = state.curve and len(state.points)
    return "" if known else "it needs an example, whose true error is known"


def _true_errors(attempt: Try) -> Floats:
    assert attempt.result.true is not None
    return attempt.result.true


def _judge_degree(attempt: Try) -> Judgement:
    errors, degree = _true_errors(attempt), attempt.state.degree
    if degree >= len(errors):
        return Judgement(False, Markup("There are too few points to determine that degree."))
    found = f"The true error is {short(errors[degree], 3)}"
    if errors[degree] <= errors.min() * (1 + attempt.target / 100):
        return Judgement(True, Markup(f"{found}; the least is {short(errors.min(), 3)}."))
    cause = CAUSES[attempt.result.faults[degree]]
    return Judgement(
        False, Markup(f"{found}, which is not near enough to the least. This degree {cause}.")
    )


def _best_degree(attempt: Try) -> Solution[State]:
    errors = _true_errors(attempt)
    best = int(errors.argmin())
    return Solution(
        Markdown(
            f"Degree {best} has the least true error, {short(errors[best], 3)}. The training error "
            "cannot show that, since it never rises with the degree."
        ),
        replace(attempt.given, degree=best),
    )


def _other_sample(state: State, seed: int) -> State:
    """The task with another sample, on which the given degree is clearly bad."""
    curve = state.curve
    assert curve

    def make(rng: Draws) -> State:
        xy = curve.sample(rng, len(state.points))
        return replace(state, points=PointSet.of(xy, caption=Caption(axes=XY)))

    def suits(new: State) -> bool:
        x, y = new.points.xy.T
        errors = curve.true_errors(new.penalty.fit(x, y, MOST_DEGREE))
        return new.degree >= len(errors) or bool(errors[new.degree] > 1.5 * errors.min())

    return drawn(seed, make, suits, state)


DEGREE = Goal[State, Any](
    title="Come within so many per cent of the least true error",
    task=lambda _state, excess: Markdown(
        f"Choose a degree whose true error is within {short(excess)}% of the least."
    ),
    hint=staged(
        "Too low a degree misses the shape. Too high a one follows the noise.",
        "Go up from degree 0, and watch the residuals: the gaps between points and curve.",
        "Take the lowest degree that leaves no pattern in them, or one a little above it.",
    ),
    judge=_judge_degree,
    target=Range("The excess in per cent", 0, 1000),
    usual_target=10,
    controls=("degree",),
    hides=("verdict", "evidence"),
    unfit=_without_a_source,
    solve=_best_degree,
    vary=_other_sample,
)
