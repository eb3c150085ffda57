"""Which part of each page of a PDF is a slide, which is private notes, and its number. No Qt."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from ctypes import c_float
from functools import cache, lru_cache
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from statlearn_app.teaching.importing.pdf_lines import lines_in
from statlearn_app.teaching.importing.pdf_pages import WHOLE, Box, View, opened, page_of, text_from
from statlearn_app.teaching.importing.slide_titles import words_of
from statlearn_core import InputError
from statlearn_core.progress import report

_LEFT, _RIGHT, _TOP, _BOTTOM = Box(right=0.5), Box(left=0.5), Box(bottom=0.5), Box(top=0.5)
_SLIDE_SHAPES = 1.2, 2.4  # width over height, from 5:4 to 21:9
_BEAMER_PAPERS = (128, 96), (160, 90), (160, 100), (140, 90), (125, 100), (135, 90), (148.5, 105)
_MILLIMETRE = 72 / 25.4
_LEAST_SHEET = 145 * _MILLIMETRE  # the shorter side of paper that slides are printed on
_HEADS = 1 / 4, 1 / 8  # of Beamer's pages of notes, with a small copy of the slide in the corner
_MOST_OBJECTS = 2000  # of a page, that are looked at
_LONGEST_LABEL, _MOST_LABELS_A_PAGE = 20, 4
_FEWEST_LABELS = 8  # from which their pattern is no accident


class Sheet(NamedTuple):
    """A page, which holds a slide, notes, or both."""

    label: str
    slide: Box | None = WHOLE
    notes: Box | None = None  # below their head, which only repeats the slide


class _Page(NamedTuple):
    size: tuple[float, float]
    shapes: list[Box]  # what is drawn, other than text
    objects: list[Box]  # all of it, in the order in which it is drawn

    def is_backed(self, part: Box) -> bool:
        """Beamer paints a ground under each frame, and none under its notes."""
        return any(shape.holds(part) for shape in self.shapes)

    def head_of(self, part: Box) -> float:
        corners = {head: part.part(Box(1 - head, 0, 1, head)) for head in _HEADS}
        found = (head for head, box in corners.items() if any(map(box.matches, self.shapes)))
        return next(found, 0)

    def is_headed_notes(self, part: Box) -> bool:
        """The notes of a plain frame may have its ground, so the panels over that count too."""
        if not (head := self.head_of(part)):
            return False
        panels = part.part(Box(bottom=head)), part.part(Box(top=head))
        is_panelled = any(panel.matches(shape) for panel in panels for shape in self.shapes)
        return is_panelled or not self.is_backed(part)

    def writing(self) -> set[Box]:
        return set(self.objects).difference(self.shapes)

    def has_band(self, part: Box) -> bool:
        tall = (shape for shape in self.shapes if 0.1 < shape.bottom < 0.35)
        return any(shape.matches(part._replace(bottom=shape.bottom)) for shape in tall)


def is_beamers(document: pypdfium2.PdfDocument) -> bool:
    """Pandoc and Org name themselves as its creator, but keep Beamer's names for the pages."""
    named = raw.FPDF_GetNamedDestByName(document, b"Navigation1")
    return bool(named) or "Beamer" in text_from(raw.FPDF_GetMetaText, document, b"Creator")


def labels_of(document: pypdfium2.PdfDocument, count: int) -> list[str]:
    """A page that has none has its number."""
    labels = (text_from(raw.FPDF_GetPageLabel, document, at) for at in range(count))
    tidied = ("".join(filter(str.isprintable, label)).strip() for label in labels)
    return [label[:_LONGEST_LABEL] or str(at + 1) for at, label in enumerate(tidied)]


def sheets_of(document: pypdfium2.PdfDocument) -> list[Sheet]:
    pages, beamer = [_survey(document, at) for at in range(len(document))], is_beamers(document)
    usual = Counter(page.size for page in pages).most_common(1)[0][0]
    labels, sheets = labels_of(document, len(pages)), []
    if beamer and _has_printed_notes(pages):
        raise InputError(
            "It seems to have Beamer's notes laid out on paper, where they cannot be kept from "
            "the class. Compile it without \\pgfpagesuselayout, or without the notes."
        )
    in_turn = len(labels) > _FEWEST_LABELS and _are_in_turn(labels)
    if halves := _halves([page for page in pages if page.size == usual], beamer, in_turn):
        slide, notes = halves
        below = [_below_head(page, notes) for page in pages]
        noted = [any(map(b.holds, page.writing())) for b, page in zip(below, pages, strict=True)]
        return [
            Sheet(label, slide, below[at]) if pages[at].size == usual else Sheet(label)
            for at, label in enumerate(_labels_of_halves(document, slide, noted))
        ]
    backed = [at for at, page in enumerate(pages) if page.is_backed(WHOLE)]
    for at, (label, page) in enumerate(zip(labels, pages, strict=True)):
        # Notes in the plain template are labelled by their page, and take no frame's number.
        following = backed[bisect_right(backed, at) :][:1]
        is_counted = any(labels[frame] == str(frame + 1) for frame in following)
        is_aside = backed[:1] == [0] and label == str(at + 1) and not is_counted
        if beamer and (page.is_headed_notes(WHOLE) or (is_aside and not page.is_backed(WHOLE))):
            sheets.append(Sheet(label, None, _below_head(page, WHOLE)))
        else:
            sheets.append(Sheet(label))
    return sheets


@lru_cache(maxsize=2)
def sheets_in(data: bytes) -> Sequence[Sheet]:
    """Kept, since a source may name every page of a deck in turn."""
    with opened(data) as document:
        return sheets_of(document)


def slide_on(document: pypdfium2.PdfDocument, at: int) -> Box:
    """Of a PDF that is not Beamer's, and may be a whole book, so only this page is looked at."""
    halves = _halves([_survey(document, at)], beamer=False, in_turn=False)
    return halves[0] if halves else WHOLE


def _has_printed_notes(pages: Sequence[_Page]) -> bool:
    """Whether slides are scaled onto sheets of paper, with writing that lies on none of them."""
    if min(pages[0].size) < _LEAST_SHEET or not pages[0].shapes:
        return False
    first, (width, height) = pages[0].objects[0], pages[0].size
    for head in _HEADS:  # it may begin with the band of a page of notes
        notes = first.part(Box(bottom=1 / head))
        if pages[0].is_headed_notes(notes) and not notes.matches(WHOLE):
            return True
    across, down = first.right - first.left, first.bottom - first.top
    short, long = sorted((across * width, down * height))
    is_ground = (
        first in pages[0].shapes and _SLIDE_SHAPES[0] * short < long < _SLIDE_SHAPES[1] * short
    )
    if not is_ground or any(map(first.matches, (WHOLE, _LEFT, _RIGHT, _TOP, _BOTTOM))):
        return False
    for page in pages:
        grounds = [
            shape
            for shape in page.shapes
            if shape.matches(Box(shape.left, shape.top, shape.left + across, shape.top + down))
        ]
        if not all(any(map(text.meets, grounds)) for text in page.writing() if WHOLE.holds(text)):
            return True
    return False


def _below_head(page: _Page, notes: Box) -> Box:
    head = page.head_of(notes)
    return notes.part(Box(top=head + 0.005)) if head else notes


def _halves(pages: Sequence[_Page], beamer: bool, in_turn: bool) -> tuple[Box, Box] | None:
    """The slide's and the notes', if each page is two screens."""
    width, height = pages[0].size
    is_wide = width / height > _SLIDE_SHAPES[1]
    half = (width / 2, height) if is_wide else (width, height / 2)
    first, second = (_LEFT, _RIGHT) if is_wide else (_TOP, _BOTTOM)
    if not _SLIDE_SHAPES[0] < half[0] / half[1] < _SLIDE_SHAPES[1]:
        return None
    drawn = (box for page in pages for box in page.objects if WHOLE.holds(box))
    is_parted = {first.holds(box) - second.holds(box) for box in drawn} == {1, -1}
    is_parted &= not any(page.is_backed(first) and page.is_backed(second) for page in pages)
    has_paper = any(
        max(abs(half[0] / _MILLIMETRE - across), abs(half[1] / _MILLIMETRE - down)) < 0.5
        for across, down in _BEAMER_PAPERS
    )
    is_doubled = in_turn or (is_parted and has_paper)  # unlike two slides printed on one sheet
    for slide, notes in ((first, second), (second, first)) if beamer else ():
        signs = (
            page.head_of(notes)
            or (page.is_backed(slide) and not page.is_backed(notes))
            or (is_doubled and any(map(slide.holds, page.objects[:1])))  # it is drawn first
            for page in pages
        )
        if 2 * sum(map(bool, signs)) > len(pages):
            return slide, notes
    # Other programs' pages: nothing crosses the middle, and the half looks as Beamer's does.
    if not is_parted:
        return None
    banded = [is_wide and all(page.has_band(side) for page in pages) for side in (first, second)]
    if has_paper and banded == [True, False]:
        return second, first
    return (first, second) if has_paper or banded == [False, True] else None


def _labels_of_halves(document: pypdfium2.PdfDocument, slide: Box, noted: list[bool]) -> list[str]:
    """Beamer labels a slide with its frame's number, and then its notes with the page's.

    Each note written after a frame adds that label once more, so the labels may be read in several
    ways. The reading is taken that best agrees with the titles, and needs the fewest such notes.
    """

    @cache
    def title(at: int) -> str:
        with page_of(document, at) as page:
            return words_of([lines_in(page, slide)], [0])[0].title

    count = len(document)
    for _ in range(_MOST_LABELS_A_PAGE * count):  # pdfium reads only as many labels as it has pages
        document.new_page(1, 1).close()
    labels = labels_of(document, len(document))
    # By the place of the next slide's label: how much speaks against it, and the labels so far.
    readings: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}
    for at in range(count):
        earlier, readings = readings, {}
        for start, (doubt, found) in earlier.items():
            if found[-1:] == (labels[start],) == (str(at),) and title(at) != title(at - 1):
                doubt += 2
            for extra, end in enumerate(range(start + 2, len(labels))):
                if labels[end - 1] != str(at + 1) or (extra and not noted[at]):
                    break
                reading = doubt + extra, (*found, labels[start])
                readings[end] = min(reading, readings.get(end, reading))
    return list(min(readings.values())[1]) if readings else labels[:count]


def _are_in_turn(labels: list[str]) -> bool:
    """A slide has its frame's number, and its notes have the page's."""
    return labels[1::2] == [str(at + 1) for at in range(len(labels) // 2)]


def _survey(document: pypdfium2.PdfDocument, at: int) -> _Page:
    report()
    with page_of(document, at) as page:
        width, height = page.get_size()
        view, found = View(page), _Page((round(width, 1), round(height, 1)), [], [])
        sides = [c_float() for _ in range(4)]
        for index in range(min(raw.FPDFPage_CountObjects(page), _MOST_OBJECTS)):
            drawn = raw.FPDFPage_GetObject(page, index)
            if raw.FPDFPageObj_GetBounds(drawn, *sides):
                is_text = raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_TEXT
                box = view.box(*(side.value for side in sides))
                found.objects.append(box)
                found.shapes.extend([] if is_text else [box])
    return found
