"""The field for the number of errors."""

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.labs.pac.state import range_of
from statlearn_app.widgets.controls.fields import NumberField


class ErrorsField(NumberField):
    """A field that objects to a number that is too large for the test."""

    def __init__(self, _view: object, name: str) -> None:
        super().__init__(range_of(name))

    def present(self, _now: AnyShowing, objection: str = "") -> None:
        self.object_to(objection)
