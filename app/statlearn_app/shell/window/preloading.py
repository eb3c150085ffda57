"""Imports what the user is likely to open next, once the first page is on view.

A lab's modules take longer to import than its page takes to draw, and scipy's take longer still.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from statlearn_app import labs
from statlearn_app.runtime.workers import Worker

_QUIET_MS = 300  # after the launch, and whenever the window has had other work
_OTHERS = (
    "numpy.ma",  # which numpy.unique loads
    "numpy.random",
    "mathra",
    "contourpy",
    "statlearn_app.teaching.stage",
    "statlearn_app.teaching.presenter.tools",
)
_TOO_LARGE_FOR_A_TURN = "scipy.special"


def _modules() -> Iterator[str]:
    """A lab's list of its pages comes last, since it would import them all in one turn."""
    lists = []
    for module in walk_packages(labs.__path__, f"{labs.__name__}."):
        if module.name.endswith(".lab"):
            lists.append(module.name)
        else:
            yield module.name
    yield from (*lists, *_OTHERS)


class Preloading(QObject):
    """Imports one module in each turn of the event loop, unless the window has other work.

    Ours are imported on the window's thread, since two threads that import the same package can
    find it half made.
    """

    def __init__(self, parent: QObject, is_window_busy: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._waiting, self._is_window_busy = _modules(), is_window_busy
        self._worker = Worker("preloading")
        self._last: Future[ModuleType] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._import_one)

    @property
    def busy(self) -> bool:
        return self._timer.isActive() or bool(self._last and not self._last.done())

    def start(self) -> None:
        self._timer.start(_QUIET_MS)

    def close(self) -> None:
        self._timer.stop()
        self._worker.close()

    def _import_one(self) -> None:
        if self._is_window_busy() or QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self.start()
        elif name := next(self._waiting, ""):
            import_module(name)
            self._timer.start(0)
        else:
            self._last = self._worker.submit(import_module, _TOO_LARGE_FOR_A_TURN)
