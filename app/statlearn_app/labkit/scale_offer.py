"""A line under the canvas that offers to standardise features of very different scales."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from statlearn_app.drawing import scales
from statlearn_app.drawing.points import PointSet
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.layout import row
from statlearn_app.widgets.typeset.labels import FittedLabel


class ScaleOffer(QFrame):
    def __init__(self, standardise: Callable[[], None]) -> None:
        super().__init__()
        self._points: PointSet | None = None
        self.label = FittedLabel()
        self.button = text_button(Action(self, "Standardise", standardise))
        self.button.setToolTip(
            "Give each feature that varies mean 0 and standard deviation 1, so that none "
            "outweighs the others in a distance. Undo brings your numbers back."
        )
        row((self.label, 1), self.button, margins=(10, 2, 8, 4), within=self)
        self.hide()

    def show_for(self, points: PointSet) -> None:
        if points is not self._points:
            self._points = points
            self.label.show_markup(scales.remark(points))
            self.setVisible(bool(self.label.markup))
