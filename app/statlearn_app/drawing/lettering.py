"""Finds a clear place for each word of a picture: its texts, and the names of arrows and curves."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from statlearn_app.drawing import shapes
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.ink import Foot, Ink, arrow_ends, nearest_on
from statlearn_app.drawing.shapes import Arrow, Picture, Shape, Text

Measure = Callable[[str, bool], tuple[float, float]]  # a text's width and height, bold or not
Box = tuple[float, float, float, float]  # the middle, the width and the height, in pixels

_LINES = shapes.Curve, shapes.Region, shapes.Segments, shapes.Circle, shapes.Polygon, shapes.Traced
_EDGE, _GAP = 3, 5  # pixels: from the frame, and from what is named
_PLACES_ALONG = 16
# What a place costs, in the dots of a line that it might cover instead.
_COVERING_WORDS, _PUSHED_A_PIXEL, _MOVING = 30, 0.1, 0.9
_FRAMES_A_SEARCH = 12  # in a drag
_MOST_MOVED = 24  # texts; more than these are a table or a diagram, and stay as they are


class _Options(NamedTuple):
    """The places where a text's middle might be, and what speaks against each from the start."""

    text: Text
    size: tuple[float, float]
    spots: list[complex]
    dislikes: list[float]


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
    """The words of one plot. Pixels are written x + iy here.

    A curve's name stays near where it was, so that a drag is calm. In most frames of a drag,
    every word just follows what it names, since a search takes a millisecond.
    """

    def __init__(self, measure: Measure) -> None:
        self._measure = measure
        self._frame, self._zoom = Frame((0, 1, 0, 1), 1, 1), 1.0
        self._shapes: Sequence[Shape] = ()
        self._ink: Ink | None = None
        self._standing: list[Text] = []  # not yet among the boxes that are taken
        self._taken: list[Box] = []
        self._feet: dict[int, Foot] = {}  # of the curves' names, by their order
        self._choices: list[int] = []  # for the texts and arrows, in their order
        self._placed_for: object = None
        self._frames_left = 0

    def place(
        self,
        picture: Sequence[Shape],
        frame: Frame,
        zoom: float,
        others: Sequence[Shape] = (),
        covered: Sequence[Box] = (),
        in_drag: bool = False,
    ) -> list[Text]:
        """The picture's words as texts. They also avoid the `others`, and the `covered` boxes."""
        texts = [shape for shape in picture if isinstance(shape, Text)]
        self._frame, self._zoom = frame, zoom
        movable = [*filter(self._can_move, texts)] if len(texts) <= _MOST_MOVED else []
        fixed = [text for text in texts if text not in movable]
        arrows = [shape for shape in picture if isinstance(shape, Arrow) and shape.label]
        curves = [*{s.legend: s for s in reversed(picture) if is_named_on_curve(s)}.values()][::-1]
        placed_for = frame, len(movable), len(arrows), [curve.colour for curve in curves]
        is_same, self._placed_for = placed_for == self._placed_for, placed_for
        follows = in_drag and is_same and self._frames_left > 0
        self._frames_left = self._frames_left - 1 if follows else _FRAMES_A_SEARCH
        self._shapes, self._ink = [*picture, *others], None
        self._standing = [*fixed, *(shape for shape in others if isinstance(shape, Text))]
        self._taken, self._feet = [*covered], self._feet if is_same else {}
        options = [*map(self._text_options, movable), *map(self._arrow_options, arrows)]
        if not follows:
            self._choices = [self._best(one) if one else 0 for one in options]
        chosen = (self._written(*pair) for pair in zip(options, self._choices, strict=True))
        names = (self._curve_name(at, curve, follows) for at, curve in enumerate(curves))
        return [*fixed, *filter(None, chosen), *filter(None, names)]

    def box_of(self, text: Text) -> Box:
        size, at = self._measure(text.text, text.bold), self._pixel(text)
        offset = text.offset[0] * self._zoom, -text.offset[1] * self._zoom
        return *text_middle(at, offset, size, self._frame), *size

    def _pixel(self, text: Text) -> tuple[float, float]:
        return self._frame.pixel_of(*np.ravel(text.at).tolist())

    def _can_move(self, text: Text) -> bool:
        x, y = self._pixel(text)
        return (
            any(text.offset) and -1 < x < self._frame.width + 1 and -1 < y < self._frame.height + 1
        )

    def _text_options(self, text: Text) -> _Options | None:
        """It keeps to its side of a level line, since above and below may mean something."""
        at, size = self._pixel(text), self._measure(text.text, text.bold)
        x, y = text.offset[0] * self._zoom, -text.offset[1] * self._zoom
        usual = complex(*text_middle(at, (x, y), size, self._frame))
        farther = 1j * math.copysign(size[1] + 3, y)
        if x and y:
            mirrored = complex(*text_middle(at, (-x, y), size, self._frame))
            spots = [usual, mirrored, usual + farther, mirrored + farther]
        elif y:
            aside = size[0] / 2 + _GAP * self._zoom
            spots = [usual, usual + aside, usual - aside, usual + farther]
        else:
            spots = [usual, usual + 0.6 * farther, usual - 0.6 * farther]
        if text.keeps_side:
            way, reach = (
                (np.sign(x), size[0]) if text.keeps_side == "across" else (1j * np.sign(y), size[1])
            )
            away = ((self._inside(spot, size) - complex(*at)) / way for spot in spots)
            spots = [spot for spot, far in zip(spots, away, strict=True) if far.real >= reach / 2]
        return _Options(text, size, spots, [0, 0.7, 0.8, 0.9][: len(spots)]) if spots else None

    def _arrow_options(self, arrow: Arrow) -> _Options | None:
        start, tip = (complex(*end) for end in arrow_ends(arrow, self._frame, self._zoom).tolist())
        length = math.hypot((tip - start).real, (tip - start).imag)
        if not 1 <= length < math.inf:
            return None
        along = (tip - start) / length
        side = along * (1j if arrow.label_right else -1j)
        beside = [(0.5, side), (0.7, side), (0.3, side), (0.5, -side), (0.85, -side)]
        ways = [(1, along), *beside] if arrow.pixels else [*beside, (1, along)]
        feet = (Foot(start + share * (tip - start), away) for share, away in ways)
        seen = [foot for foot in feet if self._frame.shows_pixel(foot.at.real, foot.at.imag)]
        text = Text((0, 0), arrow.label, bold=True, colour=arrow.colour)
        return self._beside(text, arrow, seen, [0.5 * at for at in range(len(seen))])

    def _curve_name(self, number: int, curve: Shape, follows: bool) -> Text | None:
        text, before = Text((0, 0), curve.legend, colour=curve.colour), self._feet.pop(number, None)
        kept = before and nearest_on(curve, before.at, self._frame, self._zoom)
        if before and kept:
            turned = (kept.away / before.away).real < 0
            self._feet[number] = kept = Foot(kept.at, -kept.away if turned else kept.away)
            if follows:
                return self._written(self._beside(text, curve, [kept], [0]), 0)
        elif follows and not before:
            return None
        along = self._inked().along(curve, _PLACES_ALONG)
        feet = [*along, *(Foot(at, -away) for at, away in along)]
        # It likes to be far to the right and above, where a reader's eye leaves the curve.
        ahead = [at.real - 0.2 * at.imag for at, _ in feet]
        last, span = max(ahead, default=0), max(ahead, default=0) - min(ahead, default=0) or 1
        dislikes = [
            _MOVING + 0.6 * abs((last - far) / span - 0.08) + 0.1 * (away.imag > 0.2 * away.real)
            for far, (_, away) in zip(ahead, feet, strict=True)
        ]
        if kept:
            feet += [kept, Foot(kept.at, -kept.away)]
            dislikes += [0, _MOVING]
        if not (options := self._beside(text, curve, feet, dislikes)):
            return None
        best = self._best(options, curve)
        self._feet[number] = feet[best]
        return self._written(options, best)

    def _beside(
        self, text: Text, line: Shape, feet: list[Foot], dislikes: list[float]
    ) -> _Options | None:
        """The places at which the text just clears a line, away from each of the feet."""
        width, height = size = self._measure(text.text, text.bold)
        gap = (_GAP + line.width / 2) * self._zoom
        spots = [
            at + away * (gap + (abs(away.real) * width + abs(away.imag) * height) / 2)
            for at, away in feet
        ]
        return _Options(text, size, spots, dislikes) if spots else None

    def _inked(self) -> Ink:
        self._ink = self._ink or Ink(self._shapes, self._frame, self._zoom)
        return self._ink

    def _inside(self, spot: complex, size: tuple[float, float]) -> complex:
        across, up = size[0] / 2 + _EDGE, size[1] / 2 + _EDGE
        x = max(min(spot.real, self._frame.width - across), across)
        return complex(x, max(min(spot.imag, self._frame.height - up), up))

    def _best(self, options: _Options, naming: Shape | None = None) -> int:
        """Takes the place that covers the least."""
        self._taken += map(self.box_of, self._standing)
        self._standing = []
        inside = np.array([self._inside(spot, options.size) for spot in options.spots])
        middles, extent = np.column_stack([inside.real, inside.imag]), np.array(options.size)
        costs = options.dislikes + _PUSHED_A_PIXEL * abs(inside - options.spots)
        costs += self._inked().under(middles, extent, naming)
        if self._taken:
            taken = np.array(self._taken)
            overlaps = abs(middles[:, None] - taken[:, :2]) < (taken[:, 2:] + extent) / 2 + 2
            costs += _COVERING_WORDS * overlaps.all(axis=2).sum(axis=1)
        best = int(costs.argmin())
        self._taken.append((inside[best].real, inside[best].imag, *options.size))
        return best

    def _written(self, options: _Options | None, choice: int) -> Text | None:
        if options is None:
            return None
        middle = self._inside(options.spots[min(choice, len(options.spots) - 1)], options.size)
        at = self._frame.to_data((middle.real, middle.imag))
        return replace(options.text, at=at, offset=(0, 0))
