"""Picks an example set, and the seed of a random one."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from statlearn_app.values.limits import SEED
from statlearn_app.values.numbers import Range
from statlearn_app.values.points import Caption, Example
from statlearn_app.widgets.actions import Action, tool_button
from statlearn_app.widgets.fields import Choice, NumberField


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
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self.field)
        layout.addWidget(tool_button(self.roll, 18))

    def show_value(self, value: int) -> None:
        self.value = value
        self.field.show_value(value)

    def _roll(self) -> None:
        self.chosen.emit((self.value + 1) % (int(self.field.allowed.most) + 1), None)


class ExamplePicker(QWidget):
    picked = Signal(object, object)  # a PointSet, and a token for one burst of typing

    def __init__(self, examples: Sequence[Example]) -> None:
        super().__init__()
        self.choice, self.seed = Choice("Example", {}), SeedField()
        self.offer(examples)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.choice, 1)
        layout.addWidget(self.seed)
        self.choice.chosen.connect(self._on_example)
        self.seed.chosen.connect(self._on_seed)

    def offer(self, examples: Sequence[Example]) -> None:
        self._examples = {example.title: example for example in examples}
        self.choice.offer({title: title for title in self._examples})

    def show_caption(self, caption: Caption) -> None:
        known = caption.source in self._examples
        self.choice.setPlaceholderText(caption.source or "Your own points")
        self.choice.show_value(caption.source)
        self.seed.setVisible(known and caption.seed is not None)
        if caption.seed is not None:
            self.seed.show_value(caption.seed)

    def _on_example(self, title: str) -> None:
        self.picked.emit(self._examples[title].points(self.seed.value), None)

    def _on_seed(self, seed: int, gesture: object) -> None:
        self.picked.emit(self._examples[self.choice.value].points(seed), gesture)
