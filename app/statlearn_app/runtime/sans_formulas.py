"""Sets a formula's letters and digits in the face of the text, as a slide has them.

The typesetter knows only its own serif face. Its layout is kept, and each letter, phrase or number
is drawn anew in the room that it had. Signs, brackets and script letters stay as they are.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from string import ascii_letters, digits
from typing import NamedTuple

from PySide6.QtGui import QFont, QPainterPath, QTransform

from statlearn_app.drawing.formulas import IN_TEXT, Mark, Typeset, glyphs_of
from statlearn_app.runtime import theme
from statlearn_app.text.latex.alphabets import ITALIC, UPRIGHT, styled

_GREEK = "αβγδεζηθικλμνξπρστυφχψωϵϕ"
_LETTERS = ascii_letters + _GREEK + "ΓΔΘΛΞΠΣΦΨΩ"
_SLANT = 0.17
_WORD_GAP = 135  # thousandths of an em; letters that are further apart are in different words
_PHRASE_GAP = 520  # and words that are further apart are in different phrases
_OVERHANG, _WIDEST = 35, 1.04  # how far ink may pass its room, and how much it may be stretched


class _Letter(NamedTuple):
    character: str
    is_italic: bool
    is_bold: bool


def in_sans(formula: Typeset) -> Typeset:
    return Typeset(tuple(map(_redrawn, _words(formula.marks))), formula.box)


@cache
def known_letters() -> dict[str, _Letter]:
    """The letter that each of the typesetter's outlines stands for, in any size of script."""
    found: dict[str, _Letter] = {}
    for is_italic in (False, True):
        for is_bold in (False, True):
            plain = _LETTERS + ("" if is_italic else digits + ".,%")
            forms = [styled(one, ITALIC if is_italic else UPRIGHT, is_bold) for one in plain]
            for character, outlines in zip(plain, glyphs_of(forms), strict=True):
                for outline in outlines:
                    found.setdefault(outline, _Letter(character, is_italic, is_bold))
    return found


def _letter_of(mark: Mark) -> _Letter | None:
    return known_letters().get(mark.glyph.outline) if mark.glyph else None


def _words(marks: tuple[Mark, ...]) -> Iterator[list[Mark]]:
    """Upright letters and digits that touch go together, and any other mark goes alone.

    So do words with one space between them, or their spaces would come out uneven.
    """
    word: list[Mark] = []
    for mark in marks:
        if word and not _goes_on(word[-1], mark):
            yield word
            word = []
        word.append(mark)
    if word:
        yield word


def _goes_on(before: Mark, mark: Mark) -> bool:
    first, second = _letter_of(before), _letter_of(mark)
    if not (first and second and before.glyph and mark.glyph) or first.is_italic:
        return False
    is_alike = first[1:] == second[1:] and before.colour == mark.colour
    is_level = (before.glyph.y, before.glyph.scale) == (mark.glyph.y, mark.glyph.scale)
    widest = _WORD_GAP * (1.5 if second.character in digits + ".," else 1)
    is_near = abs(_gap(before, mark)) < widest or _is_next_word(before, mark)
    return is_alike and is_level and is_near


def _gap(before: Mark, mark: Mark) -> float:
    return (mark.box[0] - before.box[2]) / (mark.glyph.scale if mark.glyph else 1)


def _is_next_word(before: Mark, mark: Mark) -> bool:
    letters = _letter_of(before), _letter_of(mark)
    are_latin = all(letter and letter.character in ascii_letters for letter in letters)
    return are_latin and _WORD_GAP <= _gap(before, mark) < _PHRASE_GAP


def _redrawn(word: list[Mark]) -> Mark:
    first, letters = word[0], [letter for letter in map(_letter_of, word) if letter]
    if not (letters and first.glyph):
        return first
    spaces = ["", *(" " if _is_next_word(*pair) else "" for pair in pairwise(word))]
    text = "".join(space + one.character for space, one in zip(spaces, letters, strict=True))
    outline, left, right = _outline(text, *letters[0][1:])
    scale, start, end = first.glyph.scale, first.box[0], word[-1].box[2]
    room = (end - start) / scale + (2 if len(word) == 1 else 1) * _OVERHANG
    across = scale * min(room / (right - left), 1 if len(word) == 1 else _WIDEST)
    x = (start + end - across * (left + right)) / 2
    place = f"translate({x:g} {first.glyph.y:g}) scale({across:g} {scale:g})"
    box = start, min(one.box[1] for one in word), end, max(one.box[3] for one in word)
    return Mark(f'<path transform="{place}" d="{outline}" fill', first.colour, box)


@lru_cache(2000)
def _outline(text: str, is_italic: bool, is_bold: bool) -> tuple[str, float, float]:
    """Give its path, upwards from the baseline, and where its ink begins and ends."""
    font, path = QFont(theme.font(bold=is_bold)), QPainterPath()
    font.setPixelSize(round(1000 / IN_TEXT))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    for feature in ("cv05", "cv08") if len(text) == 1 else ():  # or l and I would look like bars
        font.setFeature(QFont.Tag(feature), 1)
    path.addText(0, 0, font, text)
    path = QTransform(1, 0, -_SLANT if is_italic else 0, -1, 0, 0).map(path)
    kinds = QPainterPath.ElementType
    verbs = {kinds.MoveToElement: "M", kinds.LineToElement: "L", kinds.CurveToElement: "C"}
    steps = map(path.elementAt, range(path.elementCount()))
    outline = "".join(f"{verbs.get(one.type, ' ')}{one.x:.0f} {one.y:.0f}" for one in steps)
    ink = path.boundingRect()
    return outline, ink.left(), ink.right()
