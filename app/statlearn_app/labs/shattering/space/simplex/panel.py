"""The button that flips the ringed point's label."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.shattering.space.simplex.page import FLIP
from statlearn_app.labs.shattering.state import State


class FlipButton(QPushButton):
    """A scene can offer it on other pages too, where it is disabled."""

    chosen = Signal(object, object)

    def __init__(self, _view: LabView[State], _name: str) -> None:
        super().__init__(FLIP.text)
        self._flipped: tuple[int, ...] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: self.chosen.emit(self._flipped, None))

    def show_value(self, _negative: tuple[int, ...]) -> None:
        """The labels are in the chart, and not on the button."""

    def present(self, _now: AnyShowing, flipped: tuple[int, ...] | None = None) -> None:
        """Only its own page says what a press makes of the field."""
        self._flipped = flipped
        self.setEnabled(flipped is not None)
