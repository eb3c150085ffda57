"""A slider over whole numbers that jumps to where it is clicked."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle

_HANDLE = 16  # as in the style sheet


class Slider(QSlider):
    chosen = Signal(object, object)

    def __init__(self, name: str, least: int = 0, most: int = 0) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._drag = object()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setRange(least, most)
        self.valueChanged.connect(self._on_changed)

    def show_range(self, least: int, most: int) -> None:
        with QSignalBlocker(self):
            self.setRange(least, most)

    def show_value(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setValue(value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            at, span = round(event.position().x()) - _HANDLE // 2, self.width() - _HANDLE
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), at, span))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _on_changed(self, value: int) -> None:
        self.chosen.emit(value, self._drag)
