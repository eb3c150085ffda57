"""LaTeX as a drawing, which any SVG renderer shows alike."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from statlearn_app.text.latex.engine import engraved
from statlearn_app.text.latex.lengths import LARGEST
from statlearn_app.text.latex.respelling import respelled
from statlearn_app.text.latex.tables import RULED
from statlearn_app.text.notations import Latex
from statlearn_core import InputError

SIZE = 20  # of the text in the SVG
IN_TEXT = 1.14  # times the text's size, since the formulas' typeface looks smaller
EM = 1000  # in mathra's units, which the marks keep
_AXIS, _LINE = 258, 40  # the height that an array is centred on, and the width of its lines
_DOUBLE_LINE_GAP = 200
# The typeface's ‖, whose bars blur into one in small text, and the same with a wider gap.
_BARS = "M{1} -220 L{1} 706 L{0} 706 L{0} -220 Z M{3} -220 L{3} 706 L{2} 706 L{2} -220 Z"
REDRAWN = {_BARS.format(105, 162, 265, 322): _BARS.format(76, 133, 294, 351)}
_ELEMENT = re.compile(r"<(path|use|rect|line|ellipse) ([^>]*)/>")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_NUMBER = re.compile(r"-?[0-9.]+|NaN|inf")

Box = tuple[float, float, float, float]  # left, bottom, right, top; upwards from the baseline


class Glyph(NamedTuple):
    outline: str
    x: float
    y: float  # of its baseline
    scale: float


class Mark(NamedTuple):
    """A glyph or a line."""

    element: str  # of SVG, with no colour yet, and left open
    colour: str  # the name of a theme's colour, or a code
    box: Box
    glyph: Glyph | None = None


@dataclass(frozen=True)
class Typeset:
    marks: tuple[Mark, ...]
    box: Box  # around the formula's own room, and any ink outside that

    @property
    def width(self) -> float:
        """In ems, as is the depth."""
        return (self.box[2] - self.box[0]) / EM

    @property
    def depth(self) -> float:
        """Below the baseline."""
        return -self.box[1] / EM

    def svg(self, colours: Mapping[str, str]) -> bytes:
        """Its text has the size SIZE, and its baseline is at y = 0."""
        left, bottom, right, top = (length * SIZE / EM for length in self.box)
        width, height, zoom = right - left, top - bottom, SIZE / EM
        marks = "".join(
            f'{mark.element}="{colours.get(mark.colour, mark.colour)}"/>' for mark in self.marks
        )
        # Without an invisible stroke of its own, each glyph is outlined in a PDF.
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
            f'viewBox="{left:g} {-top:g} {width:g} {height:g}">'
            f'<g transform="scale({zoom} {-zoom})" stroke="#000" stroke-opacity="0" '
            f'stroke-width="0">{marks}</g></svg>'
        ).encode()


@lru_cache(4000)
def typeset(latex: Latex, inline: bool = False) -> Typeset:
    """Or an InputError. `\\color{token}` is a theme's colour. Macros are expanded before this."""
    svg = engraved(respelled(latex), inline)
    _, above, width, height = _numbers(svg.partition('viewBox="')[2].partition('"')[0])
    marks = tuple(_marks(svg.partition("</metadata>")[2]))
    boxes = [(0, -above - height, max(width, 1), max(-above, 1)), *(mark.box for mark in marks)]
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    box = min(lefts), min(bottoms), max(rights), max(tops)
    if not all(abs(length) <= LARGEST * EM for one in boxes for length in one):
        raise InputError("formula too large")
    return Typeset(marks, box)


def fault_of(latex: Latex, inline: bool = False) -> str:
    """Why it cannot be typeset, or nothing."""
    try:
        typeset(latex, inline)
    except InputError as error:
        return str(error)
    return ""


def glyphs_of(characters: Sequence[str]) -> list[set[str]]:
    """The outlines with which each is drawn as it stands, on the line and in scripts."""
    row = "".join(r"\%" if one == "%" else rf"\mathrm{{{one}}}" for one in characters)
    svg = engraved(f"{row} {{}}_{{{row} {{}}_{{{row}}}}}").partition("</metadata>")[2]
    drawn = dict(re.findall(r'<path id="([^"]*)" d="([^"]*)"', svg))
    outlines = [drawn[name] for name in re.findall(r'<use href="#([^"]*)"', svg)]
    assert len(outlines) == 3 * len(characters)
    return [set(outlines[at :: len(characters)]) for at in range(len(characters))]


def _numbers(text: str) -> list[float]:
    return list(map(float, _NUMBER.findall(text)))


def _marks(svg: str) -> Iterator[Mark]:
    outlines, ruled = {}, []
    for kind, written in _ELEMENT.findall(svg):
        values = dict(_ATTRIBUTE.findall(written))
        colour = values.get("stroke") or values.get("fill", "ink")
        colour = colour.replace("currentColor", "ink")
        if kind == "path":
            outlines[f"#{values['id']}"] = REDRAWN.get(values["d"], values["d"])
        elif kind == "use":
            place = values.get("transform") or f"{values['x']} {values['y']} 1"
            if outline := outlines[values["href"]]:
                yield _glyph(outline, colour, *_numbers(place))
        elif kind == "rect":
            x, y, width, height = (float(values[name]) for name in ("x", "y", "width", "height"))
            if colour.startswith(RULED) and height > width:
                ruled.append((colour.split()[1], x, width, y, height))
            elif width > 0 and height > 0:
                yield _bar(colour.split()[-1], x, y, width, height)
        else:
            yield _stroke(kind, values, colour)
    yield from _upright_lines(ruled)


@lru_cache(2000)
def _bounds(outline: str) -> Box:
    numbers = _numbers(outline)
    return min(numbers[::2]), min(numbers[1::2]), max(numbers[::2]), max(numbers[1::2])


def _glyph(outline: str, colour: str, x: float, y: float, scale: float) -> Mark:
    left, bottom, right, top = (length * scale for length in _bounds(outline))
    element = f'<path transform="translate({x:g} {y:g}) scale({scale:g})" d="{outline}" fill'
    return Mark(
        element, colour, (x + left, y + bottom, x + right, y + top), Glyph(outline, x, y, scale)
    )


def _bar(colour: str, x: float, y: float, width: float, height: float) -> Mark:
    element = f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill'
    return Mark(element, colour, (x, y, x + width, y + height))


def _stroke(kind: str, values: dict[str, str], colour: str) -> Mark:
    names = ("x1", "y1", "x2", "y2") if kind == "line" else ("cx", "cy", "rx", "ry")
    a, b, c, d = (float(values[name]) for name in names)
    xs, ys = ((a, c), (b, d)) if kind == "line" else ((a - c, a + c), (b - d, b + d))
    shape = " ".join(f'{name}="{values[name]}"' for name in (*names, "stroke-width"))
    element = f'<{kind} {shape} fill="none" stroke-opacity="1" stroke'
    return Mark(element, colour, (min(xs), min(ys), max(xs), max(ys)))


def _upright_lines(pieces: list[tuple[str, float, float, float, float]]) -> Iterator[Mark]:
    """Mathra draws an array's line in a piece for each row, and each in the wrong place.

    The pieces' heights are right, and the first hangs from the array's baseline. Each later one
    is lower by its own height and that of the one before, so any other begins a new line.
    """
    for (colour, x, width), run in groupby(pieces, key=lambda piece: piece[:3]):
        lines: list[list[float]] = []  # the baseline and height of each
        expected = None
        for *_, y, height in run:
            if expected is None or abs(y + height - expected) > 1:
                lines.append([y + height, 0])
            lines[-1][1] += height
            expected = y - height
        for at, (baseline, height) in enumerate(lines):
            twins = lines.count(lines[at])
            shift = (lines[:at].count(lines[at]) - (twins - 1) / 2) * _DOUBLE_LINE_GAP
            middle = baseline + _AXIS * width / _LINE
            yield _bar(colour, x + shift, middle - height / 2, width, height)
