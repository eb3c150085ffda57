"""Fitted curves, and errors against the degree."""

import numpy as np

from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import (
    Curve,
    Picture,
    Polygon,
    Region,
    Rings,
    Segments,
    Text,
    Window,
)
from statlearn_app.labs.overfitting.model import Fits, shown_fold
from statlearn_app.labs.overfitting.state import FIT_PAGE, MOST_DEGREE, State
from statlearn_app.text.markup import Colour
from statlearn_core.arrays import Floats
from statlearn_core.experiments.trade_off import Decomposition
from statlearn_core.learners.polynomials import PolynomialFit

_FOLD_COLOURS: tuple[Colour, ...]
_FOLD_COLOURS = "negative", "best", "focus", "accent", "muted", "weight", "ink", "warning"
_MOST_RESIDUALS = 500
# An error has one colour in every chart of this lab.
CURVE_NAMES: dict[Colour, str] = {
    "positive": "training",
    "bad": "true",
    "best": "estimate",
    "warning": "phi",
    "weight": "sum",
}


def _trace(fit: PolynomialFit, degree: int, x: Floats, window: Window) -> Floats:
    reach = 1000 * (window[3] - window[2])
    return np.column_stack([x, fit.by_degree(x)[degree].clip(window[2] - reach, window[3] + reach)])


def _residuals(fit: PolynomialFit, degree: int, xy: Floats, window: Window) -> Segments:
    shown = xy[:: len(xy) // _MOST_RESIDUALS + 1]
    return Segments(
        shown,
        _trace(fit, degree, shown[:, 0], window),
        colour="bad",
        width=1.3,
        legend="residuals",
        name="residuals",
    )


def _average(parts: Decomposition, degree: int, x: Floats, window: Window) -> Picture:
    """Its distance from the source is the bias, and the band about it shows the variance."""
    middle = _trace(parts.average, degree, x, window)
    kept = np.isfinite(middle[:, 1])  # far from crowded points, a fit overflows
    x, middle = x[kept], middle[kept]
    reach = np.outer(np.fmin(parts.deviation(degree, x), 3000 * (window[3] - window[2])), (0, 1))
    band = np.vstack([middle - reach, (middle + reach)[::-1]])
    return [
        Polygon(band, colour="positive", width=0, fill=0.2, legend="spread"),
        Curve(middle, colour="negative", width=3, legend="average fit"),
    ]


def scene(state: State, fits: Fits, window: Window) -> Picture:
    xy, degree, curve = state.points.xy, state.degree, state.curve
    # Through the points' own x too, so that an exact fit is seen to meet them.
    x = np.sort(np.concatenate([np.linspace(window[0], window[1], 320), xy[:60, 0]]))
    picture: Picture = []
    fit, tested = fits.fit, xy if state.residuals else None
    if state.topic == "parts":
        tested = None
        if fits.parts and curve and degree <= fit.degree:
            picture += _average(fits.parts, degree, np.linspace(curve.low, curve.high, 240), window)
    elif state.page == FIT_PAGE:
        picture += [
            Curve(_trace(other, degree, x[::2], window), colour="border", width=1)
            for other in fits.resampled
            if other.degree >= degree
        ]
    elif fits.validation:
        folds, fold = fits.validation.folds, shown_fold(state, fits.validation)
        radius, tested = min(shapes.marker_radius(len(xy)), 5) + 1.5, None
        picture += [
            Rings(xy[folds % len(_FOLD_COLOURS) == at], radius, colour=colour, width=0, fill=1)
            for at, colour in enumerate(_FOLD_COLOURS)
        ]
        if fold is not None:
            tested, rest = xy[folds == fold], xy[folds != fold]
            fit = state.penalty.fit(rest[:, 0], rest[:, 1], degree)
            picture.append(Rings(tested, radius + 5, colour="ink", legend="held out"))
    if curve:
        span = np.linspace(curve.low, curve.high, 120)
        source = np.column_stack([span, curve(span)])
        picture.append(Curve(source, colour="best", dash="dashed", legend="source", name="source"))
    if degree <= fit.degree:
        picture += [] if tested is None else [_residuals(fit, degree, tested, window)]
        fitted = _trace(fit, degree, x, window)
        width = 1.3 if fits.parts else 3
        picture.append(
            Curve(fitted, colour="weight", width=width, legend=state.learner, name="fit")
        )
    return picture


def error_chart(state: State, fits: Fits) -> ChartSpec:
    series: list[tuple[Floats, Colour, str]] = [(fits.training, "positive", "training")]
    if fits.true is not None:
        series.append((fits.true, "bad", "true"))
    if fits.validation and (state.page != FIT_PAGE or fits.true is None):
        series.append((fits.validation.estimates, "best", "cross-validated"))
    # Rounded, so that the axis holds still in a drag.
    middle = np.log10(max(errors[0] for errors, _, _ in series) or 1.0).round(1)
    bottom, top = middle - 2.6, middle + 1.3
    picture: Picture = [Region(shapes.vertical(state.degree), colour="weight", width=1.5)]
    for errors, colour, name in series:
        heights = np.log10(np.nan_to_num(errors, nan=1e300).clip(1e-300, 1e300))
        points = np.column_stack([np.arange(len(errors)), heights.clip(bottom - 5, top + 5)])
        picture += [
            Curve(points, colour=colour, legend=name, name=CURVE_NAMES[colour]),
            Rings(points, 2.5, colour=colour, fill=1),
        ]
        if name == "cross-validated" and fits.validation and state.page != FIT_PAGE:
            best = np.maximum(points[fits.validation.choice], (0, bottom + 0.1))
            picture += [
                Rings([best], 8, colour=colour),
                Text(best, "picked", (0, 26), colour=colour),
            ]
    across = Axis("degree", -0.6, MOST_DEGREE + 0.6, "whole")
    return ChartSpec(across, Axis("mean squared error", bottom, top, "log"), picture, "top")
