"""A polynomial's expected true error, as the sum of squared bias, variance and noise."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Drawn, Found, Ties, Value
from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Curve, Picture, Polygon, Region, Rings, Text, Window
from statlearn_app.labs.overfitting.common import goals, sides, ties
from statlearn_app.labs.overfitting.common.charts import degree_chart
from statlearn_app.labs.overfitting.common.fit_pictures import error_chart, source_and_fit, trace
from statlearn_app.labs.overfitting.common.fit_words import (
    ridge_line,
    undetermined,
    unknowable,
    waiting,
)
from statlearn_app.labs.overfitting.common.fits import Fits, fitted
from statlearn_app.labs.overfitting.common.numbers import Columns, numbers_export
from statlearn_app.labs.overfitting.state import MOST_DEGREE, State
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_app.text.numbers import short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.trade_off import Decomposition, decompose

_NOTE = Markup("Bias: the average fit misses the source. Variance: fits differ between samples.")


@dataclass(frozen=True, eq=False)
class DecomposedFits(Fits):
    parts: Decomposition | None  # if the source is known


Now = Showing[State, DecomposedFits]


def _analyse(state: State, _previous: DecomposedFits | None) -> Iterator[DecomposedFits]:
    if len(state.points):
        fits, x = fitted(state), state.points.xy[:, 0]
        parts = decompose(state.curve, x, MOST_DEGREE, state.penalty) if state.curve else None
        yield DecomposedFits(**vars(fits), parts=parts)


def _series(parts: Decomposition) -> list[tuple[Floats, Colour, str]]:
    return [
        (parts.bias_squared, "negative", "bias²"),
        (parts.variance, "positive", "variance"),
        (np.full(len(parts.true), parts.noise), "muted", "noise"),
        (parts.true, "bad", "sum"),
    ]


def _verdict(now: Now) -> Verdict:
    state, result = now.state, now.result
    if result is None:
        return waiting(state)
    if state.degree > result.fit.degree:
        return undetermined(state)
    return _sum(state, result.parts) if result.parts else unknowable("Bias and noise")


def _sum(state: State, parts: Decomposition) -> Verdict:
    def term(value: float) -> str:
        return short(value, 3) if value > 1e-4 * parts.noise else "0"

    *summands, (sums, sum_colour, _) = _series(parts)
    terms = (
        tint(f"{name} {term(values[state.degree])}", colour) for values, colour, name in summands
    )
    total = tint(term(sums[state.degree]), sum_colour)
    return Verdict(
        Markup(f"{' + '.join(terms)} ≈ {total}"),
        Markup(
            f"That is the average true error of {state.learner}, if the noise is drawn anew at "
            f"these x. The sum is least at degree {parts.true.argmin()}."
        ),
        "accent",
    )


def _average(parts: Decomposition, degree: int, x: Floats, window: Window) -> Picture:
    """The average fit, which misses the source by the bias, in a band that shows the variance."""
    middle = trace(parts.average, degree, x, window)
    kept = np.isfinite(middle[:, 1])  # far from crowded points, a fit overflows
    x, middle = x[kept], middle[kept]
    reach = np.outer(np.fmin(parts.deviation(degree, x), 3000 * (window[3] - window[2])), (0, 1))
    band = np.vstack([middle - reach, (middle + reach)[::-1]])
    return [
        Polygon(band, colour="positive", width=0, fill=0.2, legend="spread"),
        Curve(middle, colour="negative", width=3, legend="average fit"),
    ]


def _picture(now: Now) -> Canvas:
    state, result, window = now.state, now.result, now.frame.window
    if result is None:
        return Canvas()
    average: Picture = []
    if result.parts and state.curve and state.degree <= result.fit.degree:
        span = np.linspace(state.curve.low, state.curve.high, 240)
        average = _average(result.parts, state.degree, span, window)
    width = 1.3 if result.parts else 3
    return Canvas([*average, *source_and_fit(state, result.fit, window, None, width)])


def _chart(state: State, parts: Decomposition) -> ChartSpec:
    bottom, top = np.log10(parts.noise) - 1.9, np.log10(parts.true[0]) + 1
    picture: Picture = [Region(shapes.vertical(state.degree), colour="weight", width=1.5)]
    for values, colour, name in _series(parts):
        points = np.column_stack([np.arange(len(values)), logs(values).clip(bottom - 5, top + 5)])
        width = 3 if name == "sum" else 2
        legend = "" if name == "noise" else name
        named = {"negative": "bias", "positive": "variance"}.get(colour, "")
        picture.append(Curve(points, colour=colour, width=width, legend=legend, name=named))
        picture.append(Rings(points[state.degree :][:1], 3.5, colour=colour, fill=1))
    picture.append(
        Text(
            (max(len(parts.true) - 1, 4), np.log10(parts.noise)), "noise", (-1, -4), colour="muted"
        )
    )
    across = Axis("degree", -0.6, MOST_DEGREE + 0.6, "whole")
    return ChartSpec(across, Axis("mean squared error", bottom, top, "log"), picture)


def _side(now: Now) -> ui.Part:
    state, result = now.state, now.result
    chart = remark = None
    if result and result.parts:
        chart, remark = _chart(state, result.parts), ridge_line(state) or _NOTE
    elif result:
        chart, remark = error_chart(state, result), ridge_line(state)
    # The empty places let it share its chart's widget with the page on errors.
    own = ui.column(
        None, (degree_chart(state, chart), 1), None, ui.Label(remark, 2, 0.93, "muted"), gap=3
    )
    return sides.side(state, sides.POLYNOMIALS, own)


def _columns(_state: State, result: DecomposedFits) -> Columns:
    parts = result.parts
    assert parts
    return {
        "degree": np.arange(len(parts.true)),
        "bias_squared": parts.bias_squared,
        "variance": parts.variance,
        "noise": np.full(len(parts.true), parts.noise),
        "expected_true_error": parts.true,
    }


def _bias(state: State, result: DecomposedFits) -> Value:
    return ties.at_degree(state, result.parts.bias_squared) if result.parts else None


def _variance(state: State, result: DecomposedFits) -> Value:
    return ties.at_degree(state, result.parts.variance) if result.parts else None


PAGE = Page[State, DecomposedFits](
    title="Bias, variance",
    where={"page": "fit", "fit_topic": "parts"},
    inputs=lambda state: (state.points, state.source, state.ridge),
    analyse=_analyse,
    verdict=_verdict,
    picture=_picture,
    side=_side,
    exports=[numbers_export(_columns, applies=lambda state: state.curve is not None)],
    goals={"degree": goals.DEGREE},
    ties=Ties(
        (
            ties.POINT_COUNT,
            Found("bias", "The squared bias", _bias),
            Found("variance", "The variance", _variance),
            *ties.POLYNOMIAL_SETTINGS,
        ),
        (
            *ties.FIT_AND_SOURCE,
            Drawn("bias", "The curve of the squared bias", "negative"),
            Drawn("variance", "The curve of the variance", "positive"),
        ),
        has_points=True,
    ),
)
