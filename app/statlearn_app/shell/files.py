"""Reads data files without blocking the window."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.values.points import Caption, PointSet
from statlearn_core import InputError


@dataclass(frozen=True)
class Opened:
    points: PointSet
    notes: tuple[str, ...]


def _read(path: Path) -> Iterator[Opened]:
    from statlearn_core.tables import read_points

    try:
        data = read_points(path)
    except InputError as error:
        raise InputError(f"{path.name or path} cannot be opened. {error}") from None
    axes = data.feature_names or Caption().axes
    caption = Caption(path.name, axes=axes, classes=data.class_names)
    yield Opened(PointSet.of(data.points, data.labels, caption), data.notes)


class FileOpener(QObject):
    opened = Signal(object)
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = JobRunner(self)
        self.jobs.delivered.connect(self.opened)
        self.jobs.failed.connect(self._on_failed)

    def open(self, path: Path) -> None:
        self.jobs.submit(lambda: _read(path))

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            sys.excepthook(type(error), error, error.__traceback__)
        self.refused.emit(str(error))
