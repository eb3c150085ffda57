"""A Gram matrix: blue where positive and orange where negative, with its active row lit."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from statlearn_app.drawing.description import section
from statlearn_app.drawing.gram import MOST_NUMBERED, GramBlock
from statlearn_app.runtime import theme
from statlearn_app.runtime.hand import hand
from statlearn_app.text import digits
from statlearn_app.text.exact_numbers import decimal
from statlearn_app.text.markup import Cell
from statlearn_app.text.numbers import short
from statlearn_app.widgets.plot.resizing import resized
from statlearn_app.widgets.strokes import guarded, pen

_MOST_NAMED = 14
_SMALLEST = 0.65  # of the usual text size, for numbers with more digits
_STRIP, _AFTER, _LARGEST = 1.5, 4.2, 6  # ems: a row above, a column after, and a cell
_MOST_COPIED, _DIGITS = 30, 6
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class HeatMap(QWidget):
    picked = Signal(int)  # a row of the whole matrix
    entry_picked = Signal(int, int)  # a row and a column of the block

    def __init__(self, name: str, pickable: bool = False) -> None:
        super().__init__()
        self._pickable = pickable
        if pickable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.block: GramBlock | None = None
        self.numbers: list[list[str]] = []
        self._precision = digits.Precision()  # that was in force when it was given its block
        self._alone = False  # on a page of its own, which it fills
        self.setAccessibleName(name)
        self.setMinimumSize(90, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_block(self, block: GramBlock | None) -> None:
        self.block, self._precision = block, digits.present()
        is_numbered = block and len(block.names) <= MOST_NUMBERED
        self.numbers = _numbers(block, self._precision) if block and is_numbered else []
        if block and block.texts:
            self.numbers = [*map(list, block.texts)]
        self.update()

    def describe(self) -> list[str]:
        """As on screen, where the cells have room for numbers."""
        if not self.block:
            return []
        names = self.block.names
        with digits.following(self._precision):
            values = self.block.values.tolist()
            rows = self.numbers or [[short(v, 3) for v in row] for row in values]
        above, after = self.block.above, self.block.after
        strips = ([title, *(cell.text for cell in cells)] for title, cells in above.items())
        named = (
            [name, *rows[at], *(cells[at].text for cells in after.values())]
            for at, name in enumerate(names)
        )
        lines = map(" | ".join, [["K", *names, *after], *strips, *named])
        return section(self.accessibleName(), lines if len(names) <= _MOST_COPIED else [])

    def as_latex(self) -> str:
        """An array, since amsmath's matrices stop at ten columns."""
        if not self.block or len(self.block.names) > _MOST_COPIED:
            return ""
        rows = self.block.values.tolist()
        with digits.following(self._precision):
            sign = "=" if self.block.is_exact_to(_DIGITS) else r"\approx"
            body = " \\\\\n".join(
                " & ".join(decimal(v, _DIGITS).latex for v in row) for row in rows
            )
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

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._pickable:
            hand().take(self, object())
            self.mouseMoveEvent(event)
        else:
            event.ignore()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        hand().let_go()
        event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.block and hand().holds(self):
            top = self.cell(0, 0)
            row = math.floor((event.position().y() - top.top()) / top.height())
            if 0 <= row < len(self.block.names):
                self.picked.emit(self.block.first + row)
                column = math.floor((event.position().x() - top.left()) / top.width())
                if 0 <= column < len(self.block.names):
                    self.entry_picked.emit(row, column)

    def cell(self, row: int, column: int) -> QRectF:
        """Cells with numbers need not be quite square. There must be a block."""
        assert self.block
        block, count = self.block, len(self.block.names)
        left = theme.em(1.8) if count <= _MOST_NAMED else 2
        top = theme.em(_STRIP) * (1 + len(block.above))
        right = theme.em(_AFTER) * len(block.after) + 3
        across, up = self.width() - left - right, self.height() - top - 3
        side = max(min(across, up), 1) / count
        side = side if self._alone else min(side, theme.em(_LARGEST))
        longest = 1.4 * side if self.numbers and not self._alone else side
        width, height = (max(side, min(room / count, longest)) for room in (across, up))
        spare_across, spare_up = across - count * width, up - count * height if self._alone else 0
        corner = left + spare_across / 2 + column * width, top + spare_up / 2 + row * height
        return QRectF(*corner, width, height)

    def _paint(self, painter: QPainter, block: GramBlock, as_vectors: bool = False) -> None:
        count, first = len(block.names), self.cell(0, 0)
        box = first.united(self.cell(count - 1, count - 1))
        image = _image(block, 0.55 if self.numbers else 1)
        if as_vectors:  # pyqtgraph's ImageItem would leave a bitmap in an SVG or a PDF
            for row, column in np.ndindex(count, count):
                square = _moved(first, row, column)
                painter.fillRect(square.adjusted(0, 0, 0.5, 0.5), image.pixelColor(column, row))
        else:
            painter.drawImage(box, image)
        painter.setPen(pen("border", 1))
        painter.drawRect(box)
        strip = theme.em(_STRIP)
        if count > _MOST_NAMED:
            painter.setFont(theme.font(0.86))
            painter.setPen(theme.colour("muted"))
            painter.drawText(
                QRectF(box.left(), box.top() - strip, self.width(), strip), block.caption
            )
        else:
            self._paint_borders(painter, block, box)
        numbers = [
            (_moved(first, row, column), Cell(text))
            for row, texts in enumerate(self._fitting_numbers(block))
            for column, text in enumerate(texts)
        ]
        _write(painter, numbers, self._text_scale)
        painter.setPen(pen("bad", 3))
        for entry in block.marked:
            painter.drawRect(self.cell(*entry))
        if block.chosen:
            inset = 4 if self.numbers else -2
            painter.setPen(pen("ink", 1.5))
            painter.drawRect(self.cell(*block.chosen).adjusted(inset, inset, -inset, -inset))
        if block.lit is not None:
            lit = self.cell(block.lit, 0).adjusted(0, -1, 0, 1)
            lit.setRight(box.right() + theme.em(_AFTER) * len(block.after))
            painter.setPen(pen("focus", 3 if first.height() > 8 else 1.5))
            painter.drawRect(lit)

    def _fitting_numbers(self, block: GramBlock) -> list[list[str]]:
        """With as many of the chosen decimals as the cells have room for."""
        advance = QFontMetricsF(theme.font(_SMALLEST)).horizontalAdvance
        numbers, decimals, room = self.numbers, self._precision.decimals, self.cell(0, 0).width()
        while numbers and decimals and max(advance(t) for row in numbers for t in row) > room - 4:
            decimals = decimals - 1 if decimals > digits.DECIMALS[0] else 0
            numbers = _numbers(block, replace(self._precision, decimals=decimals))
        return numbers

    @property
    def _text_scale(self) -> float:
        return min(1.25, max(1, self.cell(0, 0).height() / theme.em(2.8)))

    def _paint_borders(self, painter: QPainter, block: GramBlock, box: QRectF) -> None:
        """The names, and the rows above and the columns after the matrix."""
        strip, left, wide = theme.em(_STRIP), theme.em(1.8), theme.em(_AFTER)
        first, scale = self.cell(0, 0), self._text_scale
        diagonal = [_moved(first, at, at) for at in range(len(block.names))]
        names = [Cell(name, "muted") for name in block.names]
        if block.lit is not None:
            names[block.lit] = Cell(block.names[block.lit], "focus")
        rows = [("", [Cell(name, "muted") for name in block.names]), *block.above.items()]
        for at, (title, cells) in enumerate(rows):
            top = box.top() - strip * (len(rows) - at)
            places = [QRectF(one.left(), top, one.width(), strip) for one in diagonal]
            _write(painter, [(QRectF(box.left() - left, top, left, strip), Cell(title, "muted"))])
            _write(painter, [*zip(places, cells, strict=True)], scale if at else 1)
        places = [QRectF(box.left() - left, one.top(), left, one.height()) for one in diagonal]
        _write(painter, [*zip(places, names, strict=True)])
        for at, (title, cells) in enumerate(block.after.items()):
            edge = box.right() + at * wide
            places = [QRectF(edge, one.top(), wide, one.height()) for one in diagonal]
            _write(painter, [(QRectF(edge, box.top() - strip, wide, strip), Cell(title, "muted"))])
            _write(painter, [*zip(places, cells, strict=True)], scale)


def _numbers(block: GramBlock, precision: digits.Precision) -> list[list[str]]:
    rows = block.values.tolist()
    tiny = 1e-4 * min(1, np.abs(rows).max(initial=0))
    if precision.decimals:
        tiny = min(tiny, 0.5 * 10.0**-precision.decimals)
    with digits.following(precision):
        return [["≈0" if 0 < abs(v) < tiny else short(v, 3) for v in row] for row in rows]


def _moved(cell: QRectF, rows: int, columns: int) -> QRectF:
    return cell.translated(columns * cell.width(), rows * cell.height())


def _write(painter: QPainter, cells: Sequence[tuple[QRectF, Cell]], scale: float = 1) -> None:
    """All in one size, which is smaller than `scale` if the longest text needs that."""
    advance = QFontMetricsF(theme.font()).horizontalAdvance
    fitting = ((place.width() - 4) / advance(cell.text) for place, cell in cells if cell.text)
    painter.setFont(theme.font(max(0.5, min([scale, *fitting]))))
    for colour, alike in groupby(cells, lambda one: one[1].colour):
        painter.setPen(theme.colour(colour))
        for place, cell in alike:
            painter.drawText(place, _CENTRED, cell.text)


def _image(block: GramBlock, strength: float) -> QImage:
    colours = [theme.colour(name) for name in ("negative", "paper", "positive")]
    shares = block.values / (np.abs(block.values).max() or 1) * strength
    pixels = pg.ColorMap([-1, 0, 1], colours).map(shares)
    image: QImage = pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_RGBA8888)
    return image
