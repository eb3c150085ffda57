"""The button that flips the ringed point's label, and the field for its coordinates."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.shattering.space.flipping import FLIP_TEXT
from statlearn_app.labs.shattering.state import BOX_COORDINATE, COORDINATE, State
from statlearn_app.widgets.controls.vector_field import VectorField


class FlipButton(QPushButton):
    """A scene can offer it on other pages too, where it is disabled."""

    chosen = Signal(object, object)

    def __init__(self, _view: LabView[State], _name: str) -> None:
        super().__init__(FLIP_TEXT)
        self._flipped: tuple[int, ...] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: self.chosen.emit(self._flipped, None))

    def show_value(self, _negative: tuple[int, ...]) -> None:
        """The labels are in the chart, and not on the button."""

    def present(self, _now: AnyShowing, flipped: tuple[int, ...] | None = None) -> None:
        """Only its own page says what a press makes of the field."""
        self._flipped = flipped
        self.setEnabled(flipped is not None)


class CoordinatesField(VectorField):
    """A scene can offer it on other pages too, where it is empty and disabled."""

    def __init__(self, _view: LabView[State], name: str) -> None:
        super().__init__(COORDINATE if name == "moved" else BOX_COORDINATE)

    def present(self, _now: AnyShowing, dimension: int | None = None) -> None:
        """Only its own page says how many coordinates it takes."""
        if dimension:
            self.dimension = dimension
        else:
            self.empty()
            self.setEnabled(False)
