"""The exercise of guaranteeing a small true error."""

from msgspec.structs import replace

from statlearn_app.contract.goal import Attempt, Goal, Judgement, Solution
from statlearn_app.contract.limits import SEED
from statlearn_app.labkit.tasks import one_of, staged
from statlearn_app.labs.overfitting.common.bound import guarantee
from statlearn_app.labs.overfitting.srm.analysis import study_of
from statlearn_app.labs.overfitting.state import State, range_of
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, short, upper
from statlearn_core.draws import Draws
from statlearn_core.theory.structural_risk import Study

Try = Attempt[State, Study]

_SIZES = 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000


def _judge_guarantee(attempt: Try) -> Judgement:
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
        if state.n < range_of("n").most:
            cause += " More of them shrink Φ."
    return Judgement(False, Markup(f"The bound is {bound}. {cause}"))


def _guarantee(attempt: Try) -> Solution[State]:
    for n in _SIZES:
        study = study_of(replace(attempt.given, n=n))
        if study.guaranteed[best := int(study.guaranteed.argmin())] <= attempt.target:
            return Solution(
                Markdown(
                    f"With n = {n:,} the bound is least at k = {best + 1}. The training error is "
                    f"then {short(study.training[best], 3)}, and the bound adds "
                    f"{upper(study.confidence[best], 3)} to it."
                ),
                replace(attempt.given, n=n, k=best + 1),
            )
    return Solution(Markdown(f"Even {_SIZES[-1]:,} examples are too few."))


def _other_source(state: State, seed: int) -> State:
    rng = Draws(seed)
    return replace(
        state, intervals=one_of(rng, range(2, 7)), seed=int(rng.integers(0, int(SEED.most)))
    )


GUARANTEE = Goal[State, Study](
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
    solve=_guarantee,
    vary=_other_source,
)
