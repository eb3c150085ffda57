"""Pictures and PDFs, as their files' bytes."""

from io import BytesIO

import PIL.Image
import pypdfium2
from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QPainter

from statlearn_app.widgets.export.figures import pdf_writer


def file_of(picture, kind="PNG", **options):
    picture.save(saved := BytesIO(), kind, **options)
    return saved.getvalue()


def pdf_of(*lines, size=(400, 300)):
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = pdf_writer(buffer, QSize(*size), "Slides")
    with QPainter(writer) as painter:
        for at, line in enumerate(lines):
            if at:
                writer.newPage()
            painter.drawText(20, 20, str(at + 1))
            painter.drawText(20, 60, line)
    return bytes(buffer.data().data())


def blank_pdf(pages, size=(400, 300)):
    document = pypdfium2.PdfDocument.new()
    for _ in range(pages):
        document.new_page(*size).close()
    document.save(saved := BytesIO())
    document.close()
    return saved.getvalue()


def locked_pdf():
    """Its keys match no password, so not the empty one either."""
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>" % (b"o" * 32, b"u" * 32)
    return blank_pdf(1).replace(b"/Root", lock + b"/Root")


RED = file_of(PIL.Image.new("RGB", (40, 30), "red"))
