"""An SVG figure as Qt's vectors, if Qt draws it rightly, and otherwise as pixels.

Qt silently ignores much of SVG, such as clipping to a shape and the placing of subscripts. So what
it draws is compared with what resvg draws, which reads SVG as a browser does.
"""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
import PIL.Image
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontInfo, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from statlearn_app.drawing.svg import figure, tree
from statlearn_app.runtime import svg_pixels

_ZOOM = 2  # of its pixels, which then fill a projector
_MOST_PARTS = 10_000  # past which a repaint would be slow
_NO_VECTORS = re.compile("<(?:mask|pattern)")  # Qt makes coarse pixels of these
_FAMILIES = re.compile(r"(?<![\w-])(font-family\s*:)([^;}!]+)")
_CLIP = re.compile(r"url\(#([^)]+)\)")
_BOX = "x", "y", "width", "height"
_MARGIN, _REACH = 8, 1  # pixels
_SHADE = 40  # of 255, by which two renderers' edges may differ
_MOST_STRAYS = 8  # pixels


def faithful(data: bytes) -> tuple[QSizeF, QSvgRenderer | QImage]:
    read = figure.read(data)
    size = QSizeF(read.width, read.height)
    root = tree.parse(read.svg.encode())
    root.set("xmlns", tree.NAMESPACE)
    _name_fonts(root)
    svg = tostring(root, "unicode")
    if read.parts <= _MOST_PARTS and not _NO_VECTORS.search(svg):
        _mend_for_qt(root)
        renderer = QSvgRenderer(tostring(root, "unicode").encode())
        if renderer.isValid() and _draws(renderer, svg_pixels.drawn(svg)):
            return size, renderer
    pixels = svg_pixels.drawn(svg, _ZOOM)
    layout = 3 * pixels.width, QImage.Format.Format_RGB888
    return size, QImage(pixels.tobytes(), pixels.width, pixels.height, *layout).copy()


def _name_fonts(root: Element) -> None:
    """Each as the one that stands in for it here, so that both renderers take the same."""

    def named(css: str) -> str:
        return _FAMILIES.sub(lambda found: found[1] + _family(found[2]), css)

    for element in root.iter():
        if wanted := element.get("font-family"):
            element.set("font-family", _family(wanted))
        if style := element.get("style"):
            element.set("style", named(style))
        if element.tag == "style":
            element.text = named(element.text or "")


@lru_cache(100)
def _family(wanted: str) -> str:
    font = QFont()
    font.setFamilies([name.strip(" '\"") for name in wanted.split(",")])
    found = QFontInfo(font).family().partition(" [")[0]  # without its foundry
    return wanted if wanted.strip() == "inherit" else f"'{found}'"


def _mend_for_qt(root: Element) -> None:
    """Qt clips only to a symbol's box. That serves for a rectangle, such as a plot's axes."""
    boxes = {
        clip.get("id"): [clip[0].get(name, "0") for name in _BOX]
        for clip in root.iter("clipPath")
        if len(clip) == 1 and clip[0].tag == "rect"
    }
    for path in root.iter("path"):
        if not path.get("d", "").strip():  # as that of a space is, of which Qt complains
            path.tag = "g"
    symbols = Element("defs")
    for parent in list(root.iter()):
        for at, child in enumerate(parent):
            found = _CLIP.fullmatch(child.get("clip-path", ""))
            if found and (box := boxes.get(found[1])) and "transform" not in child.attrib:
                name, (x, y, width, height) = f"clipped-{len(symbols)}", box
                size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
                symbol = SubElement(symbols, "symbol", size, id=name)
                back = f"scale(-1) translate({x} {y}) scale(-1)"
                SubElement(symbol, "g", transform=back).append(child)
                parent[at] = Element("use", x=x, y=y, href=f"#{name}")
    root.insert(0, symbols)


def _draws(renderer: QSvgRenderer, wanted: PIL.Image.Image) -> bool:
    """With a margin, since a symbol's clip replaces ours, and so could let it paint outside."""
    right = np.pad(np.asarray(wanted), [(_MARGIN,) * 2] * 2 + [(0, 0)], constant_values=255)
    height, width, _ = right.shape
    canvas = QImage(width, height, QImage.Format.Format_RGBX8888)
    canvas.fill(Qt.GlobalColor.white)
    with QPainter(canvas) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setClipRect(box := QRectF(_MARGIN, _MARGIN, *wanted.size))
        renderer.render(painter, box)
    own = np.frombuffer(canvas.constBits(), np.uint8).reshape(height, width, 4)[..., :3]
    rows, columns = np.nonzero(
        (np.maximum(own, right) - np.minimum(own, right) > _SHADE // 4).any(2)
    )
    strays = np.zeros(len(rows), bool)
    for one, other in ((own, right), (right, own)):
        near = [
            other[(rows + down) % height, (columns + across) % width]
            for down in range(-_REACH, _REACH + 1)
            for across in range(-_REACH, _REACH + 1)
        ]
        darkest, lightest = np.min(near, 0).astype(int), np.max(near, 0).astype(int)
        slack = np.where(lightest - darkest > _SHADE // 4, _SHADE, _SHADE // 4)
        shade = one[rows, columns]
        strays |= ((shade < darkest - slack) | (shade > lightest + slack)).any(1)
    return int(strays.sum()) <= _MOST_STRAYS
