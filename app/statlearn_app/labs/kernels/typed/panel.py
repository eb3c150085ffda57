"""The field in which K(x, z) is typed."""

from typing import Any

from statlearn_app.labkit.view import LabView
from statlearn_app.labs.kernels.typed.formula import formula_of
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.fields import NumberField


class KernelField(NumberField):
    """Its value is its text, once that can be read."""

    stage_keys = ()

    def __init__(self, view: LabView[Any], name: str) -> None:
        super().__init__(Range(view.model.settings[name].caption, 0, 0))

    def _parsed(self, text: str) -> Any:
        formula_of(text)
        return text

    def _written(self, value: Any) -> str:
        return str(value)
