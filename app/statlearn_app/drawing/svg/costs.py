"""Refuses the few things in SVG that can take any time or memory, however short the file is."""

import math
import re
from functools import cache
from xml.etree.ElementTree import Element

from statlearn_app.drawing.svg.mending import sheet_of
from statlearn_core import InputError

_FILTERED = re.compile(r"(?<![\w-])filter\s*:(?!\s*none)")
_STYLED_TRANSFORM = re.compile(r"(?<![\w-])transform\s*:")
_TRANSFORM = re.compile(r"(matrix|scale|skew[XY])\s*\(([^()]*)\)")
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_MOST_MATCHES = 10**7  # of a rule of CSS against an element
_LARGEST_TILE = 3  # in sides of the figure


def check(root: Element, side: float) -> None:
    """`side` is the figure's longer one. Its references must be known to form no circle."""
    elements = list(root.iter())
    sheets = "".join(map(sheet_of, elements))
    css = ";".join([sheets, *(one.get("style", "") for one in elements)])
    if _FILTERED.search(css) or any(one.get("filter", "none") != "none" for one in elements):
        raise InputError("It uses a filter, such as a blur or a shadow. Save it as PNG or PDF.")
    if (sheets.count("{") + sheets.count(",")) * len(elements) > _MOST_MATCHES:
        raise InputError("It has too many rules of CSS for so many parts. Save it as PNG.")
    if tiles := [_tile(one) for one in root.iter("pattern")]:
        zoom = math.inf if _STYLED_TRANSFORM.search(css) else _greatest_zoom(root)
        zoom *= max(_zoom(one.get("patternTransform", "")) for one in root.iter("pattern"))
        if not max(tiles) * zoom <= _LARGEST_TILE * side:
            cause = "The tile of a pattern in it may be far larger than the figure"
            raise InputError(f"{cause}. Save it as PNG or PDF.")


def _tile(pattern: Element) -> float:
    """Its longer side, which is unknown if it is a share of whatever it fills."""
    sides = [pattern.get(side, "0").removesuffix("px") for side in ("width", "height")]
    is_known = pattern.get("patternUnits") == "userSpaceOnUse" or sides == ["0", "0"]
    return max(map(float, sides)) if is_known and all(map(_NUMBER.fullmatch, sides)) else math.inf


def _greatest_zoom(root: Element) -> float:
    by_id = {f"#{one.get('id')}": one for one in root.iter()}

    @cache
    def within(element: Element) -> float:
        if element is not root and element.tag in ("svg", "symbol") and element.get("viewBox"):
            return math.inf
        used = by_id.get(element.get("href", "")) if element.tag == "use" else None
        inner = (within(one) for one in (*element, used) if one is not None and one.tag != "image")
        return _zoom(element.get("transform", "")) * max(inner, default=1)

    return within(root)


def _zoom(transform: str) -> float:
    """The most by which it lengthens a side."""
    zoom = 1.0
    for kind, arguments in _TRANSFORM.findall(transform):
        numbers = [float(number) for number in _NUMBER.findall(arguments)]
        if kind == "matrix":
            zoom *= max(math.hypot(*numbers[:2]), math.hypot(*numbers[2:4]))
        else:
            zoom *= max(map(abs, numbers), default=1) if kind == "scale" else math.inf
    return zoom
