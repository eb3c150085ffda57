"""The numbers and objects that a scene's words can name. Each tab of a page counts as a page."""

from collections.abc import Callable

from statlearn_app.contract.old_ties import Drawn, Found, Given, Ties, Value, setting
from statlearn_app.labs.overfitting.model import CONTROLS, Fits, Result
from statlearn_app.labs.overfitting.state import ON_CANVAS, ON_POLYNOMIALS, TOPICS, State
from statlearn_core.arrays import Floats
from statlearn_core.theory.structural_risk import Study

_FITS, _SRM = ("errors", "folds"), ("choice", "gap")
_ERRORS, _CURVES = (*_FITS, "choice"), (*_FITS, "learning", "choice")


def _chosen(errors: Callable[[Fits | Study], Floats | None]) -> Callable[[State, Result], Value]:
    """The entry for the present degree, or the present k."""

    def value(state: State, result: Result) -> Value:
        found = errors(result) if isinstance(result, Fits | Study) else None
        at = state.k - 1 if isinstance(result, Study) else state.degree
        return None if found is None or at >= len(found) else float(found[at])

    return value


def _estimates(result: Fits | Study) -> Floats | None:
    if isinstance(result, Study):
        return result.validation
    return result.validation.estimates if result.validation else None


def _bias(result: Fits | Study) -> Floats | None:
    return result.parts.bias_squared if isinstance(result, Fits) and result.parts else None


def _variance(result: Fits | Study) -> Floats | None:
    return result.parts.variance if isinstance(result, Fits) and result.parts else None


def _phi(result: Fits | Study) -> Floats | None:
    return result.confidence if isinstance(result, Study) else None


def _picked(_state: State, result: Result) -> Value:
    if isinstance(result, Study):
        return result.choices["SRM"]
    return result.validation.choice if isinstance(result, Fits) and result.validation else None


TIES: Ties[State, Result] = Ties(
    {topic: title for topics in TOPICS.values() for topic, title in topics.items()},
    lambda state: state.topic,
    numbers=(
        Given("n", "The number of points", ON_CANVAS, lambda state: len(state.points)),
        Found("training", "The training error", _ERRORS, _chosen(lambda found: found.training)),
        Found("true", "The true error, if it is known", _ERRORS, _chosen(lambda found: found.true)),
        Found("estimate", "The cross-validated error", _ERRORS, _chosen(_estimates)),
        Found("bias", "The squared bias", ["parts"], _chosen(_bias)),
        Found("variance", "The variance", ["parts"], _chosen(_variance)),
        Found("phi", "The bound Φ on the gap", ["choice"], _chosen(_phi)),
        Found("picked", "The degree that cross-validation picks", ["folds"], _picked),
        Found("picked", "The k that SRM picks", ["choice"], _picked),
        Given(
            "folds", "The number of folds", ["folds"], lambda s: min(s.shown_folds, len(s.points))
        ),
        setting("degree", CONTROLS, ON_POLYNOMIALS),
        setting("ridge", CONTROLS, ON_POLYNOMIALS),
        setting("n", CONTROLS, _SRM),
        setting("k", CONTROLS, (*_SRM, "bias", "overlap")),
        setting("noise", CONTROLS, (*_SRM, "bias", "overlap")),
        setting("delta", CONTROLS, _SRM),
    ),
    objects=(
        Drawn("fit", "The fitted curve", ON_CANVAS, "weight"),
        Drawn("source", "The curve that the points were drawn from", ON_CANVAS, "best"),
        Drawn("residuals", "The residuals", _FITS, "bad"),
        Drawn("training", "The curve of the training error", _CURVES, "positive"),
        Drawn("true", "The curve of the true error", _CURVES, "bad"),
        Drawn("estimate", "The curve of the cross-validated error", _ERRORS, "best"),
        Drawn("bias", "The curve of the squared bias", ["parts"], "negative"),
        Drawn("variance", "The curve of the variance", ["parts"], "positive"),
        Drawn("phi", "The curve of Φ", _SRM, "warning"),
        Drawn("sum", "The curve of the training error plus Φ", ["choice"], "weight"),
    ),
    with_points=ON_CANVAS,
)
