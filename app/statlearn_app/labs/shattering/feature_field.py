"""The field in which features are typed."""

from typing import Any

from statlearn_app.labs.shattering.model import CONTROLS, check_features
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.fields import NumberField

MEANING = Markup("+ where w·φ(x) > 0. List 1 to have a bias.")


class FeatureField(NumberField):
    """Its value is its text, once that can be read."""

    def __init__(self) -> None:
        super().__init__(Range(CONTROLS["phi"], 0, 0))

    def _parsed(self, text: str) -> Any:
        check_features(text)
        return text

    def _written(self, value: Any) -> str:
        return str(value)
