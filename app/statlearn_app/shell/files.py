"""Reads data files without blocking the window."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.values.points import XY, Caption, PointSet
from statlearn_core import InputError


@dataclass(frozen=True)
class Opened:
    points: PointSet
    notes: tuple[str, ...]


def _read(path: Path, pairs: bool) -> Iterator[Opened]:
    from statlearn_core.tables import read_pairs, read_points

    try:
        if pairs:
            curve = read_pairs(path)
            yield Opened(
                PointSet.of(curve.xy, None, Caption(path.name, axes=curve.names or XY)), curve.notes
            )
            return
        data = read_points(path)
    except InputError as error:
        raise InputError(f"{path.name or path} cannot be opened. {error}") from None
    axes = data.feature_names or Caption().axes
    caption = Caption(path.name, axes=axes, classes=data.class_names)
    yield Opened(PointSet.of(data.points, data.labels, caption), data.notes)


class FileOpener(QObject):
    opened = Signal(object)
    refused = Signal(str)

    def __init__(self, parent: QObject, wants_pairs: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._wants_pairs = wants_pairs
        self.jobs = JobRunner(self)
        self.jobs.delivered.connect(self.opened)
        self.jobs.failed.connect(self._on_failed)

    def open(self, path: Path) -> None:
        pairs = self._wants_pairs()
        self.jobs.submit(lambda: _read(path, pairs))

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            sys.excepthook(type(error), error, error.__traceback__)
        self.refused.emit(str(error))
