"""Exercises on overfitting."""

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution
from statlearn_app.contract.limits import SEED
from statlearn_app.contract.model import finished
from statlearn_app.contract.point_edits import ADDED
from statlearn_app.drawing.points import XY, Caption, PointSet
from statlearn_app.labkit.tasks import drawn, not_one_more, one_of, staged
from statlearn_app.labs.overfitting import model
from statlearn_app.labs.overfitting.diagnosis import CAUSES
from statlearn_app.labs.overfitting.model import Fits, Result
from statlearn_app.labs.overfitting.narration import guarantee
from statlearn_app.labs.overfitting.state import MOST_DEGREE, ON_CANVAS, RANGES, State
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, short, told_apart, vector
from statlearn_core.arrays import Floats
from statlearn_core.draws import Draws
from statlearn_core.learners.cross_validation import cross_validate
from statlearn_core.theory.structural_risk import Study

Try = Attempt[State, Result]

_SIZES = 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000


def _without_a_source(state: State) -> str:
    if state.topic not in ON_CANVAS:
        return "it needs an example, on a page that shows its points"
    known = state.curve and len(state.points)
    return "" if known else "it needs an example, whose true error is known"


def _true_errors(attempt: Try) -> Floats:
    assert isinstance(attempt.result, Fits) and attempt.result.true is not None
    return attempt.result.true


def _judge_degree(attempt: Try) -> Judgement:
    errors, degree = _true_errors(attempt), attempt.state.degree
    if degree >= len(errors):
        return Judgement(False, Markup("There are too few points to determine that degree."))
    found = f"The true error is {short(errors[degree], 3)}"
    if errors[degree] <= errors.min() * (1 + attempt.target / 100):
        return Judgement(True, Markup(f"{found}; the least is {short(errors.min(), 3)}."))
    assert isinstance(attempt.result, Fits)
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
    """One on which the degree that is given is clearly bad."""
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


def _left_out_errors(points: PointSet) -> Floats:
    """Of degrees 0 and 1, as far as every training set determines them."""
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
    if state.topic != "folds" or not state.leave_one_out or state.ridge:
        return "it needs the folds of cross-validation, with “Leave one out” and no ridge"
    return "it needs at least 3 points" if len(state.points) < 3 else ""


def _judge_guarantee(attempt: Try) -> Judgement:
    assert isinstance(attempt.result, Study)
    state, bounds = attempt.state, attempt.result.guaranteed
    bound = guarantee(bounds[state.k - 1])
    if bounds[state.k - 1] <= attempt.target:
        return Judgement(True, Markup(f"Training error and Φ add up to {bound}."))
    if bounds.min() <= attempt.target:
        cause = "These examples are enough, but not at this k."
    elif state.noise >= attempt.target:
        cause = f"No rule's true error is below the label noise, {short(state.noise)}."
    else:
        cause = "No k reaches the target with these examples."
        if state.n < RANGES["n"].most:
            cause += " More of them shrink Φ."
    return Judgement(False, Markup(f"The bound is {bound}. {cause}"))


def _guarantee(attempt: Try) -> Solution[State]:
    for n in _SIZES:
        study = finished(model.analyse(replace(attempt.given, n=n), None))
        assert isinstance(study, Study)
        if study.guaranteed[best := int(study.guaranteed.argmin())] <= attempt.target:
            return Solution(
                Markdown(
                    f"With n = {n:,} the bound is least at k = {best + 1}. The training error is "
                    f"then {short(study.training[best], 3)}, and the bound adds "
                    f"{short(study.confidence[best], 3)} to it."
                ),
                replace(attempt.given, n=n, k=best + 1),
            )
    return Solution(Markdown(f"Even {_SIZES[-1]:,} examples are too few."))


def _other_source(state: State, seed: int) -> State:
    rng = Draws(seed)
    return replace(
        state, intervals=one_of(rng, range(2, 7)), seed=int(rng.integers(0, int(SEED.most)))
    )


GOALS: dict[str, Goal[State, Result]] = {
    "degree": Goal(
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
    ),
    "sway": Goal(
        title="Add a point that makes validation prefer a flat line",
        task=lambda _state, _: Markdown(
            "Add **one** point so that leave-one-out validation prefers a flat line (degree 0) to "
            "a sloping one (degree 1).\n\nClick to add it, and drag to move it."
        ),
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
    ),
    "guarantee": Goal(
        title="Guarantee a true error of at most so much",
        task=lambda _state, most: Markdown(
            f"Choose n and k so that the bound guarantees a true error of at most {short(most)}."
        ),
        hint=staged(
            "The bound is a sum: the training error, and Φ. Which is too large?",
            "More examples shrink Φ. More intervals can lower the training error, but raise Φ.",
            "Take the k at which the training error stops falling quickly, and then raise n.",
        ),
        judge=_judge_guarantee,
        target=Range("The error", 0.01, 0.99),
        usual_target=0.26,
        controls=("n", "k"),
        hides=("evidence",),
        unfit=lambda state: (
            "" if state.topic == "choice" else "it needs the SRM page, at Choosing k"
        ),
        solve=_guarantee,
        vary=_other_source,
    ),
}
