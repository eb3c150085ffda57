"""LaTeX to SVG on a thread of its own: one long formula takes several frames."""

import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache, partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtSvg import QSvgRenderer

from statlearn_app.drawing.formulas import SIZE as SIZE
from statlearn_app.drawing.formulas import typeset
from statlearn_app.runtime import theme
from statlearn_app.runtime.workers import Worker

_REMEMBERED = 600
_REST = 0.03  # seconds, for the window to draw the frame that asked for the formula


class _Post(QObject):
    finished = Signal(object)  # a formula's future, from any thread
    delivered = Signal()  # on the window's thread, so that it is not idle before it has collected

    def __init__(self) -> None:
        super().__init__()
        self.awaited: set[Future[bytes]] = set()
        self.finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, future: Future[bytes]) -> None:
        self.awaited.discard(future)
        self.delivered.emit()


post = _Post()
_worker: Worker | None = None
_recent: OrderedDict[tuple[object, ...], Future[bytes]] = OrderedDict()


def request(latex: str, inline: bool = False, own: bool = False) -> Future[bytes]:
    """The formula in the present theme, or an InputError. `\\color{token}{…}` is a theme colour.

    Limiting the effort slows the work, so it is left out for the app's `own` formulas.
    """
    global _worker
    colours = {str(name): value for name, value in theme.current().colours.items()}
    key = (*colours.values(), latex, inline)
    if key not in _recent or _recent[key].cancelled():
        _worker = _worker or Worker("typesetter")
        work = partial(lambda: typeset(latex, inline).svg(colours))
        _recent[key] = _worker.submit(_after, time.monotonic() + _REST, work)
        post.awaited.add(_recent[key])
        _recent[key].add_done_callback(post.finished.emit)
        if len(_recent) > _REMEMBERED:
            _recent.popitem(last=False)
    _recent.move_to_end(key)
    return _recent[key]


def drawn(latex: str, inline: bool = False) -> QSvgRenderer:
    """The formula in the present theme, or an InputError."""
    return _renderer(latex, inline, tuple(theme.current().colours.items()))


@lru_cache(2000)
def _renderer(latex: str, inline: bool, colours: tuple[tuple[str, str], ...]) -> QSvgRenderer:
    return QSvgRenderer(typeset(latex, inline).svg(dict(colours)))


def busy() -> bool:
    return bool(post.awaited)


def failures() -> list[BaseException]:
    """Among the recent formulas."""
    finished = [future for future in _recent.values() if future.done() and not future.cancelled()]
    return [error for future in finished if (error := future.exception())]


def close() -> None:
    global _worker
    if _worker:
        for key in [key for key, future in _recent.items() if not future.done()]:
            del _recent[key]  # first, or one that is cut short would be remembered as a failure
        _worker.close()
        _worker = None


def _after(start: float, work: Callable[[], bytes]) -> bytes:
    time.sleep(max(0, start - time.monotonic()))
    return work()
