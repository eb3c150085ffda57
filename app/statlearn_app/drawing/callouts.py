"""A scene's labels in a picture: words in a clear place, with an arrow to what they name.

Pixels are written x + iy here.
"""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from statlearn_app.drawing import shapes
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.ink import Foot, Ink
from statlearn_app.drawing.lettering import Box, Measure
from statlearn_app.drawing.shapes import Arrow, Picture, Shape, Text
from statlearn_app.text.markup import Colour
from statlearn_core.arrays import Floats

Pixels = NDArray[np.complex128]

_WAYS = np.exp(2j * np.pi * (np.arange(12) + 0.5) / 12)
_ARROW_LENGTHS = 34, 70, 120  # pixels
_ALONG_AN_ARROW = np.array([0.15, 0.35, 0.55, 0.75])  # from the words, where it may cross ink
_MOST_TIPS, _MOST_ARROWS, _LETTERS_A_LINE = 7, 6, 22
_LINE_HEIGHT, _GAP = 1.65, 6  # of a capital's height; pixels
# What a place costs, in the dots of a line that it might cover instead.
_COVERING_WORDS, _PUSHED_A_PIXEL, _AN_ARROWS_PIXEL, _UNCLEAR_TIP = 60, 0.4, 0.02, 0.6
_MOVING, _MOVED_A_PIXEL = 2, 0.05


@dataclass(frozen=True)
class Callout:
    """It points at each of its `places`, or else at one spot of each of the `named` shapes."""

    words: str
    colour: Colour
    named: Collection[str] = ()
    places: tuple[tuple[float, float], ...] = ()
    clearance: float = 0  # pixels around each place, at which the arrow ends
    points: tuple[int, ...] = ()  # of the user's, which the canvas turns into places


class Callouts:
    """Those of one plot. Each stays near where it was, so that it follows a drag calmly."""

    def __init__(self, measure: Measure) -> None:
        self.wanted: Sequence[Callout] = ()
        self._measure = measure
        self._last: dict[int, tuple[complex, int]] = {}  # each one's tip, and its way from there

    def show(self, wanted: Sequence[Callout]) -> None:
        """One that names the same things is the same label, whatever its numbers."""
        pairs = enumerate(zip(self.wanted, wanted, strict=False))
        same = {at for at, (a, b) in pairs if (a.named, a.points) == (b.named, b.points)}
        self._last = {at: last for at, last in self._last.items() if at in same}
        self.wanted = wanted

    def place(
        self, picture: Sequence[Shape], frame: Frame, zoom: float, covered: Sequence[Box]
    ) -> Picture:
        """Give the words and the arrows. A label whose target is out of view is left out."""
        placed: Picture = []
        taken = [*covered]
        if not self.wanted:
            return placed
        ink = Ink(picture, frame, zoom)
        for number, callout in enumerate(self.wanted):
            targets = [tips for tips in _targets(callout, picture, ink, frame) if len(tips)]
            if not targets:
                continue
            lines = textwrap.wrap(callout.words, _LETTERS_A_LINE)
            widths, heights = zip(*(self._measure(line, True) for line in lines), strict=True)
            size = complex(max(widths), heights[0] * (1 + _LINE_HEIGHT * (len(lines) - 1)))
            clearance = callout.clearance * zoom + 3
            inks = [ink, Ink(placed, frame, zoom)] if placed else [ink]
            middle, tip = self._best(number, targets, size, clearance, inks, frame, taken)
            taken.append((middle.real, middle.imag, size.real, size.imag))
            nearest = (tips[abs(tips - middle).argmin()] for tips in targets[1:_MOST_ARROWS])
            for end in (tip, *nearest):
                placed += _arrow(middle, size, complex(end), clearance, frame, callout.colour)
            for at, line in enumerate(lines):
                down = (at - (len(lines) - 1) / 2) * _LINE_HEIGHT * heights[0]
                spot = _in_data(middle + 1j * down, frame)
                placed.append(Text(spot, line, (0, 0), bold=True, colour=callout.colour))
        return placed

    def _best(
        self,
        number: int,
        targets: list[Pixels],
        size: complex,
        clearance: float,
        inks: list[Ink],
        frame: Frame,
        taken: list[Box],
    ) -> tuple[complex, complex]:
        """Give the middle of the words that cover the least, and the tip of their first arrow."""
        reach = clearance + _reach(size, _WAYS) + np.array(_ARROW_LENGTHS)[:, None]
        steps = (_WAYS * reach).ravel()
        tips, ways = np.repeat(targets[0], len(steps)), np.tile(range(len(steps)), len(targets[0]))
        wanted = tips + steps[ways]
        half = size / 2 + (1 + 1j) * _GAP
        x = np.maximum(np.minimum(wanted.real, frame.width - half.real), half.real)
        y = np.maximum(np.minimum(wanted.imag, frame.height - half.imag), half.imag)
        middles = x + 1j * y
        costs = _PUSHED_A_PIXEL * abs(middles - wanted) + _AN_ARROWS_PIXEL * abs(middles - tips)
        for others in targets[1:_MOST_ARROWS]:
            costs += _AN_ARROWS_PIXEL * abs(middles[:, None] - others).min(axis=1)
        room = 2 * np.array([half.real, half.imag])
        crossed = middles[:, None] + (tips - middles)[:, None] * _ALONG_AN_ARROW
        for ink in inks:
            costs += ink.under(_as_rows(middles), room)
            crossings = ink.under(_as_rows(crossed), np.full(2, 8.0))
            costs += crossings.reshape(crossed.shape).mean(axis=1)
            around_tips = ink.under(_as_rows(targets[0]), np.full(2, 28.0))
            costs += _UNCLEAR_TIP * around_tips.repeat(len(steps))
        for box in taken:
            for spots, extent in ((middles[:, None], room), (crossed, np.zeros(2))):
                across, up = (extent + box[2:]) / 2
                hits = (abs(spots.real - box[0]) < across) & (abs(spots.imag - box[1]) < up)
                costs += _COVERING_WORDS * hits.mean(axis=1)
        if last := self._last.get(number):
            costs += _MOVED_A_PIXEL * abs(tips - last[0]) + _MOVING * (ways != last[1])
        best = int(costs.argmin())
        self._last[number] = complex(tips[best]), int(ways[best])
        return complex(middles[best]), complex(tips[best])


def _targets(
    callout: Callout, picture: Sequence[Shape], ink: Ink, frame: Frame
) -> Iterator[Pixels]:
    """For each arrow, the pixels at which it may end."""
    for place in callout.places:
        yield _in_view(place, frame)
    for name in callout.named:
        own = [shape for shape in picture if shape.name == name]
        on_lines = [foot.at for shape in own for foot in _inner(ink.along(shape, _MOST_TIPS + 2))]
        tips = np.concatenate([on_lines, *(_spots(shape, frame) for shape in own)])
        yield tips[np.linspace(0, len(tips) - 1, min(len(tips), _MOST_TIPS)).astype(int)]


def _inner(feet: list[Foot]) -> list[Foot]:
    """A line's ends are often at the frame, or on something else."""
    return feet[1:-1] or feet


def _spots(shape: Shape, frame: Frame) -> Pixels:
    """Where an arrow can point at a shape that is no line."""
    match shape:
        case shapes.Markers() | shapes.Rings():
            return _in_view(shape.xy, frame)
        case shapes.Text():
            return _in_view(shape.at, frame)
        case shapes.Bars() if len(shape.heights):
            tallest = int(np.argmax(np.abs(shape.heights)))
            return _in_view((shape.centres[tallest], shape.heights[tallest] / 2), frame)
        case _ if shape.width:
            pass
        case shapes.Region() if len(corners := frame.region(shape.sides)):
            middle = corners.mean(axis=0)
            return _in_view(frame.to_data(np.vstack([middle, (middle + corners) / 2])), frame)
        case shapes.Polygon():
            return _inside([frame.to_pixels(np.reshape(shape.corners, (-1, 2)))], frame)
        case shapes.Area():
            return _inside([*map(frame.to_pixels, shape.rings)], frame)
        case shapes.Circle():
            return _in_view(shape.centre, frame)
    return np.empty(0, complex)


def _inside(rings: list[Floats], frame: Frame) -> Pixels:
    """The middle of the longest upright cut through what is in view of an area."""
    rings = [ring for ring in map(frame.clip_polygon, rings) if len(ring) > 2]
    if not rings:
        return np.empty(0, complex)
    starts, ends = np.vstack(rings), np.vstack([np.roll(ring, 1, axis=0) for ring in rings])
    cuts = []
    for x in np.linspace(max(starts[:, 0].min(), 0), min(starts[:, 0].max(), frame.width), 9)[1:-1]:
        crosses = (starts[:, 0] < x) != (ends[:, 0] < x)
        (x1, y1), (x2, y2) = starts[crosses].T, ends[crosses].T
        heights = np.sort(y1 + (y2 - y1) * (x - x1) / (x2 - x1)).clip(0, frame.height)
        cuts += [(low - top, complex(x, (top + low) / 2)) for top, low in heights.reshape(-1, 2)]
    longest = max(cuts, key=lambda cut: cut[0], default=(0, 0j))
    return np.array([longest[1]] if longest[0] > 0 else [], complex)


def _in_view(xy: ArrayLike, frame: Frame) -> Pixels:
    x, y = frame.to_pixels(np.reshape(xy, (-1, 2))).T
    seen = (x >= 0) & (x <= frame.width) & (y >= 0) & (y <= frame.height)
    pixels: Pixels = x[seen] + 1j * y[seen]
    return pixels


def _reach(size: complex, ways: Pixels) -> Floats:
    """How far it is from the middle of the words to their edge, each way."""
    across = (size.real / 2 + _GAP) / np.maximum(abs(ways.real), 1e-9)
    reach: Floats = np.minimum(across, (size.imag / 2 + _GAP) / np.maximum(abs(ways.imag), 1e-9))
    return reach


def _arrow(
    middle: complex, size: complex, tip: complex, clearance: float, frame: Frame, colour: Colour
) -> Picture:
    way = (tip - middle) / (abs(tip - middle) or 1)
    edge = float(_reach(size, np.array([way]))[0])
    if abs(tip - middle) <= edge + clearance:
        return []
    start, end = _in_data(middle + way * edge, frame), _in_data(tip - way * clearance, frame)
    return [Arrow(start, end, colour=colour, width=1.5)]


def _in_data(pixel: complex, frame: Frame) -> Floats:
    return frame.to_data((pixel.real, pixel.imag))


def _as_rows(pixels: Pixels) -> Floats:
    return np.column_stack([pixels.real.ravel(), pixels.imag.ravel()])
