"""A field for a seed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from statlearn_app.contract.limits import SEED
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.actions import Action, tool_button
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.layout import row


class SeedField(QWidget):
    """A seed, and a die that moves on to the next."""

    chosen = Signal(object, object)

    def __init__(self, allowed: Range = SEED) -> None:
        super().__init__()
        self.value = 1
        self.field = NumberField(allowed, width=3)
        self.field.setToolTip("Seed")
        self.field.chosen.connect(self.chosen)
        self.roll = Action(self, "Next seed", self._roll, icon="dice")
        row(self.field, tool_button(self.roll, 18), gap=2, within=self)

    def show_value(self, value: int) -> None:
        self.value = value
        self.field.show_value(value)

    def _roll(self) -> None:
        self.chosen.emit((self.value + 1) % (int(self.field.allowed.most) + 1), None)
