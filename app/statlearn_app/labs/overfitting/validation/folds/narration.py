"""What cross-validation picks, and what it finds in each fold, as sentences."""

from statlearn_app.contract.showing import Showing
from statlearn_app.labs.overfitting.common.fit_words import print_alike, waiting
from statlearn_app.labs.overfitting.common.fits import ValidatedFits
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, short, told_apart
from statlearn_core.learners.cross_validation import Validation

OVERLAP = Markup(
    "Each point is tested in one fold and trained on in the rest. So the folds' errors are not "
    "independent, and their spread gives no valid interval."
)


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
        headline = Markup(f"Leave-one-out picks degree {choice}.")
    elif count < state.folds:
        headline = Markup(f"{count} points make only {count} folds, which pick degree {choice}.")
    estimate = tint(short(validation.estimates[choice], 3), "best")
    detail = f"It estimates an error of {estimate} there{_tie(validation)}"
    if fits.true is None:
        detail += ". The true error is unknown."
    else:
        true = tint(short(fits.true[choice], 3), "bad")
        detail += f"; the true error is {true}. The best degree in truth is {fits.true.argmin()}."
    if len(validation.estimates) > 1:
        detail += " The estimate chose the degree, so it is no fair test of it."
    else:
        detail += " With a fold held out, no higher degree is determined."
    return Verdict(headline, Markup(detail), "accent")


def _tie(validation: Validation) -> str:
    """A clause on the runner-up, if its estimate prints as that of the choice does."""
    estimates, choice = validation.estimates, validation.choice
    own = estimates[choice]
    alike = [at for at, one in enumerate(estimates) if at != choice and print_alike(one, own)]
    if not alike:
        return ""
    rival = min(alike, key=lambda at: estimates[at])
    lower, higher = told_apart(own, estimates[rival])
    if lower == higher:
        return f", in a tie with degree {rival}"
    return f", in a near tie with degree {rival} ({lower} against {higher})"


def fold_line(validation: Validation, degree: int, fold: int | None) -> Markup:
    if degree >= len(validation.errors):
        return Markup(f"Degree {degree} is not determined by every training set.")
    mean = f"mean over all folds is {tint(short(validation.estimates[degree], 3), 'best')}"
    if fold is None:
        colours = "Colours show the folds" if len(validation.errors[0]) <= 8 else "Colours repeat"
        return Markup(f"{colours}. → holds one out. Degree {degree}'s {mean}.")
    held = counted(int((validation.folds == fold).sum()), "held-out point")
    return Markup(
        f"Fold {fold + 1:,}: degree {degree} has error "
        f"<b>{short(validation.errors[degree, fold], 3)}</b> on its {held}. Its {mean}."
    )
