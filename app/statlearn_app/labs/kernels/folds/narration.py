"""The error in words, the SVM's bound on it, and the rules by which odd folds are counted."""

from collections import Counter
from fractions import Fraction

from statlearn_app.labs.kernels.common.classifier import TRAINING
from statlearn_app.labs.kernels.common.fitting import MOST_UPDATES, Refusal
from statlearn_app.labs.kernels.folds.analysis import Now, Study
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.exact_numbers import cell
from statlearn_app.text.markup import Markup, Verdict, listing, tint
from statlearn_app.text.numbers import counted, equals
from statlearn_core.learners.classifiers import Outcome
from statlearn_core.learners.svm_dual.machine import Machine

_MOST_LISTED = 10
_UNCHANGED = "Leaving out a point with α&nbsp;=&nbsp;0 changes nothing, so it stays right."
_NO_BOUND = {
    "no_hard_margin": "All the points together have no hard margin, so there are no support "
    "vectors to bound the error. Untick “Hard margin”, or try another kernel.",
    "not_solved": "The SVM for all the points was not solved, so its support vectors are unknown.",
}


def verdict(now: Now) -> Verdict:
    state, study = now.state, now.result
    if study is None:
        return TRAINING
    if isinstance(study, Refusal):
        return study.verdict
    if not study.is_finished:
        done = f"{len(study.rounds):,} of {study.count:,} folds are tested"
        tested = counted(sum(len(one.held) for one in study.rounds), "point")
        so_far = f"Wrong so far: {len(study.wrong):,} of {tested}." if study.rounds else ""
        return Verdict(Markup(f"So far {done}."), Markup(so_far), is_pending=True)
    name = "leave-one-out" if study.leaves_one_out else f"{study.count}-fold"
    headline = f"The {name} error is {_share(len(study.wrong), len(study.folds))}"
    if unanswered := sum(int((one.predictions == 0).sum()) for one in study.rounds):
        headline += f", counting {counted(unanswered, 'point')} with no fit"
    detail = _by_point(state, study) if study.leaves_one_out else _by_fold(study)
    return Verdict(Markup(f"{headline}."), Markup(detail), "warning" if unanswered else "accent")


def _share(count: int, size: int) -> str:
    """As it is counted, and then as a decimal."""
    return f"{count}/{size} {equals(Fraction(count, size))}"


def _by_point(state: State, study: Study) -> str:
    if study.whole.machine:
        return _bound(state, study, study.whole.machine)
    others = counted(len(study.folds) - 1, "point")
    usual = f"Each point is scored by a fit to the other {others}, which has never seen it."
    return _NO_BOUND.get(study.whole.outcome, usual)


def _bound(state: State, study: Study, machine: Machine) -> str:
    """The bound is claimed only once every point with α = 0 has been found right."""
    share = tint(f"share of support vectors, {len(machine.support)}/{len(study.folds)}", "best")
    if strays := [at for at in study.wrong if not machine.alpha[at]]:
        return (
            f"The {share}, need not bound it here. Every α is 0 or C, so none fixes b, and point "
            f"{state.points.tinted_name(strays[0])} counts as wrong although its α is 0."
        )
    reason = _UNCHANGED
    if machine.alpha.all():
        reason = "Every point is one, so here that says nothing."
    elif all(one.trained is not study.whole for one in study.rounds):
        reason = (
            "Leaving out a point with α&nbsp;=&nbsp;0 keeps w. Every α is 0 or C, so b may move, "
            "but each such point stays right."
        )
    if machine.optimum and machine.optimum.other_alphas:
        reason += " Other α are as good, and may have another share."
    return f"It is at most the {share}. {reason}"


def _by_fold(study: Study) -> str:
    counts = [(int(one.wrong.sum()), len(one.held)) for one in study.rounds]
    first = "Each point is scored by a fit to the other folds."
    if len(counts) <= _MOST_LISTED:
        first = f"The folds’ errors are {listing([f'{wrong}/{size}' for wrong, size in counts])}."
    mean = sum(Fraction(*count) for count in counts) / Fraction(len(counts))
    if mean == study.error:
        return f"{first} The mean of the folds’ errors is the same."
    return f"{first} Since the folds differ in size, the mean of their errors is {cell(mean)}."


def rules(state: State, study: Study) -> Markup:
    """How each kind of odd fold or score that has occurred is counted."""
    outcomes = Counter(one.trained.outcome for one in study.rounds)
    is_svm = state.classifier == "svm"
    by_outcome: dict[Outcome, str] = {
        "one_label": "only one label to train on. "
        + ("The SVM then says that label." if is_svm else "The learner is trained as usual."),
        "no_hard_margin": "points that have no hard margin. Their held-out points count as wrong.",
        "not_solved": "an SVM that was not solved. Its held-out points count as wrong.",
        "not_converged": f"a run that has not converged in {MOST_UPDATES:,} updates. "
        "Its last weights are used.",
    }
    said = [
        f"{counted(count, 'fold (*) leaves', 'folds (*) leave')} {rule}"
        for outcome, rule in by_outcome.items()
        if (count := outcomes[outcome])
    ]
    zeros = {type(score) for one in study.rounds for score in one.scores if not score}
    if Fraction in zeros:
        said.append("A score of exactly 0 gives the label −1.")
    if float in zeros:
        said.append("A score that rounding cannot tell from 0 counts as 0, and gives the label −1.")
    return Markup(" ".join(said))
