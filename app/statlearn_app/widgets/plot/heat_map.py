"""A Gram matrix: blue where positive and orange where negative, with its active row lit."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from statlearn_app.drawing.description import section
from statlearn_app.drawing.gram import GramBlock
from statlearn_app.runtime import theme
from statlearn_app.text.exact_numbers import decimal
from statlearn_app.text.numbers import short
from statlearn_app.widgets.plot.resizing import resized
from statlearn_app.widgets.strokes import guarded, pen

_MOST_NUMBERED, _MOST_NAMED = 8, 14
_MOST_COPIED, _DIGITS = 30, 6
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class HeatMap(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.block: GramBlock | None = None
        self.numbers: list[list[str]] = []
        self._alone = False  # on a page of its own, which it fills
        self.setAccessibleName(name)
        self.setMinimumSize(90, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_block(self, block: GramBlock | None) -> None:
        self.block = block
        rows = block.values.tolist() if block and len(block.names) <= _MOST_NUMBERED else []
        tiny = 1e-4 * np.abs(rows).max(initial=0)
        self.numbers = [["≈0" if 0 < abs(v) < tiny else short(v, 3) for v in row] for row in rows]
        self.update()

    def describe(self) -> list[str]:
        """As on screen, where the cells have room for numbers."""
        if not self.block:
            return []
        names = self.block.names
        rows = self.numbers or [[short(v, 3) for v in row] for row in self.block.values.tolist()]
        named = ([name, *row] for name, row in zip(names, rows, strict=True))
        lines = map(" | ".join, [["K", *names], *named])
        return section(self.accessibleName(), lines if len(names) <= _MOST_COPIED else [])

    def as_latex(self) -> str:
        """An array, since amsmath's matrices stop at ten columns."""
        if not self.block or len(self.block.names) > _MOST_COPIED:
            return ""
        rows = self.block.values.tolist()
        sign = "=" if self.block.is_exact_to(_DIGITS) else r"\approx"
        body = " \\\\\n".join(" & ".join(decimal(v, _DIGITS).latex for v in row) for row in rows)
        array = f"\\begin{{array}}{{{'r' * len(rows)}}}\n{body}\n\\end{{array}}"
        return rf"\[ K {sign} \left({array}\right) \]"

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.block:
            with QPainter(self) as painter, guarded(painter):
                self._paint(painter, self.block)

    def paint_figure(self, painter: QPainter) -> None:
        if self.block:
            self._paint(painter, self.block, as_vectors=True)

    @contextmanager
    def at_size(self, size: QSize) -> Iterator[None]:
        self._alone = True
        try:
            with resized(self, size):
                yield
        finally:
            self._alone = False

    def _paint(self, painter: QPainter, block: GramBlock, as_vectors: bool = False) -> None:
        count, edge = len(block.names), theme.em(1.3)
        left = edge if count <= _MOST_NAMED else 2
        across, up = self.width() - left - 3, self.height() - edge - 3
        side = min(across, up)
        if self._alone:
            painter.translate((across - side) / 2, (up - side) / 2)
        cell = side / count if self._alone else min(side / count, theme.em(4))
        box = QRectF(left, edge, cell * count, cell * count)
        image = _image(block, 0.55 if self.numbers else 1)
        if as_vectors:  # pyqtgraph's ImageItem would leave a bitmap in an SVG or a PDF
            for row, column in np.ndindex(count, count):
                square = QRectF(left + column * cell, edge + row * cell, cell + 0.5, cell + 0.5)
                painter.fillRect(square, image.pixelColor(column, row))
        else:
            painter.drawImage(box, image)
        painter.setPen(pen("border", 1))
        painter.drawRect(box)
        painter.setFont(theme.font(0.86))
        painter.setPen(theme.colour("muted"))
        if count > _MOST_NAMED:
            painter.drawText(QRectF(left, 0, self.width(), edge), block.caption)
        for at, name in enumerate(block.names if count <= _MOST_NAMED else ()):
            painter.drawText(QRectF(left + at * cell, 0, cell, edge), _CENTRED, name)
            painter.drawText(QRectF(0, edge + at * cell, left, cell), _CENTRED, name)
        if self.numbers:
            widest = max(
                QFontMetricsF(theme.font()).horizontalAdvance(t) for r in self.numbers for t in r
            )
            painter.setFont(theme.font(max(0.5, min(1, (cell - 4) / widest))))
            painter.setPen(theme.colour("ink"))
        for row, texts in enumerate(self.numbers):
            for column, text in enumerate(texts):
                painter.drawText(
                    QRectF(left + column * cell, edge + row * cell, cell, cell), _CENTRED, text
                )
        if block.lit is not None:
            painter.setPen(pen("focus", 3 if cell > 8 else 1.5))
            painter.drawRect(QRectF(left, edge + block.lit * cell - 1, box.width(), cell + 2))


def _image(block: GramBlock, strength: float) -> QImage:
    colours = [theme.colour(name) for name in ("negative", "paper", "positive")]
    shares = block.values / (np.abs(block.values).max() or 1) * strength
    pixels = pg.ColorMap([-1, 0, 1], colours).map(shares)
    image: QImage = pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_RGBA8888)
    return image
