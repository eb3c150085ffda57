"""The menu of recent files."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QMenu, QWidget

from statlearn_app.runtime.resources import resource

_MOST = 8


class RecentFiles(QMenu):
    chosen = Signal(object)

    def __init__(self, parent: QWidget, settings: QSettings | None) -> None:
        super().__init__("Open &recent", parent)
        self._settings = settings
        stored = settings.value("recent", "") if settings else ""
        self.paths = [Path(line) for line in str(stored).split("\n") if line][:_MOST]
        self.aboutToShow.connect(self._fill)
        self.setEnabled(bool(self.paths))

    @property
    def folder(self) -> str:
        return str(self.paths[0].parent) if self.paths else ""

    def add(self, path: Path) -> None:
        path = path.absolute()
        if path.is_relative_to(resource()):  # Open should not start inside the app
            return
        self.paths = [path, *(other for other in self.paths if other != path)][:_MOST]
        self.setEnabled(True)
        if self._settings:
            self._settings.setValue("recent", "\n".join(map(str, self.paths)))

    def _fill(self) -> None:
        self.clear()
        for path in self.paths:
            action = self.addAction(f"{path.name}  ({path.parent.name})".replace("&", "&&"))
            action.triggered.connect(partial(self._choose, path))

    def _choose(self, path: Path, _checked: bool = False) -> None:
        self.chosen.emit(path)
