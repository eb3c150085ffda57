"""The pages of a handout: their margins, heads and numbers, and where each row goes."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPdfWriter, QPen

from statlearn_app.runtime import theme
from statlearn_app.teaching.handout.blocks import Block, label
from statlearn_app.teaching.handout.paper import Paper
from statlearn_app.teaching.handout.rows import Galley, Row, galley_of
from statlearn_app.text.markup import escape

_SIDE, _ABOVE, _BELOW = 48, 62, 52  # points of margin
_HEAD, _FOOT = 34, 42  # points from the paper's edge to the top of these lines
_SMALL_PRINT = 8  # points
_BETWEEN_ROWS, _BETWEEN_SCENES = 1.0, 2.0  # ems
_ROOM_TO_CUT = 0.4  # of a page: with less left, a row that could stay whole does


class Pages:
    """Paints each row as it comes, while its lab still shows it. Lengths are the theme's pixels."""

    def __init__(self, writer: QPdfWriter, painter: QPainter, paper: Paper, title: str) -> None:
        self._writer, self._painter, self._paper, self._title = writer, painter, paper, title
        self._point = writer.resolution() / 72
        self.width = round(writer.width() - 2 * _SIDE * self._point)
        self.height = round(writer.height() - (_ABOVE + _BELOW) * self._point)
        self.section = ""  # for the head of the next page
        self.is_packed = False  # with as many scenes as fit, as a key is
        self._owner, self._is_blank = "", True
        self._number = self._scenes = 0
        self._top = 0.0

    @property
    def slot(self) -> float:
        """The height that each scene has if all are short."""
        return (self.height + theme.em(_BETWEEN_SCENES)) / self._paper.scenes

    def begin_sheet(self, owner: str) -> None:
        """What follows begins on a page of its own, with the number 1."""
        self._owner, self._number, self.section = owner, 0, ""

    def add_scene(
        self, heading: Sequence[Block], name: str, rows: Iterable[Row], whole: bool, is_short: bool
    ) -> None:
        """If it is to stay `whole`, no row is cut that could fit on a page.

        A scene that `is_short` moves down to its own share of the page, and any other follows on.
        """
        for at, row in enumerate(rows):
            galley = galley_of(() if at else heading, row, self.width)
            if at:
                self._top += theme.em(_BETWEEN_ROWS)
            else:
                self._begin_scene(galley, whole, is_short)
            if galley.height > self._room and self._goes_over(galley, whole):
                self._turn(name if at else "")
            self._paint(galley, name)
        self._scenes += 1

    @property
    def _room(self) -> float:
        return self.height - self._top

    def _goes_over(self, galley: Galley, whole: bool) -> bool:
        """Whether a row that is too long for this page should begin on the next."""
        if galley.cut(0, self._room) is None:
            return self._top > 0
        fits_a_page = galley.height <= self.height - theme.em(2)
        return fits_a_page and (whole or self._room < _ROOM_TO_CUT * self.height)

    def _begin_scene(self, galley: Galley, whole: bool, is_short: bool) -> None:
        is_full = self._scenes >= self._paper.scenes and not self.is_packed
        if is_full or not self._number:
            self._turn()
            return
        gap = theme.em(_BETWEEN_SCENES)
        self._top += gap
        if is_short:
            self._top = max(self._top, min(self._scenes * self.slot, self.height - galley.height))
        if galley.height > self._room and self._goes_over(galley, whole):
            self._turn()
        else:
            self._rule(_ABOVE * self._point + self._top - gap / 2)

    def _paint(self, galley: Galley, name: str) -> None:
        start = 0.0
        while True:
            end = galley.cut(start, self._room) or start + self._room
            self._painter.save()
            self._painter.translate(_SIDE * self._point, _ABOVE * self._point + self._top)
            galley.paint(self._painter, start, end)
            self._painter.restore()
            self._top, start = self._top + end - start, end
            if end >= galley.height:
                return
            self._turn(name)

    def _turn(self, continued: str = "") -> None:
        if not self._is_blank:
            self._writer.newPage()
        self._is_blank, self._scenes, self._top = False, 0, 0
        self._number += 1
        head, foot = _HEAD * self._point, self._writer.height() - _FOOT * self._point
        self._write(self._title, head, Qt.AlignmentFlag.AlignLeft)
        self._write(self._owner or self.section, head, Qt.AlignmentFlag.AlignRight)
        self._rule(head + 1.7 * _SMALL_PRINT * self._point)
        self._write(str(self._number), foot, Qt.AlignmentFlag.AlignHCenter)
        if continued:
            reminder = label(escape(f"{continued}, continued"), 0.9, "muted")
            self._paint(galley_of((), Row([reminder]), self.width), "")
            self._top += theme.em(0.6)

    def _write(self, text: str, top: float, side: Qt.AlignmentFlag) -> None:
        painter, size = self._painter, _SMALL_PRINT * self._point
        painter.setFont(theme.font(size / theme.em(1)))
        painter.setPen(theme.colour("muted"))
        room = self.width // 2 - theme.em(1)
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter.drawText(QRectF(_SIDE * self._point, top, self.width, 2 * size), side, text)

    def _rule(self, down: float) -> None:
        left = _SIDE * self._point
        self._painter.setPen(QPen(theme.colour("border"), 0.6))
        self._painter.drawLine(QPointF(left, down), QPointF(left + self.width, down))
