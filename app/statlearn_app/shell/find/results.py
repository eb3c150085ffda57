"""The list in Find: a map of the pages as cards, or the results of a search as rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QCursor, QFontMetrics, QMouseEvent, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from statlearn_app.labs.registry import LABS
from statlearn_app.runtime import theme
from statlearn_app.shell.find.ranking import Hit
from statlearn_app.shell.find.targets import LabPage, MenuCommand, Section, Target, Term
from statlearn_app.text.markup import Colour
from statlearn_app.text.speech import spoken
from statlearn_app.widgets import page_pictures
from statlearn_app.widgets.controls.actions import themed_icon

_CARD_EMS, _ROW_EMS, _HEADING_EMS = 9.6, 4.2, 2.1
_CAPTION_SCALE = 0.93
_CAPTION = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_PADDING = 6  # pixels
_SHAPE = page_pictures.HEIGHT / page_pictures.WIDTH
_ICONS = {Term: "term", Section: "book", MenuCommand: "command"}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_AnyIndex = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class _Item:
    form: Literal["heading", "card", "row"]
    target: Target
    keyword: str = ""

    @property
    def place(self) -> str:
        """With the keyword by which it was found, since its title may not say why it is listed."""
        place = self.target.place
        return place if self.keyword in place else f"{place} · {self.keyword}"


class Results(QListWidget):
    """The keys stay with Find's field, which passes on those that move."""

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.listed: list[_Item] = []
        self._mouse_rests_at = QCursor.pos()
        self.setAccessibleName("Results")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Painter(self))
        self.itemClicked.connect(self._take_click)

    @property
    def targets(self) -> list[Target]:
        return [item.target for item in self.listed if item.form != "heading"]

    @property
    def current(self) -> Target | None:
        return self.listed[self.currentRow()].target if self.currentRow() >= 0 else None

    def height_of(self, rows: int) -> int:
        return rows * theme.em(_ROW_EMS) + 2 * self.frameWidth()

    def show_map(self, pages: Mapping[str, Sequence[LabPage]], here: LabPage | None) -> None:
        items = []
        for lab, own in pages.items():
            items += [_Item("heading", Target(LABS[lab].title, "Lab", ""))]
            items += [_Item("card", page) for page in own]
        self._fill(items, here)

    def show_hits(self, hits: Sequence[Hit[Target]]) -> None:
        """The first is marked, if Enter may take it."""
        marked = hits[0].target if hits and hits[0].is_safe else None
        self._fill([_Item("row", hit.target, hit.keyword) for hit in hits], marked)

    def step(self, count: int) -> None:
        """To the next or previous result, and round from the last to the first."""
        if rows := self._rows:
            at = rows.index(self.currentRow()) + count if self.current else min(count, 0)
            self._go_to(rows[at % len(rows)])

    def step_down(self, count: int) -> None:
        """So many lines down or up, keeping as near to its column as it can."""
        if not self.current:
            self.step(count // abs(count))
            return
        places = {row: self.visualItemRect(self.item(row)) for row in self._rows}
        here, tops = places[self.currentRow()], sorted({place.top() for place in places.values()})
        top = tops[min(max(tops.index(here.top()) + count, 0), len(tops) - 1)]
        line = [row for row, place in places.items() if place.top() == top]
        self._go_to(min(line, key=lambda row: abs(places[row].left() - here.left())))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The mouse marks a result, but must not scroll it away from under itself.

        Some systems report a move when a window appears under a mouse that is at rest.
        """
        row = self.indexAt(event.position().toPoint()).row()
        if row in self._rows and event.globalPosition().toPoint() != self._mouse_rests_at:
            self.setAutoScroll(False)
            self.setCurrentRow(row)
            self.setAutoScroll(True)

    @property
    def _rows(self) -> list[int]:
        return [row for row, item in enumerate(self.listed) if item.form != "heading"]

    def _take_click(self, item: QListWidgetItem) -> None:
        if self.row(item) in self._rows:
            self.setCurrentItem(item)
            self.chosen.emit()

    def _go_to(self, row: int) -> None:
        self.setCurrentRow(row)
        if row and self.listed[row - 1].form == "heading":
            self.scrollToItem(self.item(row - 1))

    def _fill(self, items: list[_Item], current: Target | None) -> None:
        self.setCurrentRow(-1)
        self.clear()
        self.listed, self._mouse_rests_at = items, QCursor.pos()
        for item in items:
            listed = QListWidgetItem(item.target.title, self)
            said = ". ".join(filter(None, [item.target.title, item.place, item.target.line]))
            listed.setData(Qt.ItemDataRole.AccessibleTextRole, spoken(said))
            if item.form == "heading":
                listed.setFlags(Qt.ItemFlag.NoItemFlags)
        self.doItemsLayout()
        self.scrollToTop()
        self.verticalScrollBar().setSingleStep(theme.em(2))
        if current:
            self._go_to([item.target for item in items].index(current))


class _Painter(QStyledItemDelegate):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self._results = results

    def sizeHint(self, option: QStyleOptionViewItem, index: _AnyIndex) -> QSize:
        results = self._results
        item = results.listed[index.row()]
        width = results.width() - results.verticalScrollBar().sizeHint().width() - 4
        if item.form != "card":
            return QSize(width, theme.em(_ROW_EMS if item.form == "row" else _HEADING_EMS))
        width //= max(width // theme.em(_CARD_EMS), 1)
        metrics, room = QFontMetrics(theme.font(_CAPTION_SCALE)), QRect(0, 0, width - _PADDING, 0)
        caption = metrics.boundingRect(room, _CAPTION, item.target.title).height()
        return QSize(width, round((width - 2 * _PADDING) * _SHAPE) + caption + 2 * _PADDING + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _AnyIndex) -> None:
        item, room = self._results.listed[index.row()], option.rect
        is_current = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_current:
            painter.setPen(QPen(theme.colour("accent"), 1))
            painter.setBrush(theme.colour("accent", 0.13))
            painter.drawRoundedRect(QRectF(room).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        room = room.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        if item.form == "heading":
            _write(painter, room.adjusted(0, 4, 0, _PADDING), item.target.title, "ink", bold=True)
        elif item.form == "card":
            _paint_card(painter, room, item.target)
        else:
            _paint_row(painter, room, item)
        painter.restore()


def _paint_card(painter: QPainter, room: QRect, target: Target) -> None:
    picture = QRect(room.topLeft(), QSize(room.width(), round(room.width() * _SHAPE)))
    _paint_picture(painter, picture, target)
    painter.setFont(theme.font(_CAPTION_SCALE))
    painter.setPen(theme.colour("ink"))
    painter.drawText(room.adjusted(-3, picture.height() + 3, 3, _PADDING), _CAPTION, target.title)


def _paint_row(painter: QPainter, room: QRect, item: _Item) -> None:
    picture = QRect(room.topLeft(), QSize(round(room.height() / _SHAPE), room.height()))
    _paint_picture(painter, picture, item.target)
    words, half = room.adjusted(picture.width() + 12, 0, 0, 0), room.height() // 2
    above, below = words.adjusted(0, 0, 0, -half), words.adjusted(0, half, 0, 0)
    taken = _write(painter, above, item.target.title, "ink", bold=True)
    _write(painter, above.adjusted(taken + 12, 0, 0, 0), item.place, "accent")
    _write(painter, below, item.target.line, "muted")


def _paint_picture(painter: QPainter, room: QRect, target: Target) -> None:
    """A page's picture in a frame, which stays empty if there is none, or else an icon."""
    if not isinstance(target, LabPage):
        square = QRect(0, 0, theme.em(1.9), theme.em(1.9))
        square.moveCenter(room.center())
        themed_icon(_ICONS[type(target)]).paint(painter, square)
        return
    frame = QPainterPath()
    frame.addRoundedRect(QRectF(room).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    painter.fillPath(frame, theme.colour("panel"))
    if not (picture := page_pictures.picture_of(target.lab, target.page.name)).isNull():
        size = room.size() * painter.device().devicePixelRatio()
        painter.save()
        painter.setClipPath(frame, Qt.ClipOperation.IntersectClip)
        smoothly = Qt.TransformationMode.SmoothTransformation
        painter.drawPixmap(room, picture.scaled(size, mode=smoothly))
        painter.restore()
    painter.strokePath(frame, QPen(theme.colour("border"), 1))


def _write(painter: QPainter, room: QRect, text: str, colour: Colour, bold: bool = False) -> int:
    """One line, cut short if need be. Gives the width that it took."""
    painter.setFont(theme.font(bold=bold))
    painter.setPen(theme.colour(colour))
    metrics = QFontMetrics(painter.font())
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
    painter.drawText(room, _LEFT, shown)
    return metrics.horizontalAdvance(shown)
