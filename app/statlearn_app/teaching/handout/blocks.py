"""The pieces of a page: words, figures and room to write. Each can be set at any width."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Protocol

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFontMetricsF,
    QPainter,
    QPalette,
    QPen,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextOption,
)
from PySide6.QtWidgets import QAbstractScrollArea

from statlearn_app.drawing.image import Image
from statlearn_app.runtime import theme
from statlearn_app.teaching.handout.fitting import fit_tables, wrap_code
from statlearn_app.text import notes
from statlearn_app.text.markup import Colour, Markup, on_paper, tint
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.export.arrangement import arranged
from statlearn_app.widgets.export.figures import Figure
from statlearn_app.widgets.typeset.formula_document import FormulaDocument
from statlearn_app.widgets.typeset.note_setting import NoteSetting

Span = tuple[float, float]  # from top to bottom
_LINE = 1.9  # ems, for handwriting
_KEPT_TOGETHER = 8  # lines: only a longer paragraph is cut by the end of a page
_LEAST_SPLIT, _TALLEST_SPLIT = 40, 30  # ems of width and height, for a note in two columns


class Block(Protocol):
    def lines(self, width: int) -> Sequence[Span]:
        """The stretches that no page may end within."""

    def paint(self, painter: QPainter, width: int, shown: Span) -> None:
        """Paint the lines within that stretch, with the block's top at 0."""


def height_of(block: Block, width: int) -> float:
    return max((bottom for _, bottom in block.lines(width)), default=0)


class Words:
    """Real text, which is laid out once for each width that is tried."""

    def __init__(self, write: Callable[[FormulaDocument, int], None]) -> None:
        self._write, self._owner = write, QObject()
        self._set: dict[int, tuple[QTextDocument, list[Span]]] = {}

    def lines(self, width: int) -> Sequence[Span]:
        return self._set_at(width)[1]

    def paint(self, painter: QPainter, width: int, shown: Span) -> None:
        document, (top, bottom) = self._set_at(width)[0], shown
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, theme.colour("ink"))
        if shrink := _overflow(document, width):
            painter.scale(shrink, shrink)
            top, bottom = top / shrink, bottom / shrink
        if top > 0 or shown[1] < height_of(self, width):
            context.clip = QRectF(-width, top + 1, 100 * width, bottom - top - 2)
            painter.setClipRect(context.clip.adjusted(0, -1, 0, 1))
        document.documentLayout().draw(painter, context)

    def _set_at(self, width: int) -> tuple[QTextDocument, list[Span]]:
        if width not in self._set:
            document = FormulaDocument(self._owner)
            option = document.defaultTextOption()
            option.setUseDesignMetrics(True)
            option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
            document.setDefaultTextOption(option)
            self._write(document, width)
            shrink = _overflow(document, width) or 1
            spans = [(top * shrink, bottom * shrink) for top, bottom in _lines_in(document)]
            self._set[width] = document, spans
        return self._set[width]


def _overflow(document: QTextDocument, width: int) -> float | None:
    """The share to which a document must shrink, if it is still too wide."""
    needed = document.size().width()
    return width / needed if needed > width + 1 else None


def _lines_in(document: QTextDocument) -> Iterator[Span]:
    block, layout = document.begin(), document.documentLayout()
    while block.isValid():
        top, lines = layout.blockBoundingRect(block).top(), block.layout()
        own = map(lines.lineAt, range(lines.lineCount() if block.length() > 1 else 0))
        spans = [(top + line.y(), top + line.y() + line.height()) for line in own]
        yield from spans
        if 1 < len(spans) <= _KEPT_TOGETHER:
            yield spans[0][0], spans[-1][1]
        block = block.next()
    if boxes := document.rootFrame().childFrames():  # a box ends below its last line
        end = max(layout.frameBoundingRect(one).bottom() for one in boxes)
        yield end - 1, end


def note(
    text: Markdown,
    tied: notes.Tied | None = None,
    pictures: Sequence[Image] = (),
    tallest: float = 0,
    scale: float = 1,
    is_centred: bool = False,
) -> Words:
    """A note with all its frames. `tallest` is the most height for each of its pictures."""
    tied = tied or notes.Tied()
    text = notes.told(notes.filled(text, tied.values))

    def write(document: FormulaDocument, width: int) -> None:
        has_columns = notes.COLUMN in notes.parse(text).html and width >= theme.em(_LEAST_SPLIT)
        for is_split in (True, False) if has_columns else (False,):
            setting = NoteSetting(scale, "ink", is_centred, is_split, True, tied, "", pictures)
            setting.write(document, text, width, tallest or theme.em(12))
            wrap_code(document)
            fit_tables(document)
            if document.size().height() <= max(theme.em(_TALLEST_SPLIT), 1.5 * tallest):
                break
        _unlink(document)

    return Words(write)


def _unlink(document: QTextDocument) -> None:
    """A term or a phrase would become a link in the PDF, which leads nowhere."""
    block, cursor = document.begin(), QTextCursor(document)
    cursor.beginEditBlock()
    while block.isValid():
        for run in block.textFormats():
            style = QTextCharFormat(run.format)
            if style.hasProperty(QTextFormat.Property.AnchorHref):
                style.clearProperty(QTextFormat.Property.AnchorHref)
                style.setAnchor(False)
                style.setFontUnderline(False)
                cursor.setPosition(block.position() + run.start)
                cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(style)
        block = block.next()
    cursor.endEditBlock()


def label(markup: Markup, scale: float = 1, colour: Colour = "ink", is_bold: bool = False) -> Words:
    def write(document: FormulaDocument, width: int) -> None:
        written, border = tint(on_paper(markup), colour), theme.current().colours["border"]
        style = f"{theme.markup_style()} .rows td {{padding: 1px 6px; white-space: nowrap}}"
        style += f" .rows th {{padding: 1px 6px; border-bottom: 1px solid {border}}}"
        with document.written(written, style, theme.font(scale, is_bold), width):
            pass

    return Words(write)


@dataclass(frozen=True)
class Marked:
    """A block with a letter before it, or else with a rule down its side."""

    block: Block
    mark: str = ""
    rule: Colour = "accent"

    @property
    def _indent(self) -> int:
        return theme.em(1.7 if self.mark else 0.8)

    def lines(self, width: int) -> Sequence[Span]:
        return self.block.lines(width - self._indent)

    def paint(self, painter: QPainter, width: int, shown: Span) -> None:
        top, bottom = max(shown[0], 0), min(shown[1], height_of(self, width))
        if not self.mark:
            painter.fillRect(QRectF(0, top, 1.5, bottom - top), theme.colour(self.rule))
        elif not top:
            painter.setFont(font := theme.font(1, bold=True))
            painter.setPen(theme.colour("ink"))
            metrics, first = QFontMetricsF(font), self.lines(width)[0][1]
            lowered = min(max(first - metrics.height(), 0) / 2, theme.em(0.6))  # by a formula
            painter.drawText(QPointF(0, metrics.ascent() + lowered), f"{self.mark}.")
        painter.translate(self._indent, 0)
        self.block.paint(painter, width - self._indent, shown)


@dataclass(frozen=True)
class Blank:
    """A line to write on, after its caption."""

    caption: str = ""

    def lines(self, width: int) -> Sequence[Span]:
        return [(0, theme.em(_LINE))]

    def paint(self, painter: QPainter, width: int, shown: Span) -> None:
        painter.setFont(font := theme.font())
        painter.setPen(theme.colour("ink"))
        low = height_of(self, width) - 3
        painter.drawText(QPointF(0, low - 1), self.caption)
        start = QFontMetricsF(font).horizontalAdvance(f"{self.caption}  ") if self.caption else 0
        painter.setPen(QPen(theme.colour("muted"), 0.5, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QPointF(start, low), QPointF(width, low))


@dataclass(frozen=True)
class Drawn:
    """One of a lab's figures, which is laid out anew for its place. The lab must still show it."""

    figure: Figure
    height: int
    is_busy: Callable[[], bool]  # its lab

    @property
    def least_width(self) -> int:
        """Some figures say that they need more than a column."""
        return int(getattr(self.figure, "least_width", 0))

    def lines(self, width: int) -> Sequence[Span]:
        return [(0, self.height)]

    def paint(self, painter: QPainter, width: int, shown: Span) -> None:
        scrolls = self.figure if isinstance(self.figure, QAbstractScrollArea) else None
        height = self.height - (theme.em(1.2) if scrolls else 0)
        ems = sqrt(width * height) / theme.em(1)
        with arranged(self.figure, (width // 4, height // 4), ems, self.is_busy) as figure:
            if scrolls and scrolls.verticalScrollBar().maximum():
                painter.setFont(theme.font(0.85))
                painter.setPen(theme.colour("muted"))
                painter.drawText(0, self.height - 3, "This is a part of the list that the app has.")
            size = figure.size()
            shrink = min(width / size.width(), height / size.height())
            painter.scale(shrink, shrink)
            painter.setFont(theme.font())
            figure.paint_figure(painter)
