"""A polynomial on the points, beside its training error and its true error at each degree."""

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.shapes import Curve
from statlearn_app.labs.overfitting.common import fits, goals, sides, ties
from statlearn_app.labs.overfitting.common.charts import degree_chart
from statlearn_app.labs.overfitting.common.diagnosis import CAUSES
from statlearn_app.labs.overfitting.common.fit_pictures import (
    error_chart,
    source_and_fit,
    trace,
    traced_x,
)
from statlearn_app.labs.overfitting.common.fit_words import (
    print_alike,
    ridge_line,
    undetermined,
    waiting,
)
from statlearn_app.labs.overfitting.common.fits import RESAMPLES, ValidatedFits
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.equations import linear
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import rounded, short, superscript
from statlearn_core.learners.polynomials import PolynomialFit

Now = Showing[State, ValidatedFits]

_HIGHEST_SPELLED = 6


def _verdict(now: Now) -> Verdict:
    state, result, degree = now.state, now.result, now.state.degree
    if result is None:
        return waiting(state)
    if degree > result.fit.degree:
        return undetermined(state)
    training = tint(f"training error {short(result.training[degree], 3)}", "positive")
    if result.true is not None:
        true = tint(f"true error {short(result.true[degree], 3)}", "bad")
        best = int(result.true.argmin())
        detail = f"On these points the true error is least at degree {best}."
        if degree != best:
            fault = result.faults[degree]
            detail += f" Degree {degree} {CAUSES[fault]}."
            if fault != "none" and print_alike(result.true[degree], result.true[best]):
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


def _equation(state: State, fit: PolynomialFit) -> Markup:
    degree = state.degree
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


def _resample_line(state: State, result: ValidatedFits) -> Markup:
    if not state.resamples or not result.resampled:
        return Markup("")
    drawn = sum(fit.degree >= state.degree for fit in result.resampled)
    kind = (
        "fresh samples of the same source"
        if state.curve
        else "draws, with replacement, from your points"
    )
    if not drawn:
        return Markup("No draw from these points has enough distinct x values for this degree.")
    rest = f" {RESAMPLES - drawn} more determine no such fit." if drawn < RESAMPLES else ""
    return Markup(f"Grey: the fits to {drawn} {kind}.{rest}")


def _picture(now: Now) -> Canvas:
    state, result, window = now.state, now.result, now.frame.window
    if result is None:
        return Canvas()
    x, tested = traced_x(state, window)[::2], state.points.xy if state.residuals else None
    others = (
        Curve(trace(other, state.degree, x, window), colour="border", width=1)
        for other in result.resampled
        if other.degree >= state.degree
    )
    return Canvas([*others, *source_and_fit(state, result.fit, window, tested)])


def _side(now: Now) -> ui.Part:
    state, result = now.state, now.result
    chart = equation = remark = None
    if result:
        chart = error_chart(state, result, result.estimates if result.true is None else None)
        equation = _equation(state, result.fit)
        remark = _resample_line(state, result) or ridge_line(state)
    own = ui.column(
        ui.column(sides.switches_with_seed("residuals", "resamples")),
        (degree_chart(state, chart), 1),
        ui.Label(equation, 2),
        ui.Label(remark, 2, 0.93, "muted"),
        gap=3,
    )
    return sides.side(state, sides.POLYNOMIALS, own)


PAGE = Page[State, ValidatedFits](
    title="Errors",
    where={"page": "fit", "fit_topic": "errors"},
    inputs=fits.inputs,
    analyse=fits.analyse,
    verdict=_verdict,
    picture=_picture,
    side=_side,
    exports=[fits.EXPORT],
    goals={"degree": goals.DEGREE},
    ties=ties.of_validated_fits(),
)
