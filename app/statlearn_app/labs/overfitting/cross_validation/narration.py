"""What cross-validation picks, as sentences."""

from statlearn_app.contract.showing import Showing
from statlearn_app.labs.overfitting.common.fit_words import print_alike, waiting
from statlearn_app.labs.overfitting.common.fits import ValidatedFits
from statlearn_app.labs.overfitting.common.twins import rough
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.digits import Fixed
from statlearn_app.text.markup import Markup, Verdict, listing, tint
from statlearn_app.text.numbers import short, told_apart
from statlearn_core.learners.cross_validation import Validation

_MOST_NAMED = 4  # degrees


def verdict(now: Showing[State, ValidatedFits]) -> Verdict:
    state, fits = now.state, now.result
    if fits is None:
        return waiting(state)
    validation = fits.validation
    if validation is None:
        if len(state.points) < 2:
            return Verdict(Markup("Cross-validation needs two points."))
        return Verdict(Markup("Cross-validating…"), is_pending=True)
    choice, count = validation.choice, validation.errors.shape[1]
    headline = Markup(f"{count}-fold cross-validation picks degree {choice}.")
    if state.leave_one_out:
        headline = Markup(f"Leave-one-out cross-validation picks degree {choice}.")
    elif count < state.folds:
        headline = Markup(f"{count} points make only {count} folds, which pick degree {choice}.")
    estimate = tint(short(rough(fits, lambda one: one.estimates[choice]), 3), "best")
    detail = f"Its error on held-out points is the least, {estimate}{_tie(validation)}."
    if fits.true is None:
        detail += " The true error is unknown."
    else:
        error, best = rough(fits, lambda one: one.true[choice]), fits.true.argmin()
        true = tint(short(error, 3), "bad")
        rank = "also the least" if best == choice else f"but degree {best} has the least"
        detail += f" Its true error is {true}, {rank}."
    if len(validation.estimates) > 1:
        detail += " An estimate used to pick is no fair test."
    else:
        detail += " With a fold held out, no higher degree is determined."
    return Verdict(headline, Markup(detail), "accent")


def _tie(validation: Validation) -> str:
    """A clause on the runners-up, if their estimates print as that of the choice does."""
    estimates, choice = validation.estimates, validation.choice
    own = estimates[choice]
    alike = [at for at, one in enumerate(estimates) if at != choice and print_alike(one, own)]
    if not alike:
        return ""
    rival = min(alike, key=lambda at: estimates[at])
    lower, higher = told_apart(own, estimates[rival], Fixed(3))
    if lower == higher:
        tied = [at for at in alike if len({*told_apart(own, estimates[at], Fixed(3))}) == 1]
        if len(tied) > _MOST_NAMED:
            return f", in a tie with {len(tied)} other degrees"
        return f", in a tie with {'degrees' if tied[1:] else 'degree'} {listing([*map(str, tied)])}"
    return f", in a near tie with degree {rival} ({lower} against {higher})"
