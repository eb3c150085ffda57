"""Finds a clear place for each word of a picture: its texts, and the names of arrows and curves."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from statlearn_app.drawing import shapes
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.ink import Ink, arrow_ends
from statlearn_app.drawing.shapes import Arrow, Picture, Shape, Text
from statlearn_core.arrays import Floats

Measure = Callable[[str, bool], tuple[float, float]]  # a text's width and height, bold or not
Box = tuple[float, float, float, float]  # the middle, the width and the height, in pixels

_LINES = shapes.Curve, shapes.Region, shapes.Segments, shapes.Circle, shapes.Polygon, shapes.Traced
_EDGE, _GAP = 3, 5  # pixels: from the frame, and from what is named
_PLACES_ALONG = 16
# What a place costs, in the dots of a line that it might cover instead.
_COVERING_WORDS, _PUSHED_A_PIXEL, _MOVING = 30, 0.1, 0.9
_MOST_MOVED = 24  # texts; more than these are a table or a diagram, and stay as they are


def is_named_on_curve(shape: Shape) -> bool:
    return shape.on_curve and bool(shape.legend and shape.width) and isinstance(shape, _LINES)


def without_words(picture: Sequence[Shape]) -> Picture:
    """What is left to draw of a picture whose words a `Lettering` places."""
    return [
        replace(shape, label="") if isinstance(shape, Arrow) and shape.label else shape
        for shape in picture
        if not isinstance(shape, Text)
    ]


def text_middle(
    at: Sequence[float], offset: Sequence[float], size: Sequence[float], frame: Frame
) -> tuple[float, float]:
    """Of a text on the side of `at` that `offset` points to. All are in pixels, downwards."""
    (x, y), (across, down), (width, height) = at, offset, size
    farther = max(abs(across), abs(down)) or 1
    middle_x = x + across + round(across / farther) * width / 2
    middle_y = y + down + round(down / farther) * height / 2
    if 0 <= x <= frame.width and 0 <= y <= frame.height:
        middle_x = max(min(middle_x, frame.width - width / 2 - _EDGE), width / 2 + _EDGE)
        middle_y = max(min(middle_y, frame.height - height / 2 - _EDGE), height / 2 + _EDGE)
    return middle_x, middle_y


class Lettering:
    """The words of one plot. A curve's name stays near where it was, so that a drag is calm."""

    def __init__(self, measure: Measure) -> None:
        self._measure = measure
        self._frame, self._zoom = Frame((0, 1, 0, 1), 1, 1), 1.0
        self._taken: list[Box] = []
        self._last: dict[str, Floats] = {}

    def place(
        self,
        picture: Sequence[Shape],
        frame: Frame,
        zoom: float,
        others: Sequence[Shape] = (),
        covered: Sequence[Box] = (),
    ) -> list[Text]:
        """The picture's words as texts. They also avoid the `others`, and the `covered` boxes."""
        before = self._last if frame == self._frame else {}
        self._frame, self._zoom, self._last = frame, zoom, {}
        texts = [shape for shape in picture if isinstance(shape, Text)]
        movable = [text for text in texts if any(text.offset) and len(texts) <= _MOST_MOVED]
        fixed = [text for text in texts if text not in movable]
        arrows = [shape for shape in picture if isinstance(shape, Arrow) and shape.label]
        curves = [shape for shape in picture if is_named_on_curve(shape)]
        if not (movable or arrows or curves):
            return fixed
        ink = Ink([*picture, *others], frame, zoom)
        standing = [*fixed, *(shape for shape in others if isinstance(shape, Text))]
        self._taken = [*covered, *map(self.box_of, standing)]
        placed = [self._moved(text, ink) for text in movable]
        placed += [self._arrow_label(arrow, ink) for arrow in arrows]
        for curve in curves:
            if curve.legend not in self._last:
                placed.append(self._curve_name(curve, ink, before.get(curve.legend)))
        return [*fixed, *filter(None, placed)]

    def box_of(self, text: Text) -> Box:
        size, at = self._measure(text.text, text.bold), self._pixel(text)
        offset = text.offset[0] * self._zoom, -text.offset[1] * self._zoom
        return *text_middle(at, offset, size, self._frame), *size

    def _pixel(self, text: Text) -> list[float]:
        pixel: list[float] = self._frame.to_pixels(np.ravel(text.at)).tolist()
        return pixel

    def _moved(self, text: Text, ink: Ink) -> Text | None:
        """It keeps to its side of a level line, since above and below may mean something."""
        at, size = self._pixel(text), self._measure(text.text, text.bold)
        if not self._frame.shows_pixel(*at):
            return None
        x, y = text.offset
        farther = math.copysign(size[1] / self._zoom + 3, y)
        shifts: list[tuple[float, ...]]  # each an offset, and a slide from there
        if x and y:
            shifts = [(x, y, 0, 0), (-x, y, 0, 0), (x, y, 0, farther), (-x, y, 0, farther)]
        elif y:
            aside = size[0] / self._zoom / 2 + _GAP
            shifts = [(0, y, 0, 0), (0, y, aside, 0), (0, y, -aside, 0), (0, y, 0, farther)]
        else:
            shifts = [(x, 0, 0, 0), (x, 0, 0, 0.6 * farther), (x, 0, 0, -0.6 * farther)]
        moves = np.array(shifts) * (1, -1, 1, -1) * self._zoom
        middles = [text_middle(at, offset, size, self._frame) for offset in moves[:, :2].tolist()]
        dislikes = np.array([0, 0.7, 0.8, 0.9])[: len(moves)]
        spots = np.array(middles) + moves[:, 2:]
        best = self._best(spots, size, dislikes, ink)
        return self._written(text, spots[best]) if best else text

    def _arrow_label(self, arrow: Arrow, ink: Ink) -> Text | None:
        start, tip = arrow_ends(arrow, self._frame, self._zoom)
        length = math.hypot(*(tip - start))
        if length < 1 or not math.isfinite(length):
            return None
        along = (tip - start) / length
        side = np.array([along[1], -along[0]]) * (-1 if arrow.label_right else 1)
        shares = (1, 0.9, 0.9, 0.5, 0.5) if arrow.pixels else (0.5, 0.7, 0.3, 0.5, 0.85, 1)
        ways = [along, side, -side, side, -side] if arrow.pixels else [side] * 3 + [-side] * 2
        anchors = start + np.outer(shares, tip - start)
        seen = self._frame.shows(anchors)
        if not seen.any():
            return None
        size = self._measure(arrow.label, True)
        spots = self._beside(anchors, np.array([*ways, along][: len(shares)]), size, arrow)[seen]
        best = self._best(spots, size, 0.5 * np.arange(len(spots), dtype=float), ink)
        return self._written(Text(tip, arrow.label, bold=True, colour=arrow.colour), spots[best])

    def _curve_name(self, curve: Shape, ink: Ink, before: Floats | None) -> Text | None:
        dots, ways = ink.along(curve)
        if not len(dots):
            return None
        size = self._measure(curve.legend, False)
        # It likes to be far to the right and above, where a reader's eye leaves the curve.
        ahead = dots @ (1, -0.2)
        lateness = (ahead.max() - ahead) / (np.ptp(ahead) or 1)
        tried = np.unique(np.linspace(0, len(dots) - 1, _PLACES_ALONG).astype(int))
        anchors, normals = dots[tried], ways[tried] @ [[0, -1], [1, 0]]
        dislikes = 0.6 * abs(lateness[tried] - 0.08)
        if before is not None:
            nearest = int(np.hypot(*(dots - before[:2]).T).argmin())
            normal = ways[nearest] @ [[0, -1], [1, 0]]
            foot = before[:2] - normal * ((before[:2] - dots[nearest]) @ normal)
            stays = math.dist(foot, dots[nearest]) < 2 * _GAP
            anchors = np.vstack([anchors, foot if stays else dots[nearest]])
            normals = np.vstack([normals, normal if normal @ before[2:] > 0 else -normal])
            dislikes = np.append(dislikes + _MOVING, 0)
        anchors, normals = np.vstack([anchors, anchors]), np.vstack([normals, -normals])
        dislikes = np.tile(dislikes, 2) + 0.1 * (normals @ (-0.2, 1) > 0)
        dislikes[-1] += 0 if before is None else _MOVING
        spots = self._beside(anchors, normals, size, curve)
        best = self._best(spots, size, dislikes, ink, curve)
        self._last[curve.legend] = np.concatenate([anchors[best], normals[best]])
        return self._written(Text(dots[0], curve.legend, colour=curve.colour), spots[best])

    def _beside(self, anchors: Floats, ways: Floats, size: Sequence[float], line: Shape) -> Floats:
        """The middles of boxes that just clear a line, from each anchor in that direction."""
        reach = abs(ways) @ size / 2 + (_GAP + line.width / 2) * self._zoom
        spots: Floats = anchors + ways * reach[:, None]
        return spots

    def _best(
        self,
        spots: Floats,
        size: Sequence[float],
        dislikes: Floats,
        ink: Ink,
        naming: Shape | None = None,
    ) -> int:
        """Pushes the spots into the frame, and takes the one that covers the least."""
        extent = np.array(size)
        least = extent / 2 + _EDGE
        inside = np.maximum(
            np.minimum(spots, (self._frame.width, self._frame.height) - least), least
        )
        costs = dislikes + _PUSHED_A_PIXEL * abs(inside - spots).sum(axis=1)
        costs += ink.under(inside, extent, naming)
        if self._taken:
            taken = np.array(self._taken)
            overlaps = abs(inside[:, None] - taken[:, :2]) < (taken[:, 2:] + extent) / 2 + 2
            costs += _COVERING_WORDS * overlaps.all(axis=2).sum(axis=1)
        spots[:] = inside
        best = int(costs.argmin())
        self._taken.append((inside[best, 0], inside[best, 1], extent[0], extent[1]))
        return best

    def _written(self, text: Text, middle: Floats) -> Text:
        return replace(text, at=self._frame.to_data(middle), offset=(0, 0))
