"""What a window knows about the user's files: where dialogs start, and what it has read."""

import os
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QWidget


class Places(QObject):
    """A child of the main window, so that any widget in it can find it with `of`."""

    def __init__(self, window: QWidget | None = None, settings: QSettings | None = None) -> None:
        super().__init__(window)
        self.lesson: Path | None = None  # the open one's file
        self.imported: set[Path] = set()  # the data files and slides that were read into it
        self.settings = settings
        self._saved_to: Path | None = None

    @classmethod
    def of(cls, widget: QWidget) -> "Places":
        while parent := widget.parentWidget():
            widget = parent
        return widget.findChild(cls, options=Qt.FindChildOption.FindDirectChildrenOnly) or cls()

    @property
    def inputs(self) -> list[Path]:
        return [*filter(None, [self.lesson]), *self.imported]

    @property
    def folder(self) -> Path:
        """Where a dialog starts. Left to itself, it would start in the working folder."""
        last_time = self.settings and str(self.settings.value("saved_to", ""))
        known = self._saved_to, self.lesson and self.lesson.parent, last_time
        # Path.is_dir would raise on a drive that is out of reach.
        existing = (Path(one) for one in known if one and os.path.isdir(one))  # noqa: PTH112
        return next(existing, None) or documents()

    def note_saved(self, path: Path) -> None:
        self._saved_to = path.absolute().parent
        if self.settings:
            self.settings.setValue("saved_to", str(self._saved_to))


def documents() -> Path:
    """The user's Documents folder, or the home folder where there is none."""
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(folder) if os.path.isdir(folder) else Path.home()  # noqa: PTH112
