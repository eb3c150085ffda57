"""Reads a built-in lesson in the background, before it goes on the stage."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.teaching import built_in

_Then = Callable[[], None]


def _read(name: str, then: _Then) -> Iterator[_Then]:
    built_in.scenes_of(name)
    import statlearn_app.teaching.stage  # noqa: F401  # or the window would wait for it

    yield then


class Fetcher(QObject):
    """Only the lesson that was last asked for is shown. The pointer says that it is coming."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.jobs = JobRunner(self)
        self.jobs.delivered.connect(self._go_on)
        self.jobs.failed.connect(self._on_failed)
        self.jobs.busy_changed.connect(self._show_pointer)

    def fetch(self, name: str, then: _Then) -> None:
        """Call `then` once the lesson has been read, which may be at once."""
        self.jobs.cancel()
        if built_in.is_read(name):
            then()
        else:
            self.jobs.submit(partial(_read, name, then), wait=False)

    def _go_on(self, then: _Then) -> None:
        then()

    def _on_failed(self, error: Exception) -> None:
        sys.excepthook(type(error), error, error.__traceback__)

    def _show_pointer(self) -> None:
        if self.jobs.busy:
            self._window.setCursor(Qt.CursorShape.BusyCursor)
        else:
            self._window.unsetCursor()
