"""The numbers and objects that a scene's words can name."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from statlearn_app.contract.ties import Drawn, Found, Given, Shown, Ties, Value, setting, typed
from statlearn_app.labs.kernels.model import (
    CONTROLS,
    LIFT_PAGE,
    NETWORK_PAGE,
    PAGES,
    PERCEPTRON_PAGE,
    SVM_PAGE,
    WORDS_PAGE,
    Fit,
    Result,
    State,
    moment,
    scorer,
)
from statlearn_core.learners.network import Training
from statlearn_core.learners.svm_dual.machine import Machine

_KERNEL = PERCEPTRON_PAGE, SVM_PAGE
_LEARNERS = *_KERNEL, NETWORK_PAGE
_PLANE = *_LEARNERS, LIFT_PAGE


def _error(held: bool, state: State, result: Result) -> Value:
    among = state.held == held
    score = scorer(state, result, exact=True) if isinstance(result, Fit) else None
    if score is None or not among.any():
        return None
    wrong = (score(state.points.xy) > 0) != (state.points.labels > 0)
    return Fraction(int(wrong[among].sum()), int(among.sum()))


def _support(_state: State, result: Result) -> Value:
    learner = result.learner if isinstance(result, Fit) else None
    return len(learner.support) if isinstance(learner, Machine) else None


def _updates(state: State, result: Result) -> Value:
    return moment(state, result) if isinstance(result, Fit) else None


def _loss(state: State, result: Result) -> Value:
    if isinstance(result, Fit) and isinstance(result.learner, Training):
        return float(result.learner.losses[moment(state, result)])
    return None


def _cost(state: State) -> Value:
    return Shown("∞", r"\infty") if state.hard else typed(state.C)


TIES: Ties[State, Result] = Ties(
    PAGES,
    lambda state: state.page,
    numbers=(
        Given("n", "The number of training points", _PLANE, lambda state: len(state.training)),
        Found("training", "The share of them that is wrong", _LEARNERS, partial(_error, False)),
        Found("held_out", "That share of the held-out points", _LEARNERS, partial(_error, True)),
        Found("support", "The number of support vectors", [SVM_PAGE], _support),
        Found("updates", "The updates so far", [PERCEPTRON_PAGE], _updates),
        Found("epoch", "The epochs so far", [NETWORK_PAGE], _updates),
        Found("loss", "The training loss after them", [NETWORK_PAGE], _loss),
        Given("C", "The cost of slack, which is ∞ for a hard margin", [SVM_PAGE], _cost),
        setting("gamma", CONTROLS, _KERNEL, lambda state: state.kernel != "linear"),
        setting("degree", CONTROLS, _KERNEL, lambda state: state.kernel == "polynomial"),
        setting("coef0", CONTROLS, _KERNEL, lambda state: state.kernel == "polynomial"),
        setting("units", CONTROLS, [NETWORK_PAGE]),
        setting("rate", CONTROLS, [NETWORK_PAGE]),
        setting("p", CONTROLS, [WORDS_PAGE]),
    ),
    objects=(
        Drawn("boundary", "The decision boundary", _PLANE, "weight"),
        Drawn("margin", "The curves on which the score is ±1", [SVM_PAGE], "weight"),
        Drawn("support", "The rings on all the support vectors", [SVM_PAGE], "best"),
        Drawn("slacks", "The slacks, for the linear kernel", [SVM_PAGE], "bad"),
        Drawn("units", "The lines of the hidden units", [NETWORK_PAGE], "best"),
        Drawn("training", "The curve of the training loss", [NETWORK_PAGE], "weight"),
        Drawn("held_out", "The curve of the held-out loss", [NETWORK_PAGE], "focus"),
    ),
    with_points=_PLANE,
    walked=lambda state: replace(state, position=None, epoch=None),
)
