"""The field for the ringed point's coordinates."""

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.shattering.state import COORDINATE, State
from statlearn_app.widgets.controls.vector_field import VectorField


class CoordinatesField(VectorField):
    """A scene can offer it on other pages too, where it is empty and disabled."""

    def __init__(self, _view: LabView[State], _name: str) -> None:
        super().__init__(COORDINATE)

    def present(self, _now: AnyShowing, dimension: int | None = None) -> None:
        """Only its own page says how many coordinates it takes."""
        if dimension:
            self.dimension = dimension
        else:
            self.empty()
            self.setEnabled(False)
