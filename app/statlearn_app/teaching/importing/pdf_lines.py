"""The lines of text that show on a part of a PDF's page, with their sizes and places. No Qt."""

import math
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from statistics import median_high
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from statlearn_app.teaching.importing.pdf_pages import Box, View

_MOST_LETTERS, _MOST_ACCENTS = 4000, 100  # of a page, that are read
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LINE_END_HYPHENS = "\x02\ufffe"  # as pdfium gives them


class Line(NamedTuple):
    """Its size, and its baseline's depth, are in shares of the slide's height."""

    text: str
    size: float
    depth: float


class _Letter(NamedTuple):
    text: str
    size: float
    left: float
    right: float
    depth: float
    after_space: bool


def lines_in(page: pypdfium2.PdfPage, part: Box) -> list[Line]:
    """In the order in which they are drawn. Text that is turned is left out."""
    lines: list[list[_Letter]] = []
    size = depth = 0.0  # of the line's largest letter
    with closing(page.get_textpage()) as text:
        for letter in _accented(list(_letters(page, text, part))):
            em = max(size, letter.size)
            gap = letter.left - lines[-1][-1].right if lines else math.inf
            if not (-2 * em < gap < 2 * em and abs(letter.depth - depth) < 0.65 * em):
                lines.append([])
                size = 0
            if letter.size > size:
                size, depth = letter.size, letter.depth
            lines[-1].append(letter)
    return [line for line in map(_joined, lines) if line.text]


def _letters(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage, part: Box) -> Iterator[_Letter]:
    view, (width, height) = View(page), page.get_size()
    unit = height * (part.bottom - part.top)
    x, y, matrix, after_space = c_double(), c_double(), raw.FS_MATRIX(), False
    for at in range(min(text.count_chars(), _MOST_LETTERS)):
        code = raw.FPDFText_GetUnicode(text, at)
        letter = chr(code) if code <= sys.maxunicode else " "
        if letter.isspace():
            # On a page with few words, pdfium may break a line between neighbours.
            after_space |= letter == " "
            continue
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        across, down = view.point(x.value, y.value)
        if not (part.left <= across < part.right and part.top < down <= part.bottom):
            continue
        raw.FPDFText_GetMatrix(text, at, matrix)
        if abs((math.degrees(math.atan2(matrix.b, matrix.a)) - 90 * view.turns + 5) % 360) > 10:
            continue
        box = view.box(*text.get_charbox(at, loose=True))
        scale = math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))
        size, tall = raw.FPDFText_GetFontSize(text, at) * scale, (box.bottom - box.top) * height
        if not tall / 8 < size < 8 * tall:  # as in a bitmap font, whose size says nothing
            size = tall
        left, right = box.left * width / unit, box.right * width / unit
        letter = "-" if letter in _LINE_END_HYPHENS else letter
        yield _Letter(
            letter, size / unit, left, right, (down - part.top) * height / unit, after_space
        )
        after_space = False


def _joined(letters: list[_Letter]) -> Line:
    size = median_high(letter.size for letter in letters)
    depth = median_high(letter.depth for letter in letters if letter.size >= size)
    written: list[str] = []
    for last, letter in zip([None, *letters], letters, strict=False):
        text = letter.text
        if letter.size < 0.9 * size and abs(letter.depth - depth) > 0.1 * size:
            text = text.translate(_RAISED if letter.depth < depth else _LOWERED)
        if "ﬀ" <= text <= "ﬆ":
            text = unicodedata.normalize("NFKC", text)
        gap = letter.left - last.right if last else 0
        written += " " if letter.after_space or gap > size / 5 else "", text
    printable = "".join(filter(str.isprintable, "".join(written)))
    return Line(unicodedata.normalize("NFC", " ".join(printable.split())), size, depth)


def _accented(letters: list[_Letter]) -> list[_Letter]:
    """TeX sets an accent as a sign of its own, which pdfium may give far from its letter."""
    accents = [at for at, letter in enumerate(letters) if letter.text in _ACCENTS]
    for at in accents[:_MOST_ACCENTS]:
        accent = letters[at]
        middle = (accent.left + accent.right) / 2
        for under, letter in enumerate(letters):
            is_near = abs(letter.depth - accent.depth) < accent.size / 2
            if is_near and letter.left < middle < letter.right and letter.text[:1] not in _ACCENTS:
                text = letter.text.replace("ı", "i") + _ACCENTS[accent.text]
                letters[under] = letter._replace(text=text, after_space=False)
                letters[at] = accent._replace(text="", left=0, right=0)
                break
    return [letter for letter in letters if letter.text]
