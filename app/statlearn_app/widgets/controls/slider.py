"""Sliders that jump to where they are clicked."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from statlearn_app.runtime.hand import hand
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.layout import row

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
        hand().take(self, self._drag)
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        hand().let_go()
        event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and hand().holds(self):
            at, span = round(event.position().x()) - _HANDLE // 2, self.width() - _HANDLE
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), at, span))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _on_changed(self, value: int) -> None:
        self.chosen.emit(value, self._drag)


class NumberSlider(QWidget):
    """A slider over chosen stops, and a field for any value in between."""

    chosen = Signal(object, object)

    def __init__(self, allowed: Range, stops: Sequence[int | float], width: float = 4.8) -> None:
        super().__init__()
        self.stops = stops
        self.slider = Slider(allowed.name, 0, len(stops) - 1)
        self.field = NumberField(allowed, width)
        row((self.slider, 1), self.field, within=self)
        self.slider.chosen.connect(self._on_slid)
        self.field.chosen.connect(self.chosen)

    @property
    def value(self) -> int | float:
        value: int | float = self.field.value
        return value

    def show_value(self, value: int | float) -> None:
        self.field.show_value(value)
        self.slider.show_value(min(bisect_left(self.stops, value), len(self.stops) - 1))

    def _on_slid(self, stop: int, gesture: object) -> None:
        self.chosen.emit(self.stops[stop], gesture)
