"""A sketch that can be drawn in."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from statlearn_app.widgets.plot.sketch import Sketch


class Board(Sketch):
    dragged = Signal(object, bool, object)  # the path so far, whether with Shift, a token

    def __init__(self, name: str) -> None:
        super().__init__(name, bare=True)
        self._takes_drags = False
        self._path: list[tuple[float, float]] = []
        self._drag: object = None

    def take_drags(self, taken: bool) -> None:
        self._takes_drags = taken
        self.setCursor(Qt.CursorShape.CrossCursor if taken else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._path = []
        self._drag = object() if event.button() == Qt.MouseButton.LeftButton else None
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and self._takes_drags:
            self._path.append(
                tuple(self.frame.to_data((event.position().x(), event.position().y())))
            )
            erasing = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.dragged.emit(np.array(self._path), erasing, self._drag)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None
