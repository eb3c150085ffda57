"""Tells a worker when the window is in a long turn, such as drawing a frame."""

import time

from PySide6.QtCore import QObject, QTimer

_BEAT_MS = 5
# In seconds. A window that is away for longer is waiting for something, perhaps for the worker.
_LATE, _ABSENT = 0.012, 0.15


class Pulse(QObject):
    """It beats in the window's event loop, between `start` and `stop`.

    The two threads share one interpreter, and each of Qt's calls has to get that back from the
    worker. So a frame takes many times as long unless the worker rests while the pulse is late.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._last_beat: float | None = None
        self._timer = QTimer(self, interval=_BEAT_MS)
        self._timer.timeout.connect(self._beat)

    @property
    def is_late(self) -> bool:
        """Any thread may ask."""
        last = self._last_beat
        return last is not None and _LATE < time.perf_counter() - last < _ABSENT

    def start(self) -> None:
        self._beat()
        self._timer.start()

    def stop(self) -> None:
        self._last_beat = None
        self._timer.stop()

    def _beat(self) -> None:
        self._last_beat = time.perf_counter()
