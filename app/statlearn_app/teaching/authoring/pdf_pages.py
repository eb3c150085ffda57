"""Opening a PDF, and drawing its pages. No Qt."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import PIL.Image
import pypdfium2
from pypdfium2 import raw

from statlearn_core import InputError

_SCREEN = 1920, 1080
_DAMAGED = "It is damaged, or no PDF."
_CAUSES = {
    raw.FPDF_ERR_PASSWORD: "It is encrypted with a password. Save a copy without one.",
    raw.FPDF_ERR_SECURITY: "It is encrypted in an unknown way. Save a copy without encryption.",
}
_one_at_a_time = threading.Lock()  # pdfium is not thread-safe, not even in freeing what it made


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


def drawn(page: pypdfium2.PdfPage) -> PIL.Image.Image:
    """As large as fits a screen."""
    # pdfium's sizes are rounded up, so aim just below the screen's.
    scale = min((most - 0.01) / side for most, side in zip(_SCREEN, page.get_size(), strict=True))
    with closing(page.render(scale=scale)) as bitmap:
        picture: PIL.Image.Image = bitmap.to_pil().convert("RGB")
    return picture
