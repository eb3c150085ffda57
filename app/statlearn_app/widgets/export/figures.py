"""Any figure as pixels or as vectors."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from statlearn_app.runtime import theme
from statlearn_app.runtime.replacing import PDF_CREATOR
from statlearn_core import InputError

SUFFIXES = (".png", ".svg", ".pdf")


@runtime_checkable
class Figure(Protocol):
    def size(self) -> QSize: ...

    def accessibleName(self) -> str: ...

    def paint_figure(self, painter: QPainter) -> None:
        """Draw it as it is on screen, without what only serves the mouse."""


def _paint(figure: Figure, device: QPaintDevice, scale: float = 1) -> None:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        painter.fillRect(
            QRect(0, 0, figure.size().width() + 1, figure.size().height() + 1),
            theme.colour("paper"),
        )
        painter.setFont(theme.font())
        figure.paint_figure(painter)


def as_image(figure: Figure, width: int) -> QImage:
    height = max(1, round(width * figure.size().height() / figure.size().width()))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    _paint(figure, image, width / figure.size().width())
    return image


def as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def as_svg(size: QSize, paint: Callable[[QPainter], None]) -> bytes:
    """What is painted, on no ground."""
    buffer = QBuffer()
    with QPainter(drawing := _svg_writer(buffer, size)) as painter:
        painter.setFont(theme.font())
        paint(painter)
    del drawing  # before its buffer
    return bytes(buffer.data().data())


def _svg_writer(buffer: QBuffer, size: QSize) -> QSvgGenerator:
    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the first with clipping
    drawing.setOutputDevice(buffer)
    drawing.setResolution(96)
    drawing.setSize(size)
    drawing.setViewBox(QRect(0, 0, size.width(), size.height()))
    return drawing


def pdf_writer(buffer: QBuffer, size: QSize, title: str) -> QPdfWriter:
    """One point to a pixel."""
    writer = QPdfWriter(buffer)
    writer.setResolution(72)
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(size), QPageSize.Unit.Point, "", exact))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator(PDF_CREATOR)
    return writer


def figure_kind(suffix: str) -> str:
    """The ending in lower case, if a figure can have it."""
    if suffix.lower() not in SUFFIXES:
        raise InputError(f"A figure's name must end in {', '.join(SUFFIXES)}, not “{suffix}”.")
    return suffix.lower()


def as_file(figure: Figure, suffix: str, width: int = 1920) -> bytes:
    """`width` is that of a PNG, in pixels."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    match figure_kind(suffix):
        case ".png":
            return as_png(as_image(figure, width))
        case ".svg":
            drawing = _svg_writer(buffer, figure.size())
            drawing.setTitle(figure.accessibleName())
            drawing.setDescription("Drawn with StatLearn")
            _paint(figure, drawing)
            fonts = b'font-family="Inter, Helvetica, Arial, DejaVu Sans, sans-serif"'
            drawn = bytes(buffer.data().data())
            return drawn.replace(b'font-family="Inter,DejaVu Sans"', fonts)
        case ".pdf":
            _paint(figure, pdf_writer(buffer, figure.size(), figure.accessibleName()))
    return bytes(buffer.data().data())
