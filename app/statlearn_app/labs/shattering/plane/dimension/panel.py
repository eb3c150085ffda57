"""The labellings of a shattered set, which are all in sight at once."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.shattering.plane.counting import Labellings
from statlearn_app.labs.shattering.plane.tiles import Tiles
from statlearn_app.labs.shattering.state import State


class ShatteredSet(Tiles):
    def __init__(self, view: LabView[State]) -> None:
        super().__init__(view, "Labellings of a shattered set")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def present(self, _now: AnyShowing, drawn: Labellings) -> None:
        if drawn is not self._counted:
            self._list(drawn, np.array(sorted(drawn.possible, reverse=True), dtype=object))
            self._request_proofs()

    def _grid(self) -> tuple[int, int]:
        """The full grid in which the pictures come out largest."""
        count, room = len(self.labellings) or 1, self.viewport().size()
        is_line = self._counted and self._counted.shown.on_a_line
        shape = 2 + len(self._counted.xy) / 2 if self._counted and is_line else 1.1

        def height(columns: int) -> float:
            return min(room.width() / columns / shape, room.height() / math.ceil(count / columns))

        columns = max((n for n in range(1, count + 1) if count % n == 0), key=height)
        return columns, max(1, int(min(room.height() * columns // count, 1.6 * height(columns))))
