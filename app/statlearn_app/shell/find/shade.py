"""What lies between Find and the window."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

_DIMMED = QColor(0, 0, 0, 70)


class Shade(QWidget):
    """It dims the window. After a click on a result it stays a moment longer, unseen, since the
    second half of a double click would otherwise add a point to the page that has just opened."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._lingering = QTimer(self, singleShot=True)
        self._lingering.timeout.connect(self.hide)
        self.hide()

    def cover(self) -> None:
        self._lingering.stop()
        self.setGeometry(self._window.rect())
        self.raise_()
        self.show()
        self.update()

    def linger(self) -> None:
        self.show()
        self._lingering.start(QApplication.doubleClickInterval())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._lingering.isActive():
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), _DIMMED)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()
