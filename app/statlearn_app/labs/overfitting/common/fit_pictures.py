"""A fitted curve on the canvas, and the chart of its errors against the degree."""

import numpy as np

from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Curve, Picture, Region, Rings, Segments, Text, Window
from statlearn_app.labs.overfitting.common.charts import CURVE_NAMES
from statlearn_app.labs.overfitting.common.fits import Fits
from statlearn_app.labs.overfitting.state import MOST_DEGREE, State
from statlearn_app.text.markup import Colour
from statlearn_core.arrays import Floats
from statlearn_core.learners.polynomials import PolynomialFit

_MOST_RESIDUALS = 500


def traced_x(state: State, window: Window) -> Floats:
    """The x at which a fit is drawn. They include the points', so that an exact fit meets them."""
    return np.sort(
        np.concatenate([np.linspace(window[0], window[1], 320), state.points.xy[:60, 0]])
    )


def trace(fit: PolynomialFit, degree: int, x: Floats, window: Window) -> Floats:
    """The fit's points at these x, cut off far outside the window."""
    reach = 1000 * (window[3] - window[2])
    return np.column_stack([x, fit.by_degree(x)[degree].clip(window[2] - reach, window[3] + reach)])


def _residuals(fit: PolynomialFit, degree: int, xy: Floats, window: Window) -> Segments:
    shown = xy[:: len(xy) // _MOST_RESIDUALS + 1]
    return Segments(
        shown,
        trace(fit, degree, shown[:, 0], window),
        colour="bad",
        width=1.3,
        legend="residuals",
        name="residuals",
    )


def source_and_fit(
    state: State, fit: PolynomialFit, window: Window, tested: Floats | None, width: float = 3
) -> Picture:
    """The source if it is known, and the fit with its residuals at the `tested` points."""
    degree, curve = state.degree, state.curve
    picture: Picture = []
    if curve:
        span = np.linspace(curve.low, curve.high, 120)
        source = np.column_stack([span, curve(span)])
        picture.append(Curve(source, colour="best", dash="dashed", legend="source", name="source"))
    if degree <= fit.degree:
        picture += [] if tested is None else [_residuals(fit, degree, tested, window)]
        fitted = trace(fit, degree, traced_x(state, window), window)
        picture.append(
            Curve(fitted, colour="weight", width=width, legend=state.learner, name="fit")
        )
    return picture


def error_chart(
    state: State, fits: Fits, estimates: Floats | None = None, picked: int | None = None
) -> ChartSpec:
    """The errors by degree, with any cross-validated estimates and the degree that they picked."""
    series: list[tuple[Floats, Colour, str]] = [(fits.training, "positive", "training")]
    if fits.true is not None:
        series.append((fits.true, "bad", "true"))
    if estimates is not None:
        series.append((estimates, "best", "cross-validated"))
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
        if errors is estimates and picked is not None:
            best = np.maximum(points[picked], (0, bottom + 0.1))
            picture += [
                Rings([best], 8, colour=colour),
                Text(best, "picked", (0, 26), colour=colour),
            ]
    across = Axis("degree", -0.6, MOST_DEGREE + 0.6, "whole")
    return ChartSpec(across, Axis("mean squared error", bottom, top, "log"), picture)
