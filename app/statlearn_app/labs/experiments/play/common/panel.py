"""The board: a sketch of the unit square that can be drawn in."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from statlearn_app.contract.commands import Command
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.experiments.common.boxes import UNIT
from statlearn_app.labs.experiments.common.panes import SKETCH_NAME
from statlearn_app.labs.experiments.play.common.dragging import Drag
from statlearn_app.labs.experiments.state import State
from statlearn_app.runtime.hand import hand
from statlearn_app.widgets.plot.sketch import Sketch


class Board(Sketch):
    def __init__(self, view: LabView[State]) -> None:
        super().__init__(SKETCH_NAME, bare=True)
        self._view, self._start = view, view.state
        self._on_drag: Callable[[State, Drag], Command] = lambda _state, _drag: None
        self._path: list[tuple[float, float]] = []
        self._gesture: object = None
        self.setCursor(Qt.CursorShape.CrossCursor)

    def present(
        self, _now: AnyShowing, picture: Picture, on_drag: Callable[[State, Drag], Command]
    ) -> None:
        self._on_drag = on_drag
        self.draw(PointSet.of([]), picture, UNIT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._start, self._path = self._view.state, []
        self._gesture = object() if event.button() == Qt.MouseButton.LeftButton else None
        hand().take(self, self._gesture)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture and hand().holds(self):
            self._path.append(
                tuple(self.frame.to_data((event.position().x(), event.position().y())))
            )
            has_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            drag = Drag(self._start, np.array(self._path), has_shift)
            self._view.perform(self._on_drag(self._view.state, drag), self._gesture)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        hand().let_go()
