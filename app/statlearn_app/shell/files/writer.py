"""Writes a file on a thread, so that the window goes on meanwhile."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from statlearn_app.runtime.pulse import Pulse
from statlearn_app.runtime.workers import Worker
from statlearn_core.progress import watching

T = TypeVar("T")


class Writer(QObject):
    """Does one piece of work at a time. Unlike a job, that is never cancelled or dropped."""

    _ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker, self._pulse = Worker("writer"), Pulse(self)
        self._running: tuple[Future[Any], Callable[[Future[Any]], None]] | None = None
        self._ended.connect(self._report_if_ended, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        """It is busy until the outcome has been reported."""
        return self._running is not None

    def start(self, work: Callable[[], T], report: Callable[[Future[T]], None]) -> None:
        """`report` is called once, on the window's thread, and may start more work."""
        assert not self.busy
        self._pulse.start()
        outcome = self._worker.submit(self._run, work)
        self._running = outcome, report
        outcome.add_done_callback(lambda _: self._ended.emit())

    def finish(self) -> None:
        """Wait until all work has ended and has been reported."""
        while self._running:
            self._pulse.stop()
            self._running[0].exception()
            self._report_if_ended()

    def close(self) -> None:
        """Call `wait_for_closed` before deleting it."""
        self.finish()
        self._worker.close()

    def _run(self, work: Callable[[], T]) -> T:
        with watching(self._give_way):
            return work()

    def _give_way(self, _fraction: float | None) -> None:
        while self._pulse.is_late:
            time.sleep(0.002)

    def _report_if_ended(self) -> None:
        if self._running and self._running[0].done():
            (outcome, report), self._running = self._running, None
            self._pulse.stop()
            report(outcome)
