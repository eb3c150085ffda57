"""How the user's line is dragged, turned, and carried over to new points."""

from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from statlearn_app.drawing.hyperplanes import feet
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.margins.state import State
from statlearn_app.text.numbers import rounded
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.hypotheses.rounding import short_near


def foot(state: State) -> Floats | None:
    """The point of the line that carries its handles."""
    return feet(np.array([state.anchor]), state.side)[0] if state.side else None


def through(state: State, w: tuple[float, float], point: Floats, pixel: float) -> State:
    """The line with normal w through a point, with b as short as a quarter of a pixel allows."""
    exact = -sum(
        (decimal_value(a) * decimal_value(x) for a, x in zip(w, point, strict=True)), Fraction(0)
    )
    b = float(short_near(exact, Fraction(float(np.hypot(*w)) * pixel / 4)))
    return replace(state, w1=w[0], w2=w[1], b=b, anchor=tuple(point.tolist()))


def turned(state: State, towards: Floats, pixel: float) -> State:
    """The line, turned about its foot. The length of w is kept."""
    pivot = foot(state)
    if pivot is None or np.hypot(*(towards - pivot)) < pixel:
        return state
    length = float(rounded(np.hypot(state.w1, state.w2), 2))
    w = (towards - pivot) / np.hypot(*(towards - pivot)) * length
    x, y = np.round(w, 2 - int(np.floor(np.log10(length)))).tolist()
    return through(state, (x + 0.0, y + 0.0), pivot, pixel)


def with_points(state: State, points: PointSet) -> State:
    """The line keeps its direction, and moves to the middle of the new points."""
    state = replace(state, points=points, chosen=0)
    if not len(points):
        return state
    w = (state.w1, state.w2) if state.side else (1.0, 1.0)
    return through(state, w, points.xy.mean(axis=0), (np.ptp(points.xy, axis=0).max() or 1) / 5)
