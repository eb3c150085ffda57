"""All the labellings of the user's points, among which a click chooses."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from statlearn_app.contract.showing import Showing
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.shattering.plane import stepping
from statlearn_app.labs.shattering.plane.counting import Count, Labellings
from statlearn_app.labs.shattering.plane.tiles import Tiles
from statlearn_app.labs.shattering.state import State
from statlearn_app.runtime import theme
from statlearn_core.hypotheses.base import labelling_of


class Gallery(Tiles):
    def __init__(self, view: LabView[State]) -> None:
        super().__init__(view, "Gallery of labellings")
        self._only_impossible = False
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def present(self, now: Showing[State, Count], message: str) -> None:
        """A message takes the place of the labellings."""
        state, counted = now.state, now.result.labellings if now.result else None
        if counted and not message:
            self._show_labellings(counted, state.only_impossible, labelling_of(state.points.labels))
        else:
            self._show_message(message)

    def _show_message(self, message: str) -> None:
        self._counted, self.message = None, message
        self.labellings = np.empty(0, dtype=np.int64)
        self._jobs.cancel()
        self.viewport().update()
        if message:  # without one, a count is on its way and the place in the list is kept
            self._size_scroll_bar()

    def _show_labellings(self, counted: Labellings, only_impossible: bool, current: int) -> None:
        relisted, self._only_impossible = only_impossible != self._only_impossible, only_impossible
        if counted is not self._counted or relisted:
            self._list(counted, counted.gallery(only_impossible))
        self.message = "" if len(self.labellings) else "No labelling is impossible."
        if current != self._current or relisted:
            self._current = current
            self._scroll_to_current()
        self._request_proofs()

    def _grid(self) -> tuple[int, int]:
        """There are fewer columns for few points, so that their pictures fill the page."""
        size, room = len(self._counted.xy) if self._counted else 4, self.viewport().height()
        if self._counted and self._counted.shown.on_a_line:
            columns = 2 if 3 < size <= 10 else 1
            rows = math.ceil(2**size / columns)
            return columns, min(max(room // rows, theme.em(2.2)), theme.em(5))
        columns = min(4, max(2, size))
        width = self.viewport().width() / columns
        return columns, int(min(width, max(room / columns, width * 0.62)))  # a square should fit

    def _scroll_to_current(self) -> None:
        for position in np.flatnonzero(self.labellings == self._current).tolist():
            cell, bar = self.cell(position), self.verticalScrollBar()
            overshoot = max(0, cell.bottom() + 3 - self.viewport().height())
            bar.setValue(bar.value() + round(min(cell.top() - 2, overshoot)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for position in self._visible():
            if self.cell(position).contains(event.position()):
                labelling = int(self.labellings[position])
                self._view.perform(stepping.choose(self._view.state, labelling))
                return
