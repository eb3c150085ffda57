"""Exercises on overfitting."""

from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution
from statlearn_app.labs.overfitting.diagnosis import CAUSES
from statlearn_app.labs.overfitting.model import Fits, Result
from statlearn_app.labs.overfitting.narration import guarantee
from statlearn_app.labs.overfitting.state import ON_CANVAS, RANGES, State
from statlearn_app.text.numbers import Range, short
from statlearn_core.arrays import Floats
from statlearn_core.theory.structural_risk import Study

Try = Attempt[State, Result]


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
        return Judgement(False, "There are too few points to determine that degree.")
    found = f"The true error is {short(errors[degree], 3)}"
    if errors[degree] <= errors.min() * (1 + attempt.target / 100):
        return Judgement(True, f"{found}; the least is {short(errors.min(), 3)}.")
    assert isinstance(attempt.result, Fits)
    cause = CAUSES[attempt.result.faults[degree]]
    return Judgement(False, f"{found}, which is not near enough to the least. This degree {cause}.")


def _best_degree(attempt: Try) -> Solution[State]:
    best = int(_true_errors(attempt).argmin())
    return Solution(f"Degree {best} has the least true error.", replace(attempt.given, degree=best))


def _judge_guarantee(attempt: Try) -> Judgement:
    assert isinstance(attempt.result, Study)
    state, bounds = attempt.state, attempt.result.guaranteed
    bound = guarantee(bounds[state.k - 1])
    if bounds[state.k - 1] <= attempt.target:
        return Judgement(True, f"Training error and Φ add up to {bound}.")
    if bounds.min() <= attempt.target:
        cause = "These examples are enough, but not at this k."
    elif state.noise >= attempt.target:
        cause = f"No rule's true error is below the label noise, {short(state.noise)}."
    else:
        cause = "No k reaches the target with these examples."
        cause += " More of them shrink Φ." * (state.n < RANGES["n"].most)
    return Judgement(False, f"The bound is {bound}. {cause}")


GOALS: dict[str, Goal[State, Result]] = {
    "degree": Goal(
        title="Come within so many per cent of the least true error",
        task=lambda _state, excess: (
            f"Choose a degree whose true error is within {short(excess)}% of the least."
        ),
        hint="Take the lowest degree that leaves no pattern in the residuals.",
        judge=_judge_degree,
        target=Range("The excess in per cent", 0, 1000),
        usual_target=10,
        controls=("degree",),
        hides=("verdict", "evidence"),
        unfit=_without_a_source,
        solve=_best_degree,
    ),
    "guarantee": Goal(
        title="Guarantee a true error of at most so much",
        task=lambda _state, most: (
            f"Choose n and k so that the bound guarantees a true error of at most {short(most)}."
        ),
        hint="More examples shrink Φ. More intervals can lower the training error, but raise Φ.",
        judge=_judge_guarantee,
        target=Range("The error", 0.01, 0.99),
        usual_target=0.26,
        controls=("n", "k"),
        hides=("evidence",),
        unfit=lambda state: (
            "" if state.topic == "choice" else "it needs the SRM page, at Choosing k"
        ),
    ),
}
