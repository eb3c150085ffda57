"""What each method picks, as sentences."""

from statlearn_app.contract.showing import Showing
from statlearn_app.labs.overfitting.common.bound import guarantee, symbol
from statlearn_app.labs.overfitting.common.charts import SAMPLING, TRAINING, TRUE
from statlearn_app.labs.overfitting.common.sides import term
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, short
from statlearn_core.arrays import Floats
from statlearn_core.theory.structural_risk import MOST_INTERVALS, Study


def notes(state: State) -> tuple[Markup, ...]:
    return (
        Markup("A rule says + on at most k intervals. More of them never fit the sample worse."),
        term(
            symbol(state),
            "warning",
            "bounds the gap between true and training error. It grows with the VC dimension, 2k.",
        ),
        term(
            "The guarantee",
            "weight",
            f"is the training error plus that. Each k gets δ/{MOST_INTERVALS}, so all "
            f"{MOST_INTERVALS} hold at once with probability at least 1 − δ.",
        ),
    )


def verdict(now: Showing[State, Study]) -> Verdict:
    state, study = now.state, now.result
    if study is None:
        return SAMPLING
    if picked := study.choices["SRM"]:
        headline = (
            f"Structural risk minimisation picks {tint(counted(picked, 'interval'), 'weight')}."
        )
    else:
        headline = "No k has a guarantee below 1, so there is none to pick."
    return Verdict(
        Markup(headline),
        Markup(
            f"{_at_k(state, study)} Training error alone picks {_least(study.training)}, "
            f"and cross-validation {_least(study.validation)}."
        ),
        "accent",
    )


def _at_k(state: State, study: Study) -> str:
    at = state.k - 1
    training = tint(f"training error {short(study.training[at], 3)}", TRAINING.colour)
    bound = study.guaranteed[at]
    promise = tint(f"at most {guarantee(bound)}" if bound < 1 else "nothing", "weight")
    true = tint(f"true error {short(study.true[at], 3)}", TRUE.colour)
    added = study.confidence[at]
    gap = tint(f"VC bound {guarantee(added) if added < 1 else '(1 or more)'}", "warning")
    return f"At k = {state.k}, {training} + {gap} guarantees {promise} ({true})."


def _least(errors: Floats) -> str:
    """The k with the least error. Larger ones often share it, since errors are counts."""
    is_tied = (errors == errors.min()).sum() > 1
    return f"{errors.argmin() + 1} (in a tie)" if is_tied else f"{errors.argmin() + 1}"
