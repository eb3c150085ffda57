"""The field in which features are typed."""

from typing import Any

from statlearn_app.labkit.view import LabView
from statlearn_app.labs.shattering.state import State, check_features
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.fields import NumberField


class FeatureField(NumberField):
    """Its value is its text, once that can be read."""

    def __init__(self, view: LabView[State], name: str) -> None:
        super().__init__(Range(view.model.settings[name].caption, 0, 0))

    def _parsed(self, text: str) -> Any:
        check_features(text)
        return text

    def _written(self, value: Any) -> str:
        return str(value)
