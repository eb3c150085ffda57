"""The lab's own controls, which “More” unfolds."""

from decimal import Decimal
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame

from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.canvas_view import CanvasView
from statlearn_app.labs.perceptron.common.analysis import Now
from statlearn_app.labs.perceptron.state import WEIGHT, State, note_change
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.layer_menu import LayerMenu
from statlearn_app.widgets.controls.vector_field import VectorField
from statlearn_app.widgets.layout import row

_LAYERS = {
    "margins": "Geometric margins",
    "sum": "w + ηyx, tip to tail",
    "radius": "Circle of radius R, with the bound",
    "best": "Maximal margin, or the proof that there is none",
}


class StartField(VectorField):
    """The starting w, which has a number for each feature."""

    def __init__(self, _view: CanvasView[State], _name: str) -> None:
        super().__init__(WEIGHT)
        self.setAccessibleName("The starting w")

    def present(self, now: Now) -> None:
        self.dimension = now.state.points.dimension


class Layers(LayerMenu):
    def __init__(self, _view: CanvasView[State], _name: str) -> None:
        super().__init__(_LAYERS)


class ScaleButtons(QFrame):
    def __init__(self, view: CanvasView[State], _name: str) -> None:
        super().__init__()
        self._view = view
        buttons = (
            text_button(Action(self, text, partial(self._scale, Decimal(factor))))
            for text, factor in (("÷10", "0.1"), ("×10", "10"))
        )
        row(*buttons, None, within=self)

    def _scale(self, factor: Decimal) -> None:
        def scaled(points: PointSet) -> PointSet:
            now, new = self._view.now, points.scaled(factor)
            note_change(now, replace(now.state, points=new), scaled=True)
            return new

        self._view.edit_points(scaled, "Scale data", reframe=True)
