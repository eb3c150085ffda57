"""What each method picks, as sentences."""

from statlearn_app.contract.showing import Showing
from statlearn_app.labs.overfitting.common.charts import SAMPLING
from statlearn_app.labs.overfitting.srm.bound import guarantee
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Colour, Markup, Verdict, listing, tint
from statlearn_app.text.numbers import counted, short
from statlearn_core.theory.structural_risk import MOST_INTERVALS, Study

NOTE = Markup(
    "ERM takes the least training error; SRM the least training error + Φ, with d = 2k; "
    f"CV the least error in 5 folds. Each of the {MOST_INTERVALS} classes gets δ/{MOST_INTERVALS}, "
    "so all the bounds hold at once with probability at least 1 − δ."
)
METHOD_COLOURS: dict[str, Colour] = {"ERM": "positive", "SRM": "weight", "CV": "best"}


def verdict(now: Showing[State, Study]) -> Verdict:
    state, study = now.state, now.result
    if study is None:
        return SAMPLING
    picks = [
        tint(
            f"{method} picks k = {k}" if k else f"{method}'s bounds are all vacuous",
            METHOD_COLOURS[method],
        )
        for method, k in study.choices.items()
    ]
    at = state.k - 1
    bound = f"the bound, at δ/{MOST_INTERVALS}, is {guarantee(study.guaranteed[at])}"
    return Verdict(
        Markup(f"{', '.join(picks)}."),
        Markup(
            f"The truth has {counted(state.intervals, 'interval')}. At "
            f"k = {state.k} the training error is "
            f"{short(study.training[at], 3)}, the true error is "
            f"{short(study.true[at], 3)}, and {bound}.{_ties(study)}"
        ),
        "accent",
    )


def _ties(study: Study) -> str:
    """A sentence on methods for which several k share the least error, as counts often do."""
    errors = {"ERM": study.training, "CV": study.validation}
    tied = [method for method, by_k in errors.items() if (by_k == by_k.min()).sum() > 1]
    return f" For {listing(tied)}, a larger k does just as well." if tied else ""
