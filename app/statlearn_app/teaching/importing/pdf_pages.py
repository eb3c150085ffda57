"""Opening a PDF, and drawing its pages. No Qt."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import PIL.Image
import pypdfium2
from pypdfium2 import raw

from statlearn_core import InputError

SCREEN = 1920, 1080
_DAMAGED = "It is damaged, or no PDF."
_CAUSES = {
    raw.FPDF_ERR_PASSWORD: "It is encrypted with a password. Save a copy without one.",
    raw.FPDF_ERR_SECURITY: "It is encrypted in an unknown way. Save a copy without encryption.",
}
_ICONS = raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_FILEATTACHMENT, raw.FPDF_ANNOT_POPUP
# The words of these are on the page already, or describe the thing for a screen reader.
_NO_COMMENTS = raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_WIDGET
_PDF_BYTES = str.maketrans(  # where PDFDocEncoding differs from Latin-1
    "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž€", bytes([*range(0x80, 0x9F), 0xA0]).decode("latin-1")
)
_SLACK = 0.004  # of the page's side
_one_at_a_time = threading.Lock()  # pdfium is not thread-safe, not even in freeing what it made


class Box(NamedTuple):
    """In shares of the page as it is seen, from its top left corner."""

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1

    def holds(self, other: "Box") -> bool:
        inset = [own - its for own, its in zip(self, other, strict=True)]
        return max(inset[:2]) <= _SLACK and min(inset[2:]) >= -_SLACK

    def matches(self, other: "Box") -> bool:
        return self.holds(other) and other.holds(self)

    def meets(self, other: "Box") -> bool:
        is_level = self.top <= other.bottom and other.top <= self.bottom
        return is_level and self.left <= other.right and other.left <= self.right

    def part(self, inner: "Box") -> "Box":
        """`inner` is in shares of this box."""
        across, down = self.right - self.left, self.bottom - self.top
        left, right = (self.left + across * share for share in inner[::2])
        top, bottom = (self.top + down * share for share in inner[1::2])
        return Box(left, top, right, bottom)


WHOLE = Box()


class View:
    """From a page's own coordinates to shares of it as it is seen: cropped, and turned."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._left, self._bottom, self._right, self._top = page.get_bbox()
        self.turns: int = page.get_rotation() // 90

    def point(self, x: float, y: float) -> tuple[float, float]:
        across = (x - self._left) / (self._right - self._left)
        down = (self._top - y) / (self._top - self._bottom)
        for _ in range(self.turns):
            across, down = 1 - down, across
        return across, down

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x, y), (other_x, other_y) = self.point(left, top), self.point(right, bottom)
        return Box(min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y))


@contextmanager
def opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    """Not by PdfDocument, which takes a file without pages for a damaged one."""
    if not data:
        raise InputError("It is empty.")
    with _one_at_a_time:
        if not (handle := raw.FPDF_LoadMemDocument64(data, len(data), None)):
            raise InputError(_CAUSES.get(raw.FPDF_GetLastError(), _DAMAGED))
        with closing(pypdfium2.PdfDocument(handle)) as document:
            if not len(document):
                raise InputError("It has no pages.")
            document.init_forms()  # or what was typed into a form is not drawn
            yield document


@contextmanager
def page_of(document: pypdfium2.PdfDocument, at: int) -> Iterator[pypdfium2.PdfPage]:
    try:
        with closing(document[at]) as page:
            yield page
    except pypdfium2.PdfiumError:
        raise InputError(f"Page {at + 1} is damaged.") from None


def drawn(
    page: pypdfium2.PdfPage, part: Box = WHOLE, room: tuple[int, int] = SCREEN
) -> PIL.Image.Image:
    """As large as fits, and without the icons of comments."""
    for annotation in _annotations(page):
        if raw.FPDFAnnot_GetSubtype(annotation) in _ICONS:
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
    width, height = page.get_size()
    sides = width * (part.right - part.left), height * (part.bottom - part.top)
    # pdfium's sizes are rounded up, so aim just below the room's.
    scale = min((most - 0.01) / side for most, side in zip(room, sides, strict=True))
    cut = part.left * width, (1 - part.bottom) * height, (1 - part.right) * width, part.top * height
    with closing(page.render(scale=scale, crop=cut)) as bitmap:
        picture: PIL.Image.Image = bitmap.to_pil().convert("RGB")
    return picture


def comments_on(page: pypdfium2.PdfPage) -> Iterator[str]:
    for annotation in _annotations(page):
        if raw.FPDFAnnot_GetSubtype(annotation) not in _NO_COMMENTS:
            yield _as_meant(text_from(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"))


def _as_meant(comment: str) -> str:
    """LaTeX's pdfpc package writes UTF-8 where a PDF has an encoding of its own.

    That lacks two bytes, which pdfium both gives as zero, so a letter with either is unknown.
    """
    written = comment.translate(_PDF_BYTES)
    try:
        one, other = (written.replace("\0", lost).encode("latin-1").decode() for lost in "\x9f\xad")
    except UnicodeError:
        return comment
    return "".join(a if a == b else "\ufffd" for a, b in zip(one, other, strict=True))


def text_from(getter: Callable[..., int], *arguments: object) -> str:
    """pypdfium2's own helpers raise on half of a character."""
    size = getter(*arguments, None, 0)
    letters = (raw.FPDF_WCHAR * (size // 2))()
    getter(*arguments, letters, size)
    return bytes(letters)[:-2].decode("utf-16-le", "replace")


def _annotations(page: pypdfium2.PdfPage) -> Iterator[object]:
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        if annotation := raw.FPDFPage_GetAnnot(page, at):
            try:
                yield annotation
            finally:
                raw.FPDFPage_CloseAnnot(annotation)
