"""Errors and choices as sentences. Regression errors are mean squared errors."""

from decimal import ROUND_CEILING

import numpy as np

from statlearn_app.labs.overfitting import trade_off
from statlearn_app.labs.overfitting.diagnosis import CAUSES
from statlearn_app.labs.overfitting.model import RESAMPLES, Fits, shown_fold
from statlearn_app.labs.overfitting.state import FIT_PAGE, State
from statlearn_app.text.equations import linear
from statlearn_app.text.markup import Colour, Markup, Verdict, listing, tint
from statlearn_app.text.numbers import counted, relation, rounded, short, superscript, told_apart
from statlearn_core.learners.cross_validation import Validation
from statlearn_core.theory.structural_risk import MOST_INTERVALS, Study

_HIGHEST_SPELLED = 6

OVERLAP = Markup(
    "Each point is tested in one fold and trained on in the rest. So the folds' errors are not "
    "independent, and their spread gives no valid interval."
)
SRM_NOTE = Markup(
    "ERM takes the least training error; SRM the least training error + Φ, with d = 2k; "
    f"CV the least error in 5 folds. Each of the {MOST_INTERVALS} classes gets δ/{MOST_INTERVALS}, "
    "so all the bounds hold at once with probability at least 1 − δ."
)
METHOD_COLOURS: dict[str, Colour] = {"ERM": "positive", "SRM": "weight", "CV": "best"}


def verdict(state: State, result: Fits | Study | None) -> Verdict:
    if isinstance(result, Study):
        return _srm(state, result)
    if result is None:
        return (
            Verdict(Markup("Fitting…"), is_pending=True)
            if len(state.points)
            else Verdict(Markup("Click to place points."), Markup("A polynomial will follow them."))
        )
    if state.page != FIT_PAGE:
        return _validation(state, result)
    degree, fit = state.degree, result.fit
    if degree > fit.degree:
        distinct = len(np.unique(state.points.xy[:, 0]))
        if distinct > degree:
            return Verdict(
                Markup(f"The fit of degree {degree} cannot be computed here."),
                Markup("Beside the spread of the x values, some are too close to tell apart."),
                "warning",
            )
        return Verdict(
            Markup(f"The fit of degree {degree} is not determined."),
            Markup(
                f"It needs {degree + 1} distinct x values, and has {distinct:,}. "
                "Infinitely many such polynomials fit equally well."
            ),
            "warning",
        )
    if state.topic == "parts":
        return trade_off.parts_verdict(state, result.parts) if result.parts else trade_off.NO_PARTS
    training = tint(f"training error {short(result.training[degree], 3)}", "positive")
    if result.true is not None:
        true = tint(f"true error {short(result.true[degree], 3)}", "bad")
        best = int(result.true.argmin())
        detail = f"On these points the true error is least at degree {best}."
        if degree != best:
            fault = result.faults[degree]
            detail += f" Degree {degree} {CAUSES[fault]}."
            if fault != "none" and _print_alike(result.true[degree], result.true[best]):
                detail += " But it is a near tie."
        return Verdict(
            Markup(f"Degree {degree}: {training}, {true}."),
            Markup(f"{detail} Errors are mean squares."),
            "accent",
        )
    detail = (
        "The source of these points is unknown, so cross-validation estimates the true error. "
        "If you choose the degree by it, it is no longer a fair test."
    )
    if result.validation and degree < len(result.validation.estimates):
        validated = tint(f"cross-validated {short(result.validation.estimates[degree], 3)}", "best")
        training = Markup(f"{training}, {validated}")
    elif result.validation or len(state.points) < 2:
        detail = (
            "The true error has no estimate: with a fold held out, too few distinct x values "
            "are left for this degree."
        )
    return Verdict(Markup(f"Degree {degree}: {training}."), Markup(detail), "accent")


def _validation(state: State, fits: Fits) -> Verdict:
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
    alike = [at for at, one in enumerate(estimates) if at != choice and _print_alike(one, own)]
    if not alike:
        return ""
    rival = min(alike, key=lambda at: estimates[at])
    lower, higher = told_apart(own, estimates[rival])
    if lower == higher:
        return f", in a tie with degree {rival}"
    return f", in a near tie with degree {rival} ({lower} against {higher})"


def _print_alike(one: float, other: float) -> bool:
    return short(one, 3) == short(other, 3)


def fold_line(state: State, validation: Validation) -> Markup:
    degree, fold = state.degree, shown_fold(state, validation)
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


def equation(state: State, fits: Fits) -> Markup:
    fit, degree = fits.fit, state.degree
    if degree > min(fit.degree, _HIGHEST_SPELLED) or not fit.spread > 1e-12:
        return Markup("")
    # Far from 0, rounded coefficients of plain powers of x would give another curve.
    origin = float(rounded(fit.centre, 6)) if abs(fit.centre) > 3 * fit.spread else 0
    x = f"({linear([1], -origin, 9, ['x'])})" if origin else "x"
    values = fit.coefficients(degree, origin)
    sizes = np.abs(values) * fit.spread ** np.arange(degree + 1.0)
    constant, *rest = np.where(sizes > 1e-11 * sizes.max(), values, 0).tolist()
    powers = [x + (superscript(k) if k > 1 else "") for k in range(degree, 0, -1)]
    return tint(f"y ≈ {linear(rest[::-1], constant, 5, powers)}", "weight")


def resample_line(state: State, fits: Fits) -> Markup:
    if not state.resamples or not fits.resampled:
        return Markup("")
    drawn = sum(fit.degree >= state.degree for fit in fits.resampled)
    kind = (
        "fresh samples of the same source"
        if state.curve
        else "draws, with replacement, from your points"
    )
    if not drawn:
        return Markup("No draw from these points has enough distinct x values for this degree.")
    rest = f" {RESAMPLES - drawn} more determine no such fit." if drawn < RESAMPLES else ""
    return Markup(f"Grey: the fits to {drawn} {kind}.{rest}")


def remark(state: State, fits: Fits) -> Markup:
    """What stands under the chart by degree."""
    usual = trade_off.PARTS_NOTE if fits.parts else Markup("")
    return resample_line(state, fits) or _ridge_line(state) or usual


def _ridge_line(state: State) -> Markup:
    ridge = state.penalty
    if not ridge.strength:
        return Markup("")
    if ridge.low == ridge.high:
        return Markup("The points have one x, so the penalty leaves a constant.")
    low, high = (short(end, 6).replace(",", "") for end in (ridge.low, ridge.high))
    return Markup(
        "The penalty is λ·Σ w², over the weights of t, t², …, where t runs from −1 "
        f"at x {relation(ridge.low, ridge.high, digits=6)} {low} to 1 at {high}."
    )


def guarantee(bound: float) -> str:
    return short(bound, 3, ROUND_CEILING) if bound < 1 else "vacuous"


def _srm(state: State, study: Study) -> Verdict:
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
            f"{short(study.true[at], 3)}, and {bound}.{_srm_ties(study)}"
        ),
        "accent",
    )


def _srm_ties(study: Study) -> str:
    """These errors are counts, so several k often share the least."""
    errors = {"ERM": study.training, "CV": study.validation}
    tied = [method for method, by_k in errors.items() if (by_k == by_k.min()).sum() > 1]
    return f" For {listing(tied)}, a larger k does just as well." if tied else ""
