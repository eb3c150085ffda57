"""Rewrites the SVG that Qt paints at a tenth of its size, in the theme's colours. No Qt.

Qt repeats the painter's whole state before each shape. Here each style becomes a class that all
pictures share, lines of one style become one path, and lengths are whole tenths of a pixel.
"""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple
from xml.etree import ElementTree

from statlearn_app.teaching.publishing.colours import themed

UNITS = 10  # to a pixel
_NUMBER = re.compile(r"-?[0-9.]+(?:e[-+]?[0-9]+)?")
_COMMAND = re.compile(r"([MLCZ])([^MLCZ]*)")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_OF_A_STROKE = "stroke-opacity", "stroke-linecap", "stroke-linejoin"
_OF_TEXT = "font-weight", "font-style"

_Box = tuple[int, int, int, int]  # left, top, right, bottom


class _Placing(NamedTuple):
    """Takes the painter's coordinates to the picture's. What turns them is left to the browser."""

    scale: float
    x: float
    y: float
    turn: str

    @staticmethod
    def of(transform: str) -> "_Placing":
        a, b, c, d, x, y = map(float, _NUMBER.findall(transform))
        if a == d > 0 and b == c == 0:
            return _Placing(a * UNITS, x * UNITS, y * UNITS, "")
        turn = f' transform="matrix({a:g} {b:g} {c:g} {d:g} {x * UNITS:.0f} {y * UNITS:.0f})"'
        return _Placing(UNITS, 0, 0, turn)

    def length(self, text: str | float) -> int:
        return round(float(text) * self.scale)

    def place(self, x: str | float, y: str | float) -> tuple[int, int]:
        return round(float(x) * self.scale + self.x), round(float(y) * self.scale + self.y)

    def places(self, text: str) -> list[tuple[int, int]]:
        numbers = _NUMBER.findall(text)
        return [*map(self.place, numbers[::2], numbers[1::2])]


class _Mark(NamedTuple):
    clip: _Box | None
    style: str  # its class, and any transform
    element: str = ""  # without those, and with {} in their place
    line: tuple[tuple[int, int], ...] = ()  # or else, places to join


class Vectors:
    """It collects the styles of all the pictures that it has rewritten."""

    def __init__(self) -> None:
        self._classes: dict[str, str] = {}

    @property
    def rules(self) -> str:
        return "".join(f".{name}{{{rule}}}" for rule, name in self._classes.items())

    def rewritten(self, svg: bytes) -> str:
        """Give what goes inside an <svg> whose viewBox is in UNITS."""
        root = ElementTree.fromstring(_NOT_XML.sub("", svg.decode()))
        clips = {
            f"url(#{clip.get('id')})": _around(
                _Placing(UNITS, 0, 0, "").places(clip[0].get("d", ""))
            )
            for clip in root.iterfind(".//{*}clipPath")
        }
        marks = (
            mark for group in root.iterfind("{*}g") for mark in self._marks(group, clips, None)
        )
        return "".join(_clipped(clip, run) for clip, run in groupby(marks, lambda one: one.clip))

    def _marks(
        self, group: ElementTree.Element, clips: dict[str, _Box], clip: _Box | None
    ) -> Iterator[_Mark]:
        clip = clips.get(group.get("clip-path", ""), clip)
        for element in group:
            if (kind := element.tag.partition("}")[2]) == "g":
                yield from self._marks(element, clips, clip)
            elif mark := self._mark(kind, group.attrib | element.attrib, element.text or "", clip):
                yield mark

    def _mark(self, kind: str, given: dict[str, str], text: str, clip: _Box | None) -> _Mark | None:
        at = _Placing.of(given["transform"])
        if not (rule := _rule(kind, given, at)):
            return None
        style = f' class="{self._classes.setdefault(rule, f"v{len(self._classes):x}")}"{at.turn}'
        match kind:
            case "polyline":
                return _Mark(clip, style, line=tuple(at.places(given["points"])))
            case "path":
                return _Mark(clip, style, f'<path{{}} d="{_path(given["d"], at)}"/>')
            case "polygon":
                outline = _joined([tuple(at.places(given["points"]))])
                return _Mark(clip, style, f'<path{{}} d="{outline}z"/>') if outline else None
            case "text":
                x, y = at.place(given["x"], given["y"])
                return _Mark(clip, style, f'<text{{}} x="{x}" y="{y}">{escape(text)}</text>')
            case "rect":
                x, y = at.place(given["x"], given["y"])
                width, height = at.length(given["width"]), at.length(given["height"])
                outline = f"M{x} {y}h{width}v{height}h{-width}z"
                return _Mark(clip, style, f'<path{{}} d="{outline}"/>') if width or height else None
            case "circle" | "ellipse":
                x, y = at.place(given["cx"], given["cy"])
                radii = (f'{r}="{at.length(given[r])}"' for r in ("r", "rx", "ry") if r in given)
                return _Mark(clip, style, f'<{kind}{{}} cx="{x}" cy="{y}" {" ".join(radii)}/>')
        raise ValueError(f"a figure has painted a <{kind}>, which cannot be published")


def _rule(kind: str, given: dict[str, str], at: _Placing) -> str:
    """Give the CSS of a shape, or nothing if it cannot be seen."""
    parts = {}
    if given["fill"] != "none":
        parts = {"fill": themed(given["fill"]), "fill-opacity": given.get("fill-opacity", "1")}
    if given["stroke"] != "none":
        is_hairline = given.get("vector-effect") == "non-scaling-stroke"
        width = round(float(given["stroke-width"]) * (UNITS if is_hairline else at.scale))
        dashes = map(at.length, _NUMBER.findall(given.get("stroke-dasharray", "")))
        parts |= {"stroke": themed(given["stroke"]), "stroke-width": str(width)}
        parts |= {name: given[name] for name in _OF_A_STROKE if name in given}
        parts["stroke-dasharray"] = " ".join(map(str, dashes)) or "none"
    if not parts:
        return ""
    if kind == "text":
        parts["font-size"] = f"{at.length(given['font-size'])}px"
        parts |= {name: given[name] for name in _OF_TEXT}
    if "fill-rule" in given:
        parts["fill-rule"] = given["fill-rule"]
    parts["opacity"] = given.get("opacity", "1")
    usual = {"1", "none", "normal"}
    return ";".join(f"{name}:{value}" for name, value in parts.items() if value not in usual)


def _around(places: list[tuple[int, int]]) -> _Box:
    xs, ys = zip(*places or [(0, 0)], strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _clipped(clip: _Box | None, marks: Iterator[_Mark]) -> str:
    """The painter only clips to rectangles, which a nested <svg> does without needing an id."""
    inside = "".join(_styled(style, run) for style, run in groupby(marks, lambda one: one.style))
    if clip is None:
        return inside
    x, y, width, height = clip[0], clip[1], clip[2] - clip[0], clip[3] - clip[1]
    box = f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
    return f"<svg {box}>{inside}</svg>"


def _styled(style: str, marks: Iterator[_Mark]) -> str:
    elements: list[str] = []
    for is_line, run in groupby(marks, lambda mark: not mark.element):
        if is_line:
            elements.append(f'<path{{}} d="{_joined([mark.line for mark in run])}"/>')
        else:
            elements += (mark.element for mark in run)
    if len(elements) == 1:
        return elements[0].replace("{}", style, 1)
    return f"<g{style}>{''.join(element.replace('{}', '', 1) for element in elements)}</g>"


def _joined(lines: list[tuple[tuple[int, int], ...]]) -> str:
    """A curve comes as many lines, each of which begins where the last one ended."""
    written, pen = [], None
    for line in filter(None, lines):
        if line[0] != pen:
            written.append("M{} {}l".format(*line[0]))
        pen = line[0]
        for x, y in line[1:] or line:
            written.append(f"{x - pen[0]} {y - pen[1]} ")
            pen = x, y
    return _tight("".join(written))


def _path(outline: str, at: _Placing) -> str:
    written, pen, start, last = [], (0, 0), (0, 0), ""
    for command, numbers in _COMMAND.findall(outline):
        places = at.places(numbers)
        steps = "".join(f"{x - pen[0]} {y - pen[1]} " for x, y in places)
        written.append(steps if command == last != "M" else command.lower() + steps)
        pen, last = places[-1] if places else start, command
        start = pen if command == "M" else start
    return _tight("".join(written))


def _tight(outline: str) -> str:
    return re.sub(r" (?=[-a-zM]|$)", "", outline)
