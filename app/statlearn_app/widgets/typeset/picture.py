"""A scene's picture, ready to paint. It lies on white, so that it can be read in any theme."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QBuffer, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QPaintEngine, QPainter
from PySide6.QtSvg import QSvgRenderer

from statlearn_app.drawing.image import MOST_PIXELS, Image, kind_of
from statlearn_core import InputError


@dataclass(frozen=True, eq=False)
class Picture:
    size: QSizeF  # of which only the shape matters
    drawn: QImage | QSvgRenderer

    def render(self, painter: QPainter, box: QRectF) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if isinstance(self.drawn, QSvgRenderer) or self.drawn.hasAlphaChannel():
            painter.fillRect(box, Qt.GlobalColor.white)
        if isinstance(self.drawn, QImage):
            width = round(box.width() * painter.deviceTransform().m11())
            on_screen = painter.paintEngine().type() == QPaintEngine.Type.Raster
            is_shrunk = on_screen and 0 < 1.5 * width < self.drawn.width()
            painter.drawImage(box, _shrunk(self, width) if is_shrunk else self.drawn)
        else:
            painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
            self.drawn.render(painter, box)
        painter.restore()


@lru_cache(4)
def _shrunk(picture: Picture, width: int) -> QImage:
    """A painter would skip pixels, and so break thin lines and small letters."""
    assert isinstance(picture.drawn, QImage)
    return picture.drawn.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)


@lru_cache(8)
def picture_of(image: Image) -> Picture | None:
    """None if it is damaged or too large."""
    if kind_of(image.data) == "svg":
        from statlearn_app.widgets.typeset import vectors

        try:
            return Picture(*vectors.faithful(image.data))
        except InputError:
            return None
    source = QBuffer()
    source.setData(image.data)
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    if kind_of(image.data) is None or reader.size().width() * reader.size().height() > MOST_PIXELS:
        return None
    pixels = reader.read()
    return None if pixels.isNull() else Picture(QSizeF(pixels.size()), pixels)
