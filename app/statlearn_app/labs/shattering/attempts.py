"""A hypothesis of each class that the user shapes by dragging its handles.

A line has two handles: one on it, which moves it, and one on its + side, which turns it.
"""

from fractions import Fraction

import numpy as np

from statlearn_app.drawing.points import shifted
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.hypotheses.base import Hypothesis
from statlearn_core.hypotheses.regions import (
    Box,
    Boxes,
    ConvexPolygon,
    Disc,
    HalfSpace,
    Intersection,
)

Handles = tuple[tuple[float, float], ...]

# Where the handles start, in a square from −1 to 1 around the points.
_STARTS: dict[str, list[tuple[float, float]]] = {
    "halfplanes": [(0.2, -0.3), (0.4, 0.1)],
    "stumps": [(0.3, -0.3), (0.7, -0.3)],
    "rays": [(0.3, -0.4)],
    "intervals": [(-0.5, -0.4), (0.5, -0.4)],
    "two_intervals": [(-0.8, -0.4), (-0.2, -0.4), (0.2, -0.4), (0.8, -0.4)],
    "rectangles": [(-0.6, -0.4), (0.6, 0.4)],
    "discs": [(0.1, 0.1), (0.7, 0.1)],
    "two_halfplanes": [(-0.5, 0), (-0.2, 0.15), (0.5, 0), (0.2, 0.15)],
    "three_halfplanes": [
        (-0.5, 0.3),
        (-0.25, 0.15),
        (0.5, 0.3),
        (0.25, 0.15),
        (0, -0.6),
        (0, -0.3),
    ],
}
PAIRED = ("halfplanes", "stumps", "discs", "two_halfplanes", "three_halfplanes")
_MOST_CORNERS = 24
_FARTHEST = 1e13


def _frozen(handles: Floats) -> Handles:
    return tuple((x, y) for x, y in handles.tolist())


def starting(family: str, xy: Floats) -> Handles:
    low, high = (xy.min(axis=0), xy.max(axis=0)) if len(xy) else (np.zeros(2), np.zeros(2))
    centre, reach = (
        (low + high) / 2,
        max((high - low).max() / 2 or 2.0, np.abs(high).max() * 1e-12, 1e-15),
    )
    if family == "origin_halfplanes":
        centre, start = np.zeros(2), np.array([(0.3, 0.4)])
    elif family == "convex":
        angles = np.linspace(0, 2 * np.pi, min(max(len(xy), 3), _MOST_CORNERS), endpoint=False)
        start = 0.6 * np.column_stack([np.sin(angles), np.cos(angles)])
    else:
        start = np.array(_STARTS[family])
    places = min(22, 2 - int(np.floor(np.log10(reach))))
    return _frozen(np.round(centre + reach * start, places))


def dragged(family: str, handles: Handles, index: int, to: Floats) -> Handles:
    places = np.array(handles)
    if family in PAIRED and index % 2 == 0:
        places[index + 1] = shifted(places[index + 1], to - places[index])
    places[index] = to
    return _frozen(places) if are_valid(family, _frozen(places)) else handles


def are_valid(family: str, handles: Handles) -> bool:
    places = np.array(handles).reshape(-1, 2)
    counts = range(3, _MOST_CORNERS + 1) if family == "convex" else [len(_STARTS.get(family, [0]))]
    if len(places) not in counts or np.abs(places).max() > _FARTHEST:
        return False
    # A line needs a direction.
    if family in PAIRED and family != "discs":
        return not (places[::2] == places[1::2]).all(axis=1).any()
    return family != "origin_halfplanes" or bool(places.any())


def hypothesis(family: str, handles: Handles) -> Hypothesis:
    xs, ys = zip(*handles, strict=True)
    exact = [(decimal_value(x), decimal_value(y)) for x, y in handles]
    match family:
        case "rays":
            return Boxes((Box(xs[0]),))
        case "intervals" | "two_intervals":
            return Boxes(tuple(Box(*sorted(xs[at : at + 2])) for at in range(0, len(xs), 2)))
        case "rectangles":
            return Boxes((Box(*sorted(xs), *sorted(ys)),))
        case "stumps":
            across, up = xs[1] - xs[0], ys[1] - ys[0]
            if abs(across) >= abs(up):
                return Boxes((Box(left=xs[0]) if across > 0 else Box(right=xs[0]),))
            return Boxes((Box(bottom=ys[0]) if up > 0 else Box(top=ys[0]),))
        case "discs":
            (x, y), (u, v) = exact
            return Disc((x, y), (u - x) ** 2 + (v - y) ** 2)
        case "convex":
            return ConvexPolygon.around(np.array(handles))
        case "origin_halfplanes":
            return HalfSpace(exact[0], Fraction(0))
    lines = tuple(
        HalfSpace((u - x, v - y), -(u - x) * x - (v - y) * y)
        for (x, y), (u, v) in zip(exact[::2], exact[1::2], strict=True)
    )
    return lines[0] if family == "halfplanes" else Intersection(lines)
