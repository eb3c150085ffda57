"""The canvas, with a page's second picture beside it."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget


class SideBySide(QWidget):
    """The second goes below the first where the room is taller than it is wide."""

    def __init__(self, first: QWidget, second: QWidget) -> None:
        super().__init__()
        self._second = second
        self._layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        for widget in (first, second):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._layout.addWidget(widget, 1)
        second.setContentsMargins(10, 0, 10, 4)
        second.hide()

    def share(self, of_second: float) -> None:
        self._second.setVisible(of_second > 0)
        self._layout.setStretch(0, round(100 * (1 - of_second)))
        self._layout.setStretch(1, round(100 * of_second))

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways = QBoxLayout.Direction
        is_tall = self.height() > self.width()
        self._layout.setDirection(ways.TopToBottom if is_tall else ways.LeftToRight)
