"""A fitted curve on the canvas, with its residuals and the source of the points."""

import numpy as np

from statlearn_app.drawing.shapes import Curve, Picture, Segments, Window
from statlearn_app.labs.overfitting.state import State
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


def residuals(
    state: State, fit: PolynomialFit, xy: Floats, window: Window, colour: Colour
) -> Picture:
    """The fit's misses on these points, in the colour of the error that they make up."""
    if state.degree > fit.degree:
        return []
    shown = xy[:: len(xy) // _MOST_RESIDUALS + 1]
    ends = trace(fit, state.degree, shown[:, 0], window)
    return [Segments(shown, ends, colour=colour, width=1.8, name="residuals")]


def source(state: State) -> Picture:
    """The curve that the points were drawn from, if it is known."""
    if not state.curve:
        return []
    span = np.linspace(state.curve.low, state.curve.high, 120)
    points = np.column_stack([span, state.curve(span)])
    return [Curve(points, width=1.6, dash="dashed", legend="source", name="source")]


def fitted_curve(
    state: State, fit: PolynomialFit, window: Window, legend: str, width: float = 3
) -> Picture:
    if state.degree > fit.degree:
        return []
    points = trace(fit, state.degree, traced_x(state, window), window)
    return [Curve(points, colour="weight", width=width, legend=legend, name="fit")]
