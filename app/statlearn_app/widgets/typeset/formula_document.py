"""A text document that can hold pictures, and formulas as vectors on the baseline."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPainter,
    QPyTextObject,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)
from PySide6.QtSvg import QSvgRenderer

from statlearn_app.text.notes import PLACE
from statlearn_app.widgets.typeset.picture import Picture

_FORMULA = QTextFormat.ObjectTypes.UserObject.value
_PUNCTUATION = frozenset(".,;:?!)")
_INDEX = QTextFormat.Property.UserProperty.value


class _Tail(NamedTuple):
    """Punctuation, drawn with its formula since Qt may break a line after any object."""

    text: str
    style: QTextCharFormat
    descent: float


class _Formulas(QPyTextObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.placed: list[tuple[QSvgRenderer | Picture, QSizeF, _Tail | None]] = []

    def intrinsicSize(self, doc: QTextDocument, at: int, style: QTextFormat) -> QSizeF:
        _, size, tail = self.placed[style.intProperty(_INDEX)]
        more = QFontMetricsF(tail.style.font()).horizontalAdvance(tail.text) if tail else 0
        return size + QSizeF(more, 0)

    def drawObject(
        self,
        painter: QPainter,
        rect: QRectF | QRect,
        doc: QTextDocument,
        at: int,
        style: QTextFormat,
    ) -> None:
        placed, size, tail = self.placed[style.intProperty(_INDEX)]
        own = QRectF(QRectF(rect).topLeft(), size)
        painter.fillRect(rect, style.background())
        placed.render(painter, own)
        if tail:
            painter.save()
            painter.setFont(tail.style.font())
            painter.setPen(tail.style.foreground().color())
            painter.drawText(own.bottomRight() - QPointF(0, tail.descent), tail.text)
            painter.restore()


class FormulaDocument(QTextDocument):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._formulas = _Formulas(self)
        self._column_width = 0
        self.setUndoRedoEnabled(False)
        self.setDocumentMargin(0)
        self.documentLayout().registerHandler(_FORMULA, self._formulas)

    @contextmanager
    def written(
        self, html: str, style: str, font: QFont, width: int, column_width: int = 0
    ) -> Iterator[None]:
        """It is laid out once, after the insertions, and not after each of them.

        With a `column_width`, the HTML is one table whose cells are the columns.
        """
        self._column_width = column_width
        self.setLayoutEnabled(False)
        self.clear()
        self._formulas.placed = []
        self.setDefaultFont(font)
        self.setIndentWidth(1.4 * font.pixelSize())
        self.setTextWidth(width)
        self.setDefaultStyleSheet(style)
        self.setHtml(html)
        flush = QTextBlockFormat()
        flush.setTopMargin(0)
        QTextCursor(self).mergeBlockFormat(flush)
        for box in self.rootFrame().childFrames():
            box.firstCursorPosition().mergeBlockFormat(flush)
            if column_width and isinstance(box, QTextTable):
                box.cellAt(0, box.columns() - 1).firstCursorPosition().mergeBlockFormat(flush)
                for inner in box.childFrames():
                    inner.firstCursorPosition().mergeBlockFormat(flush)
        editor = QTextCursor(self)
        editor.beginEditBlock()
        yield
        editor.endEditBlock()
        self.setLayoutEnabled(True)

    def places(self) -> Iterator[QTextCursor]:
        """Selects each object's place in turn. `find` would read a whole paragraph for each."""
        *before_each, _ = self.toRawText().split(PLACE)
        cursor, at = QTextCursor(self), 0
        for text in before_each:
            at += len(text.encode("utf-16-le", "surrogatepass")) // 2
            cursor.setPosition(at)
            cursor.setPosition(at + 1, QTextCursor.MoveMode.KeepAnchor)
            length = self.characterCount()
            yield cursor
            at += 1 + self.characterCount() - length

    def insert_picture(self, cursor: QTextCursor, picture: Picture, tallest: float) -> None:
        """Alone in its paragraph, it is centred."""
        room = QSizeF(self._room(cursor), tallest)
        size = picture.size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        if cursor.block().length() == 2:
            centred = QTextBlockFormat()
            centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            centred.setLineHeight(100, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
            cursor.mergeBlockFormat(centred)
        self._insert(cursor, picture, size, descent=0)

    def insert_formula(
        self, cursor: QTextCursor, formula: QSvgRenderer, zoom: float, tallest: float
    ) -> None:
        box = formula.viewBoxF()
        text, style = "", cursor.charFormat()
        while (following := self.characterAt(cursor.position())) in _PUNCTUATION and len(text) < 3:
            cursor.movePosition(QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor)
            text += following
        style.setFont(style.font().resolve(self.defaultFont()))
        room = max(self._room(cursor) - QFontMetricsF(style.font()).horizontalAdvance(text), 1)
        zoom = min(zoom, room / max(box.width(), 1), tallest / max(box.height(), 1))
        tail = _Tail(text, style, box.bottom() * zoom) if text else None
        self._insert(cursor, formula, box.size() * zoom, box.bottom() * zoom, tail)

    def shrink(self, block: QTextBlock, share: float) -> None:
        """Make a paragraph's words, formulas and pictures that much smaller."""
        cursor, placed = QTextCursor(self), self._formulas.placed
        for run in block.textFormats():
            style = QTextCharFormat(run.format)
            if style.objectType() == _FORMULA:
                drawn, size, tail = placed[at := style.intProperty(_INDEX)]
                if tail:
                    tail = _Tail(tail.text, self._smaller(tail.style, share), tail.descent * share)
                placed[at] = drawn, size * share, tail
            cursor.setPosition(block.position() + run.start)
            cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(self._smaller(style, share))

    def _smaller(self, style: QTextCharFormat, share: float) -> QTextCharFormat:
        pixels, smaller = QTextFormat.Property.FontPixelSize, QTextCharFormat(style)
        size = style.intProperty(pixels) or self.defaultFont().pixelSize()
        smaller.setProperty(pixels, max(round(size * share), 1))
        return smaller

    def _room(self, cursor: QTextCursor) -> float:
        table: QTextTable | None = cursor.currentTable()
        indents = bool(cursor.currentList())
        is_column = self._column_width and table and table.parentFrame() == self.rootFrame()
        table = None if is_column else table
        width = (self._column_width or self.textWidth()) / (table.columns() ** 0.5 if table else 1)
        return max(width - self.indentWidth() * (indents + 1.2 if table else indents), 1)

    def _insert(
        self,
        cursor: QTextCursor,
        drawn: QSvgRenderer | Picture,
        size: QSizeF,
        descent: float,
        tail: _Tail | None = None,
    ) -> None:
        # Qt lowers an object by the descent of its font, so give it a font of the right size.
        font = self.defaultFont()
        per_pixel = QFontMetricsF(font).descent() / font.pixelSize()
        font.setPixelSize(max(1, round(descent / per_pixel)))
        style = QTextCharFormat()
        style.setFont(font)
        style.setAnchorHref(cursor.charFormat().anchorHref())  # it may be part of a phrase
        style.setBackground(cursor.charFormat().background())
        style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
        style.setObjectType(_FORMULA)
        style.setProperty(_INDEX, len(self._formulas.placed))
        self._formulas.placed.append((drawn, size, tail))
        cursor.insertText(PLACE, style)
