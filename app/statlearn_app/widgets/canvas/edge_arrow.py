"""A button at the edge of a plane that points to something out of view."""

import math

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPushButton

from statlearn_app.widgets.plot.plane import Plane
from statlearn_core.arrays import Floats

_ARROWS = "→↘↓↙←↖↑↗"  # clockwise, since pixels count downwards


class EdgeArrow(QPushButton):
    def __init__(self, plane: Plane, words: str) -> None:
        super().__init__(plane)
        self._plane, self._words = plane, words
        self.setObjectName("edge")
        self.setToolTip("Click to bring it into view")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()

    def point_to(self, xy: Floats | None) -> None:
        self.setVisible(xy is not None)
        if xy is None:
            return
        frame = self._plane.frame
        half = np.array([frame.width, frame.height]) / 2
        way = frame.to_pixels(xy) - half
        arrow = _ARROWS[round(4 * math.atan2(way[1], way[0]) / math.pi) % 8]
        self.setText(f"{self._words} {arrow}" if way[0] > 0 else f"{arrow} {self._words}")
        self.adjustSize()
        size = np.array(self.size().toTuple())
        room = np.maximum(half - size / 2 - 8, 1)
        middle = half + way / np.abs(way / room).max()
        corner = self._plane.widget_position(frame.to_data(middle)).toPoint()
        self.move(corner - QPoint(*(size // 2).tolist()))
