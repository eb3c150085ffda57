"""A button whose menu shows and hides the parts of a picture."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton


class LayerMenu(QPushButton):
    """Its value is the tuple of the layers that are hidden."""

    chosen = Signal(object, object)

    def __init__(self, layers: Mapping[str, str]) -> None:
        super().__init__("Show")
        self.setProperty("menu", True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        menu = QMenu(self)
        self.layers = {layer: menu.addAction(title) for layer, title in layers.items()}
        for action in self.layers.values():
            action.setCheckable(True)
            action.triggered.connect(self._on_triggered)
        self.setMenu(menu)

    def show_value(self, hidden: tuple[str, ...]) -> None:
        for layer, action in self.layers.items():
            action.setChecked(layer not in hidden)

    def _on_triggered(self) -> None:
        hidden = tuple(layer for layer, action in self.layers.items() if not action.isChecked())
        self.chosen.emit(hidden, None)
