"""Picks an example set, and the seed of a random one."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.drawing.points import Caption, Example
from statlearn_app.widgets.controls.fields import Choice
from statlearn_app.widgets.controls.seed import SeedField
from statlearn_app.widgets.layout import row


class ExamplePicker(QWidget):
    picked = Signal(object, object)  # a PointSet, and a token for one burst of typing

    def __init__(self, examples: Sequence[Example]) -> None:
        super().__init__()
        self._examples = {example.title: example for example in examples}
        self.choice = Choice("Example", {title: title for title in self._examples})
        self.seed = SeedField()
        self.field = self.seed.field
        row((self.choice, 1), self.seed, within=self)
        self.choice.chosen.connect(self._on_example)
        self.seed.chosen.connect(self._on_seed)

    def present(self, now: AnyShowing) -> None:
        caption: Caption = now.state.points.caption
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
