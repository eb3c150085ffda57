"""How to tell a picture among what is opened, pasted or dropped."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

PICTURE_FILES = "*.png *.jpg *.jpeg *.gif *.bmp *.tif *.tiff *.svg"


def files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def image_in(data: QMimeData) -> QImage | None:
    """A spreadsheet offers a picture of its cells beside their text, and the text is meant."""
    has_words = data.text().strip() and not data.text().startswith(("http:", "https:", "data:"))
    image = data.imageData() if data.hasImage() and not has_words else None
    return QImage(image) if image else None
