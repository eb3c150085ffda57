"""Imports, once the window is up and at rest, what would make a first use slow."""

from importlib import import_module

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from statlearn_app.labs.registry import LABS
from statlearn_app.shell.window.main_window import MainWindow

_TURN_MS = 300
_TEACHING = "scene_view", "stage", "authoring.scene_list", "presenter.tools"


class Warming(QTimer):
    """One module a turn, so that no pause is long."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, interval=_TURN_MS)
        self._window = window
        self._modules = [
            *(f"statlearn_app.labs.{lab}.{part}" for lab in LABS for part in ("model", "view")),
            *(f"statlearn_app.teaching.{part}" for part in _TEACHING),
        ]
        self.timeout.connect(self._import_one)
        self.start()

    def _import_one(self) -> None:
        in_use = QApplication.mouseButtons() != Qt.MouseButton.NoButton or self._window.busy
        if not (in_use or self._window.workspace.is_presenting):
            import_module(self._modules.pop(0))
        if not self._modules:
            self.stop()
