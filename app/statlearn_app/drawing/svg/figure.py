"""From an SVG file to the one form that is drawn: on screen, in a handout and in a web page."""

import math
import re
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from statlearn_app.drawing.svg import costs, glyphs, mending, references, tree
from statlearn_core import InputError

_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_LENGTH = re.compile(r"\s*([\d.eE+-]{1,30})(px|pt|pc|mm|cm|in|)\s*")
_SIZING = re.compile(r"(?<![\w-])(?:m(?:ax|in)-)?(?:width|height)\s*:[^;]*;?")
_SIZE = 1024, 768  # pixels, which it is made to fit
_MOST_OBLONG = 200
_RANGE = 1e-6, 1e9  # of a side, in its own units


class Figure(NamedTuple):
    svg: str  # it runs nothing, and refers to nothing outside itself
    width: int  # in pixels
    height: int
    parts: int


@lru_cache(32)
def read(data: bytes) -> Figure:
    """Raises InputError, which says what cannot be drawn."""
    root = tree.parse(data)
    glyphs.outline_text(root)
    mending.mend(root)
    parts = references.count_parts(root)
    left, top, width, height = _view_of(root)
    costs.check(root, max(width, height))
    zoom = min(_SIZE[0] / width, _SIZE[1] / height)
    across, down = round(width * zoom), round(height * zoom)
    # Each renderer has defaults of its own for these, and rounds a size in its own way.
    root.attrib = {"font-size": "16", "font-family": "sans-serif"} | root.attrib
    root.attrib |= {
        "xmlns": tree.NAMESPACE,
        "viewBox": f"{left} {top} {width} {height}",
        "width": str(across),
        "height": str(down),
        "preserveAspectRatio": "none",
        "style": _SIZING.sub("", root.get("style", "")),
    }
    return Figure(tostring(root, "unicode"), across, down, parts)


def _view_of(root: Element) -> list[float]:
    try:
        view = [float(part) for part in root.get("viewBox", "").replace(",", " ").split()]
    except ValueError:
        view = []
    if len(view) != 4:
        view = [0, 0, _length(root, "width"), _length(root, "height")]
    shorter, longer = sorted(view[2:])
    if not (all(map(math.isfinite, view)) and _RANGE[0] < shorter <= longer < _RANGE[1]):
        raise InputError("It does not say how large it is. Give it a viewBox.")
    if longer > _MOST_OBLONG * shorter:
        raise InputError(f"One of its sides is over {_MOST_OBLONG} times the other.")
    return view


def _length(root: Element, side: str) -> float:
    """In pixels, or 0 if it is not given."""
    found = _LENGTH.fullmatch(root.get(side, ""))
    try:
        length = float(found[1]) * _PIXELS[found[2]] if found else 0
    except ValueError:
        return 0
    return length if _RANGE[0] < length < _RANGE[1] else 0
