"""The map between data coordinates and pixels, and clipping to what is visible.

Shapes are clipped here, in doubles, because Qt is slow or wrong with far-away coordinates.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from statlearn_app.drawing.shapes import Side, Window
from statlearn_core.arrays import Bools, Floats
from statlearn_core.theory.areas import cut

_BEYOND_EDGE = 30  # pixels, so that clipped outlines end out of sight
_FEWEST_THINNED = 40


@dataclass(frozen=True)
class Frame:
    window: Window
    width: float
    height: float

    @classmethod
    def centred(
        cls, centre: ArrayLike, per_pixel: float | Floats, width: float, height: float
    ) -> "Frame":
        x, y = np.asarray(centre, dtype=float).tolist()
        across, up = (per_pixel * np.array([width, height]) / 2).tolist()
        return cls((x - across, x + across, y - up, y + up), width, height)

    @classmethod
    def around(cls, xy: Floats, width: float, height: float, margin: float) -> "Frame":
        return cls.centred(*fit(xy, width - 2 * margin, height - 2 * margin), width, height)

    @cached_property
    def scale(self) -> Floats:
        """Pixels for each unit. The second is negative, since pixels count downwards."""
        left, right, bottom, top = self.window
        return np.array([self.width / (right - left), self.height / (bottom - top)])

    @cached_property
    def _corner(self) -> Floats:
        return np.array([self.window[0], self.window[3]])

    def to_pixels(self, xy: ArrayLike) -> Floats:
        places = np.asarray(xy, dtype=np.float64)
        if places.size > 2000:  # numpy is slow along rows of two
            places = np.asfortranarray(places)
        return (places - self._corner) * self.scale

    def pixel_of(self, x: float, y: float) -> tuple[float, float]:
        """As `to_pixels`, which takes several times as long for one place."""
        across, up = self.scale.tolist()
        return (x - self.window[0]) * across, (y - self.window[3]) * up

    def to_data(self, pixels: ArrayLike) -> Floats:
        return np.asarray(pixels, dtype=np.float64) / self.scale + self._corner

    def shows(self, pixels: Floats) -> Bools:
        x, y = pixels.T
        inside: Bools = (x > -_BEYOND_EDGE) & (y > -_BEYOND_EDGE)
        inside &= (x < self.width + _BEYOND_EDGE) & (y < self.height + _BEYOND_EDGE)
        return inside

    @cached_property
    def _box(self) -> tuple[Floats, Floats]:
        return np.full(2, -float(_BEYOND_EDGE)), np.add([self.width, self.height], _BEYOND_EDGE)

    def region(self, sides: Sequence[Side]) -> Floats:
        """The visible part of an intersection of half-planes, as a polygon in pixels."""
        polygon, (across, up), (left, _, _, top) = self._outline, self.scale.tolist(), self.window
        for w1, w2, b in sides:
            polygon = cut(polygon, polygon @ (w1 / across, w2 / up) + (left * w1 + top * w2 + b))
        return polygon

    @cached_property
    def _outline(self) -> Floats:
        (left, top), (right, bottom) = self._box
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])

    def shows_pixel(self, x: float, y: float) -> bool:
        reach = _BEYOND_EDGE
        return -reach < x < self.width + reach and -reach < y < self.height + reach

    def clip_segment(self, x: float, y: float, to_x: float, to_y: float) -> list[float]:
        """As `clip_segments`, which takes twenty times as long for one. Empty if none shows."""
        enter, leave, across, down = 0.0, 1.0, to_x - x, to_y - y
        if not math.isfinite(across + down):
            return []
        for start, step, size in ((x, across, self.width), (y, down, self.height)):
            near = (-_BEYOND_EDGE - start) / (step or 1e-12)
            far = (size + _BEYOND_EDGE - start) / (step or 1e-12)
            enter, leave = max(enter, min(near, far)), min(leave, max(near, far))
        if enter > leave:
            return []
        return [x + enter * across, y + enter * down, x + leave * across, y + leave * down]

    def clip_polygon(self, pixels: Floats) -> Floats:
        if self.shows(pixels).all():
            return pixels
        low, high = self._box
        for axis in (0, 1):
            pixels = cut(pixels, pixels[:, axis] - low[axis])
            pixels = cut(pixels, high[axis] - pixels[:, axis])
        return pixels

    def clip_segments(self, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
        """The visible parts."""
        steps = ends - starts
        enter, leave = self.visible_shares(starts, steps)
        seen = enter <= leave
        starts, steps = starts[seen], steps[seen]
        return starts + enter[seen, None] * steps, starts + leave[seen, None] * steps

    def visible_shares(self, starts: Floats, steps: Floats) -> tuple[Floats, Floats]:
        """At which share of its step each segment comes into view, and leaves (Liang–Barsky)."""
        low, high = self._box
        steps = np.where(steps == 0, 1e-12, steps)
        with np.errstate(over="ignore", invalid="ignore"):
            near, far = (low - starts) / steps, (high - starts) / steps
        enter, leave = np.minimum(near, far).T, np.maximum(near, far).T
        return np.maximum(np.maximum(*enter), 0.0), np.minimum(np.minimum(*leave), 1.0)


def thinned(pixels: Floats) -> Floats:
    """A curve without the points that lie on the way, to within a fifth of a pixel."""
    for _ in range(3):
        if len(pixels) < _FEWEST_THINNED:
            break
        with np.errstate(over="ignore", invalid="ignore"):
            steps = np.diff(pixels[:, 0] + 1j * pixels[:, 1])
            into, out = steps[:-1:2], steps[1::2]
            turn = into.conj() * out
            straight = (turn.real >= 0) & (abs(turn.imag) < 0.2 / 3 * abs(into + out))
        kept = np.ones(len(pixels), bool)
        kept[1:-1:2] = ~straight
        pixels = pixels[kept]
    return pixels


def extremes(xy: Floats) -> Floats:
    """The lower left and upper right corner. By columns, since numpy is slow along rows of two."""
    return np.array([[column.min(), column.max()] for column in xy.T]).T


def fit(xy: Floats, width: float, height: float) -> tuple[Floats, float]:
    """The centre, and the units for each pixel, at which the points just fill that many pixels."""
    if not len(xy):
        xy = np.zeros((1, 2))
    low, high = extremes(xy)
    centre = (low + high) / 2
    extent = high - low if (high > low).any() else np.full(2, 5.0)
    per_pixel = float((extent / np.maximum([width, height], 1)).max())
    return centre, max(per_pixel, finest_scale(centre))


def fit_each_axis(xy: Floats, width: float, height: float) -> tuple[Floats, Floats]:
    """The same, with a scale for each axis."""
    across, up = fit(xy * (1, 0), width, height), fit(xy * (0, 1), width, height)
    return across[0] + up[0], np.array([across[1], up[1]])


def finest_scale(centre: Floats) -> float:
    """The deepest zoom at which neighbouring pixels still differ within 15 digits."""
    return max(float(np.abs(centre).max()) * 1e-14, 1e-14)
