"""Nothing that we write depends on the fonts that a computer happens to have."""

import ast
import html
import json
import unicodedata
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontDatabase, QImage, QPainter, QRawFont

from statlearn_app.drawing.formulas import IN_TEXT
from statlearn_app.runtime import theme, typesetter
from statlearn_app.runtime.resources import font_files
from support import ROOT

# Controls, joiners, surrogates, markers and line breaks, which patterns name and nothing draws.
UNDRAWN = "Cc", "Cf", "Cs", "Cn", "Co", "Zl", "Zp"


def texts():
    for path in (*ROOT.glob("app/**/*.py"), *ROOT.glob("statlearn_core/**/*.py")):
        source = path.read_text("utf-8")
        if path.parent.name == "textbook":  # shown whole
            yield path, source
        elif path.parent.name == "latex":  # its signs are for the formulas' own typeface
            continue
        elif not source.isascii() or any(mark in source for mark in ("\\u", "\\U", "\\N", "&")):
            nodes = ast.walk(ast.parse(source))
            values = (node.value for node in nodes if isinstance(node, ast.Constant))
            text = " ".join(value for value in values if isinstance(value, str))
            if path.parent.name == "tables":  # its Chinese and Japanese words are only looked for
                text = "".join(s for s in text if unicodedata.east_asian_width(s) not in "WF")
            yield path, text
    for path in ROOT.glob("resources/**/*.*"):
        if path.suffix == ".statlearn":
            yield path, json.dumps(json.loads(path.read_bytes()), ensure_ascii=False)
        elif path.suffix not in (".otf", ".ttf", ".png"):
            yield path, path.read_text("utf-8")


def test_every_character_in_the_source_and_the_resources_is_in_a_bundled_font(application):
    fonts = [QRawFont(path.read_bytes(), 12) for path in font_files()]

    def is_drawn(sign):
        return any(font.supportsCharacter(ord(sign)) for font in fonts)

    places = {sign: path.name for path, text in texts() for sign in set(html.unescape(text))}
    assert {"ᴺ", "∎", "Σ"} <= places.keys() and not is_drawn("一")
    signs = [sign for sign in places if unicodedata.category(sign) not in UNDRAWN]
    assert {sign: places[sign] for sign in signs if not is_drawn(sign)} == {}


def test_the_themes_font_falls_back_on_every_bundled_one(application):
    theme.apply("light")
    numbers = [QFontDatabase.addApplicationFontFromData(path.read_bytes()) for path in font_files()]
    families = {QFontDatabase.applicationFontFamilies(number)[0] for number in numbers}
    assert set(theme.font().families()) == set(application.font().families()) == families


def strokes_across(paint):
    """How many dark strokes, with clear paper between them, the darkest row of pixels crosses."""
    image = QImage(40, 40, QImage.Format.Format_Grayscale8)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        paint(painter)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(40, 40)
    inked = rows[rows.sum(axis=1).argmin()] < 225
    return int((inked[1:] & ~inked[:-1]).sum())


@pytest.mark.parametrize("name", ["light", "projector"])
@pytest.mark.parametrize("left", [5, 5.25, 5.5, 5.75])
def test_the_bars_of_a_norm_stay_two_wherever_they_fall_on_the_pixels(application, name, left):
    def text(font, painter):
        painter.setFont(font)
        painter.drawText(QPointF(left, 25), "‖")

    def formula(painter):
        drawn = typesetter.drawn(r"\|")
        size = drawn.viewBoxF().size() * theme.em(IN_TEXT) / typesetter.SIZE
        drawn.render(painter, QRectF(QPointF(left, 5), size))

    theme.apply(name)
    fonts = theme.font(), theme.font(0.9), theme.font(1, bold=True)
    counts = [strokes_across(paint) for paint in (*(partial(text, f) for f in fonts), formula)]
    theme.apply("light")
    assert counts == [2, 2, 2, 2]
