"""Fits a note's code and tables to the paper, which cannot scroll."""

from collections.abc import Iterator
from math import ceil, floor

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlock, QTextCursor, QTextFrame, QTextLength, QTextOption, QTextTable

from statlearn_app.widgets.typeset.formula_document import FormulaDocument

_SMALLEST = 0.55  # of the text's size, for a table. If that is not enough, its words are broken.
_ENDLESS = 10**6  # pixels
_PADDING, _TIGHT_PADDING = 0.45, 0.25  # ems, on each side of a cell


def wrap_code(document: FormulaDocument) -> None:
    block = document.begin()
    while block.isValid():
        if (style := block.blockFormat()).nonBreakableLines():
            style.setNonBreakableLines(False)
            QTextCursor(block).setBlockFormat(style)
        block = block.next()


def fit_tables(document: FormulaDocument) -> None:
    """Each column gets room for its longest word, and a table shrinks if that takes it."""
    for table in list(_grids(document.rootFrame())):
        laid_out = document.documentLayout().frameBoundingRect(table).width()
        room, size = min(laid_out, document.textWidth()), document.defaultFont().pixelSize()
        least, most = _widths(document, table)
        padding, count = _PADDING * size, table.columns()
        if sum(most) + 2 * (padding - 1) * count <= room:
            continue
        if sum(least) + 2 * (padding + 1) * count > room:
            share = (room - 2 * count) / (sum(least) + 2 * _TIGHT_PADDING * size * count)
            smaller = min(max(floor(share * size), ceil(_SMALLEST * size)), size)
            padding = _TIGHT_PADDING * smaller
            _shrink(document, table, smaller / size, padding)
            least, most = _widths(document, table)
        spare = room - sum(least) - 2 * (padding + 1) * count
        wishes = [high - low + 1 for low, high in zip(least, most, strict=True)]
        wishes = wishes if spare > 0 else [low**2 + 1 for low in least]  # long words break first
        widths = (
            low + 2 * (padding + 1) + spare * wish / sum(wishes)
            for low, wish in zip(least, wishes, strict=True)
        )
        style = table.format()
        fixed = QTextLength.Type.FixedLength
        style.setColumnWidthConstraints([QTextLength(fixed, max(one, 1)) for one in widths])
        table.setFormat(style)


def _grids(frame: QTextFrame) -> Iterator[QTextTable]:
    """The tables that were written as such are centred, unlike a box or a note's two columns."""
    for child in frame.childFrames():
        if (
            isinstance(child, QTextTable)
            and child.format().alignment() & Qt.AlignmentFlag.AlignHCenter
        ):
            yield child
        yield from _grids(child)


def _cells(table: QTextTable) -> Iterator[tuple[int, QTextBlock]]:
    """The one paragraph of each, with its column."""
    for row in range(table.rows()):
        for column in range(table.columns()):
            yield column, table.cellAt(row, column).firstCursorPosition().block()


def _widths(document: FormulaDocument, table: QTextTable) -> tuple[list[float], list[float]]:
    """Of each column's longest word, and of its longest text."""
    usual, whole_words = document.defaultTextOption(), document.defaultTextOption()
    whole_words.setWrapMode(QTextOption.WrapMode.WordWrap)
    width = document.textWidth()
    document.setDefaultTextOption(whole_words)
    document.setTextWidth(_ENDLESS)
    document.size()  # which lays it out
    least, most = [0.0] * table.columns(), [0.0] * table.columns()
    for column, block in _cells(table):
        least[column] = max(least[column], block.layout().minimumWidth())
        most[column] = max(most[column], block.layout().maximumWidth())
    document.setDefaultTextOption(usual)
    document.setTextWidth(width)
    return least, most


def _shrink(document: FormulaDocument, table: QTextTable, share: float, padding: float) -> None:
    editor = QTextCursor(document)
    editor.beginEditBlock()
    for _, block in _cells(table):
        document.shrink(block, share)
        cell = table.cellAt(block.position())
        style = cell.format().toTableCellFormat()
        style.setLeftPadding(padding)
        style.setRightPadding(padding)
        cell.setFormat(style)
    editor.endEditBlock()
