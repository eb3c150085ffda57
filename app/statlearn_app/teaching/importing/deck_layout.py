"""Which part of each page of a PDF is a slide, which is private notes, and its number. No Qt."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from ctypes import c_float
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from statlearn_app.teaching.importing.pdf_pages import WHOLE, Box, View, page_of, text_from
from statlearn_core.progress import report

_LEFT, _RIGHT, _TOP, _BOTTOM = Box(right=0.5), Box(left=0.5), Box(bottom=0.5), Box(top=0.5)
_SLIDE_SHAPES = 1.2, 2.4  # width over height, from 5:4 to 21:9
_BEAMER_PAPERS = (128, 96), (160, 90), (160, 100), (140, 90), (125, 100), (135, 90), (148.5, 105)
_MILLIMETRE = 72 / 25.4
_HEADS = 1 / 4, 1 / 8  # of Beamer's pages of notes, with a small copy of the slide in the corner
_MOST_OBJECTS = 2000  # of a page, that are looked at
_LONGEST_LABEL = 20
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
    in_turn = len(labels) > _FEWEST_LABELS and _are_in_turn(labels)
    if halves := _halves([page for page in pages if page.size == usual], beamer, in_turn):
        slide, notes = halves
        return [
            Sheet(label, slide, _below_head(page, notes)) if page.size == usual else Sheet(label)
            for label, page in zip(_labels_of_halves(document), pages, strict=True)
        ]
    backed = [at for at, page in enumerate(pages) if page.is_backed(WHOLE)]
    for at, (label, page) in enumerate(zip(labels, pages, strict=True)):
        # Notes in the plain template are labelled by their page, and take no frame's number.
        following = backed[bisect_right(backed, at) :][:1]
        is_counted = any(labels[frame] == str(frame + 1) for frame in following)
        is_aside = backed[:1] == [0] and label == str(at + 1) and not is_counted
        is_notes = page.head_of(WHOLE) or is_aside
        if beamer and is_notes and not page.is_backed(WHOLE):
            sheets.append(Sheet(label, None, _below_head(page, WHOLE)))
        else:
            sheets.append(Sheet(label))
    return sheets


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


def _labels_of_halves(document: pypdfium2.PdfDocument) -> list[str]:
    """Beamer labels both halves in turn, and pdfium reads only as many labels as it has pages."""
    count = len(document)
    for _ in range(count):
        document.new_page(1, 1).close()
    labels = labels_of(document, 2 * count)
    return labels[::2] if _are_in_turn(labels) else labels[:count]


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
                found.shapes.extend([box] * (not is_text))
    return found
