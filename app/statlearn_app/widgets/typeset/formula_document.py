"""A text document that can hold typeset formulas, as vectors and on the baseline."""

from PySide6.QtCore import QObject, QRect, QRectF, QSizeF
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPainter,
    QPyTextObject,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtSvg import QSvgRenderer

_FORMULA = QTextFormat.ObjectTypes.UserObject.value
_INDEX = QTextFormat.Property.UserProperty.value


class _Formulas(QPyTextObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.placed: list[tuple[QSvgRenderer, QSizeF]] = []

    def intrinsicSize(self, doc: QTextDocument, at: int, style: QTextFormat) -> QSizeF:
        return self.placed[style.intProperty(_INDEX)][1]

    def drawObject(
        self,
        painter: QPainter,
        rect: QRectF | QRect,
        doc: QTextDocument,
        at: int,
        style: QTextFormat,
    ) -> None:
        self.placed[style.intProperty(_INDEX)][0].render(painter, rect)


class FormulaDocument(QTextDocument):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._formulas = _Formulas(self)
        self.setUndoRedoEnabled(False)
        self.setDocumentMargin(0)
        self.documentLayout().registerHandler(_FORMULA, self._formulas)

    def start(self, html: str, style: str, font: QFont, width: int) -> None:
        self.clear()
        self._formulas.placed = []
        self.setDefaultFont(font)
        self.setIndentWidth(font.pixelSize())
        self.setTextWidth(width)
        self.setDefaultStyleSheet(style)
        self.setHtml(html)
        flush = QTextBlockFormat()
        flush.setTopMargin(0)
        QTextCursor(self).mergeBlockFormat(flush)

    def insert_formula(
        self, cursor: QTextCursor, formula: QSvgRenderer, zoom: float, tallest: float
    ) -> None:
        box, font = formula.viewBoxF(), self.defaultFont()
        room = max(self.textWidth() - self.indentWidth() * bool(cursor.currentList()), 1)
        zoom = min(zoom, room / max(box.width(), 1), tallest / max(box.height(), 1))
        # Qt lowers an object by the descent of its font, so give it a font of the right size.
        per_pixel = QFontMetricsF(font).descent() / font.pixelSize()
        font.setPixelSize(max(1, round(box.bottom() * zoom / per_pixel)))
        style = QTextCharFormat()
        style.setFont(font)
        style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
        style.setObjectType(_FORMULA)
        style.setProperty(_INDEX, len(self._formulas.placed))
        self._formulas.placed.append((formula, box.size() * zoom))
        cursor.insertText("\ufffc", style)
