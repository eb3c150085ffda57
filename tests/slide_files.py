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


def written_pdf(*pages, size=(363, 272), labels="", extra=""):
    """Each page is a content stream, in which /F is Helvetica. `extra` goes into every page."""
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    numbers = " ".join(f"{at}<</P({label})>>" for at, label in enumerate(labels.split()))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{f'/PageLabels<</Nums[{numbers}]>>' * bool(labels)}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
    ]
    for at, page in enumerate(pages):
        box = f"/MediaBox[0 0 {size[0]} {size[1]}]"
        objects.append(f"<</Type/Page/Parent 2 0 R{box}{font}{extra}/Contents {4 + 2 * at} 0 R>>")
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    body = "".join(f"{at} 0 obj\n{one}\nendobj\n" for at, one in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>".encode("latin-1")


def words_at(x, y, size, text):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


def frame(title, *lines):
    body = (words_at(30, 190 - 16 * at, 11, line) for at, line in enumerate(lines))
    return words_at(20, 240, 15, title) + "".join(body)
