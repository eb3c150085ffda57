"""Text in the SVG fonts that dvisvgm writes by default, as paths. No browser reads those fonts."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from statlearn_app.drawing.svg.mending import sheet_of
from statlearn_app.drawing.svg.tree import MOST_PARTS, TOO_MANY
from statlearn_core import InputError

OWN_FONT = (
    "Its text needs a font of its own. Export it with its text as paths (dvisvgm: --no-fonts)."
)
_CLASS = re.compile(r"text\.(\w{1,20}) ?\{font-family:([^;{}]{1,80});font-size:([\d.]{1,20})px\}")
_PLACING = "x", "y", "class"


def outline_text(root: Element) -> None:
    fonts = {font.get("id"): font for font in root.iter("font")}
    if not fonts:
        return
    sheets = "".join(map(sheet_of, root.iter()))
    shapes = Element("defs")
    try:
        glyphs = {name: dict(_glyphs(font, shapes)) for name, font in fonts.items()}
        classes = {
            name: (glyphs[family], float(size)) for name, family, size in _CLASS.findall(sheets)
        }
        texts = list(root.iter("text"))
        if sum(len(part) for text in texts for part in text.itertext()) > MOST_PARTS:
            raise InputError(TOO_MANY)
        for text in texts:
            _outline(text, *classes[text.attrib["class"]])
    except InputError:
        raise
    except (KeyError, ValueError, ZeroDivisionError):
        raise InputError(OWN_FONT) from None
    for font in fonts.values():
        font.clear()
        font.tag = "defs"
    root.insert(0, shapes)


def _glyphs(font: Element, shapes: Element) -> Iterator[tuple[str, tuple[str, float]]]:
    """For each letter, the id of its shape at size 1, and its width."""
    (face,) = font.iter("font-face")
    em = float(face.get("units-per-em", 1000))
    for glyph in font.iter("glyph"):
        name, upright = f"outlined-glyph-{len(shapes)}", f"scale({1 / em} {-1 / em})"
        SubElement(shapes, "path", id=name, d=glyph.get("d", ""), transform=upright)
        yield glyph.attrib["unicode"], (name, float(glyph.attrib["horiz-adv-x"]) / em)


def _outline(text: Element, glyphs: dict[str, tuple[str, float]], size: float) -> None:
    runs = [({name: text.get(name, "0") for name in "xy"}, text.text)]
    for span in text:
        if len(span) or span.tag != "tspan" or not set(span.attrib) <= {"x", "y", "fill"}:
            raise InputError(OWN_FONT)
        runs += (span.attrib, span.text), ({}, span.tail)
    text.tag, text.text, text[:] = "g", None, []
    text.attrib = {name: value for name, value in text.items() if name not in _PLACING}
    x = y = 0.0
    for given, letters in runs:
        x, y = float(given.get("x", x)), float(given.get("y", y))
        colour = {"fill": given["fill"]} if "fill" in given else {}
        for letter in (letters or "").strip("\n"):
            name, width = glyphs[letter]
            place = f"translate({x} {y}) scale({size})"
            SubElement(text, "use", colour, href=f"#{name}", transform=place)
            x += width * size
