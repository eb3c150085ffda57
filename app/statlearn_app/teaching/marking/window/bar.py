"""A bar that shows shares of the class."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from statlearn_app.runtime import theme
from statlearn_app.teaching.marking.class_results import NO_ANSWER, PARTLY, RIGHT, UNMARKED, WRONG
from statlearn_app.text.markup import Colour

COLOURS: dict[str, Colour] = {
    RIGHT: "good",
    PARTLY: "accent",
    WRONG: "bad",
    NO_ANSWER: "muted",
    UNMARKED: "border",
}


class Bar(QWidget):
    def __init__(self, ems: float = 0.9) -> None:
        super().__init__()
        self._ems = ems
        self._parts: Sequence[tuple[float, Colour]] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_shares(self, parts: Sequence[tuple[float, Colour]]) -> None:
        self._parts = parts
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(6), theme.em(self._ems))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("grid"))
            left = 0.0
            for share, colour in self._parts:
                width = share * self.width()
                painter.fillRect(QRectF(left, 0, width, self.height()), theme.colour(colour))
                left += width
