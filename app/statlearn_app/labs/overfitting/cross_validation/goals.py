"""The exercise of swaying leave-one-out validation with one more point."""

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution
from statlearn_app.contract.point_edits import ADDED
from statlearn_app.drawing.points import XY, Caption, PointSet
from statlearn_app.labkit.tasks import drawn, not_one_more, one_of, staged
from statlearn_app.labs.overfitting.common.fits import ValidatedFits
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import told_apart, vector
from statlearn_core.arrays import Floats
from statlearn_core.draws import Draws
from statlearn_core.learners.cross_validation import cross_validate

Try = Attempt[State, ValidatedFits]


def _left_out_errors(points: PointSet) -> Floats:
    """The estimates for degrees 0 and 1, as far as every training set determines them."""
    x, y = points.xy.T
    return cross_validate(x, y, np.arange(len(x)), 1).estimates


def _prefers_flat(errors: Floats) -> bool:
    return len(errors) == 2 and bool(errors[0] < errors[1] * (1 - 1e-9))  # a tie is no preference


def _judge_swaying(attempt: Try) -> Judgement:
    if objection := not_one_more(attempt):
        return objection
    errors = _left_out_errors(attempt.state.points)
    if len(errors) < 2:
        return Judgement(False, Markup("Without one of these points, the rest determine no slope."))
    flat, sloping = told_apart(*errors)
    found = Markup(f"The validation error is {flat} for degree 0, and {sloping} for degree 1.")
    if not _prefers_flat(errors):
        return Judgement(False, found)
    return Judgement(True, Markup(f"{found} Yet degree 1 never has the higher training error."))


def _swaying(attempt: Try) -> Solution[State]:
    points = attempt.given.points
    x, y = points.xy.T
    last, first = int(x.argmax()), int(x.argmin())
    for reach in (1, 1.5, 2, 4, 8, 16):
        place = [float(x[last]), float(f"{y[last] + reach * (y[first] - y[last]):.4g}")]
        if _prefers_flat(_left_out_errors(more := points.added(place, 1))):
            return Solution(
                Markdown(
                    f"Put it at {vector(place)}, at one end and against the trend. When it is left "
                    "out, the sloping line misses it by far. When it is in, it tilts that line "
                    "away from the point that is left out."
                ),
                replace(attempt.given, points=more),
            )
    return Solution(Markdown("No place above or below the last point does it. Another may."))


def _other_trend(state: State, seed: int) -> State:
    def make(rng: Draws) -> PointSet:
        x = np.sort(rng.shuffled(range(10))[:6])
        y = 5 + one_of(rng, (-1, -0.7, 0.7, 1)) * (x - 4.5) + rng.uniform(-0.6, 0.6, 6)
        return PointSet.of(np.column_stack([x, y.round(1)]), caption=Caption(axes=XY))

    points = drawn(seed, make, lambda new: not _prefers_flat(_left_out_errors(new)), state.points)
    return replace(state, points=points, source="")


def _not_leaving_one_out(state: State) -> str:
    if not state.leave_one_out or state.ridge:
        return "it needs the folds of cross-validation, with “Leave one out” and no ridge"
    return "it needs at least 3 points" if len(state.points) < 3 else ""


SWAY = Goal[State, ValidatedFits](
    title="Add a point that makes validation prefer a flat line",
    task=lambda _state, _: Markdown(
        "Add **one** point so that leave-one-out validation prefers a flat line (degree 0) to "
        "a sloping one (degree 1)."
    ),
    by_mouse="Click to add it, and drag to move it.",
    hint=staged(
        "Each point is predicted by a fit to all the others.",
        "Where would a point be missed by more by the sloping line than by the flat one?",
        "Go to one end of the data, and against the trend.",
    ),
    judge=_judge_swaying,
    free=(ADDED, "fold"),
    hides=("verdict", "playback"),
    unfit=_not_leaving_one_out,
    solve=_swaying,
    vary=_other_trend,
)
