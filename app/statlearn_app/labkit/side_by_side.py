"""The canvas, with a page's second picture beside it."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget


class SideBySide(QWidget):
    """The second goes below the first where the room is taller than it is wide.

    The `tools`, which stand at its left, count towards the first's share.
    """

    def __init__(self, first: QWidget, second: QWidget, tools: QWidget) -> None:
        super().__init__()
        self._second, self._tools, self._share = second, tools, 0.0
        self._layout = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        for widget in (first, second):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._layout.addWidget(widget, 1)
        second.setContentsMargins(10, 0, 10, 4)
        second.hide()

    def share(self, of_second: float) -> None:
        self._share = of_second
        self._second.setVisible(of_second > 0)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        ways, width = QBoxLayout.Direction, self.width() + self._tools.width()
        is_tall = self.height() > width
        share = self._share if is_tall else min(self._share * width / max(self.width(), 1), 0.9)
        self._layout.setStretch(0, round(1000 * (1 - share)))
        self._layout.setStretch(1, round(1000 * share))
        self._layout.setDirection(ways.TopToBottom if is_tall else ways.LeftToRight)
