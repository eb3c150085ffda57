"""Where a picture has ink, as dots in pixels, so that words can keep clear of it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from statlearn_app.drawing import shapes
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import Shape
from statlearn_core.arrays import Floats, Ints

_SPACING = 7  # pixels between the dots of a line, which is less than a word is high
_MOST_DOTS, _MOST_POINTS, _MOST_SEGMENTS = 1200, 400, 200
_POINT_WEIGHT, _THIN_WEIGHT = 8, 0.4  # of covering one, where a dot of a line has 1
_NEAR = 11  # pixels, within which a name might seem to belong to something else
_ROUND = np.column_stack([f(np.linspace(0, 2 * np.pi, 61)) for f in (np.cos, np.sin)])


class Foot(NamedTuple):
    """A pixel on a line, and a unit step away from the line there, each as x + iy."""

    at: complex
    away: complex


class Ink:
    """The dots along all lines in view, and the points. Of a crowd it takes a sample."""

    def __init__(self, picture: Sequence[Shape], frame: Frame, zoom: float) -> None:
        self._frame, self._zoom = frame, zoom
        self._numbers = {shape: number for number, shape in enumerate(picture)}
        self._dots, self._ways, self._owners = self._along_lines(picture)
        widths = np.array([shape.width for shape in picture])[self._owners]
        points = [self._points(s) for s in picture if isinstance(s, shapes.Markers | shapes.Rings)]
        lines = np.column_stack([self._dots, widths * zoom / 2])
        self._x, self._y, self._radii = np.vstack([lines, *points]).T.astype(np.float32, order="C")
        self._weights = np.full(len(self._x), _POINT_WEIGHT, np.float32)
        self._weights[: len(widths)] = np.where(widths > 1, 1, _THIN_WEIGHT)

    def along(self, shape: Shape, most: int) -> list[Foot]:
        """At most that many places, spread evenly over what is in view of the shape."""
        own = self._owners == self._numbers[shape]
        own &= ((self._dots >= 0) & (self._dots <= (self._frame.width, self._frame.height))).all(1)
        dots, ways = self._dots[own] @ (1, 1j), self._ways[own] @ (1j, -1)
        chosen = np.linspace(0, len(dots) - 1, min(most, len(dots))).astype(int)
        return [*map(Foot, dots[chosen].tolist(), ways[chosen].tolist())]

    def under(self, centres: Floats, size: Floats, naming: Shape | None = None) -> Floats:
        """How much a box of that size would cover at each of the centres.

        For a box that is `naming` a shape, whatever else is close to it counts a little too.
        """
        (x, y), (across, up) = centres.T.astype(np.float32)[:, :, None], (size / 2).tolist()
        gaps = np.maximum(abs(self._x - x) - across, abs(self._y - y) - up) - self._radii
        covered: Floats = (gaps < 0.5) @ self._weights
        if naming is None:
            return covered
        others = np.minimum(self._weights, 2)
        others[: len(self._owners)][self._owners == self._numbers[naming]] = 0
        covered += 0.15 * ((gaps < _NEAR * self._zoom) @ others)
        return covered

    def _along_lines(self, picture: Sequence[Shape]) -> tuple[Floats, Floats, Ints]:
        pieces = [_segments(shape, self._frame, self._zoom) for shape in picture]
        owners = np.repeat(np.arange(len(picture)), [len(piece) for piece in pieces])
        ends = np.vstack([np.empty((0, 4)), *pieces])
        with np.errstate(all="ignore"):
            starts, steps = self._frame.to_pixels(ends[:, :2]), ends[:, 2:] - ends[:, :2]
            steps *= self._frame.scale
            enter, leave = self._frame.visible_shares(starts, steps)
            lengths = np.hypot(*steps.T)
            seen = (enter < leave) & np.isfinite(lengths) & (lengths > 0)
            starts += enter[:, None] * steps
        starts, steps, lengths = starts[seen], steps[seen], lengths[seen]
        shown = lengths * (leave[seen] - enter[seen])
        reached = np.concatenate([[0], shown.cumsum()])
        marks = np.arange(0, reached[-1], max(_SPACING, reached[-1] / _MOST_DOTS))
        on = (np.searchsorted(reached, marks, side="right") - 1).clip(max=len(shown) - 1)
        ways = steps[on] / lengths[on, None]
        return starts[on] + ways * (marks - reached[on])[:, None], ways, owners[seen][on]

    def _points(self, shape: shapes.Markers | shapes.Rings) -> Floats:
        pixels = self._frame.to_pixels(_sample(_rows(shape.xy), _MOST_POINTS))
        pixels = pixels[self._frame.shows(pixels)]
        radius = np.max(shape.radius, initial=0) * self._zoom
        return np.column_stack([pixels, np.full(len(pixels), radius)])


def nearest_on(shape: Shape, pixel: complex, frame: Frame, zoom: float) -> Foot | None:
    """The place on a shape's lines that is nearest to a pixel, unless that is out of view."""
    with np.errstate(all="ignore"):
        ends = frame.to_pixels(_segments(shape, frame, zoom).reshape(-1, 2))
        starts, tips = (ends[:, 0] + 1j * ends[:, 1]).reshape(-1, 2).T
        steps = tips - starts
        feet = starts + ((pixel - starts) / steps).real.clip(0, 1) * steps
        distances = np.fmin(abs(feet - pixel), np.inf)  # which puts ∞ for NaN
    if not len(distances) or distances[best := distances.argmin()] == np.inf:
        return None
    foot, step = complex(feet[best]), complex(steps[best])
    in_view = 0 <= foot.real <= frame.width and 0 <= foot.imag <= frame.height
    return Foot(foot, 1j * step / abs(step)) if in_view and step else None


def arrow_ends(arrow: shapes.Arrow, frame: Frame, zoom: float) -> Floats:
    """Its start and its tip, in pixels."""
    ends = frame.to_pixels(np.vstack([arrow.start, arrow.end]))
    if arrow.pixels and (length := math.hypot(*(ends[1] - ends[0]))) > 1e-9:
        ends[1] = ends[0] + (ends[1] - ends[0]) * arrow.pixels * zoom / length
    return ends


def _segments(shape: Shape, frame: Frame, zoom: float) -> Floats:
    """A row for each straight piece of the shape, with its two ends in data coordinates."""
    match shape:
        case shapes.Traced():
            inner = (_segments(one, frame, zoom) for one in shape.within(frame.window))
            return np.vstack([np.empty((0, 4)), *inner])
        case _ if not shape.width:
            pass
        case shapes.Region() if len(shape.sides) == 1:
            return _across_the_frame(shape.sides[0], frame)
        case shapes.Region():
            return _joined(frame.to_data(frame.region(shape.sides)), closed=True)
        case shapes.Polygon():
            return _joined(shape.corners, closed=True)
        case shapes.Curve():
            return _joined(shape.points)
        case shapes.Circle():
            return _joined(np.add(shape.centre, shape.radius * _ROUND))
        case shapes.Segments():
            return _sample(np.hstack([_rows(shape.starts), _rows(shape.ends)]), _MOST_SEGMENTS)
        case shapes.Arrow():
            return frame.to_data(arrow_ends(shape, frame, zoom)).reshape(1, 4)
    return np.empty((0, 4))


def _across_the_frame(side: shapes.Side, frame: Frame) -> Floats:
    (a, b, c), (left, right, bottom, top) = map(float, side), frame.window
    if abs(b) * (top - bottom) > abs(a) * (right - left):
        return np.array([[left, -(a * left + c) / b, right, -(a * right + c) / b]])
    if a:
        return np.array([[-(b * bottom + c) / a, bottom, -(b * top + c) / a, top]])
    return np.empty((0, 4))


def _rows(xy: ArrayLike) -> Floats:
    return np.asarray(xy, dtype=float).reshape(-1, 2)


def _sample(rows: Floats, most: int) -> Floats:
    return rows[:: len(rows) // most + 1]


def _joined(xy: ArrayLike, closed: bool = False) -> Floats:
    points = _rows(xy)
    points = np.vstack([points, points[:1]]) if closed else points
    return np.hstack([points[:-1], points[1:]])
