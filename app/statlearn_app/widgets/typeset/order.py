"""The formulas that one widget has asked the typesetter for."""

from collections.abc import Iterable
from concurrent.futures import Future

from PySide6.QtCore import QObject, Signal
from PySide6.QtSvg import QSvgRenderer

from statlearn_app.runtime import typesetter
from statlearn_core import InputError

Source = tuple[str, bool]  # LaTeX, and whether it stands in a line of text


class Order(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject, own: bool = False) -> None:
        super().__init__(parent)
        self._own = own
        self._coming: dict[Source, Future[bytes]] = {}
        self.ready: dict[Source, QSvgRenderer] = {}
        self.problems: dict[str, str] = {}  # formulas that cannot be typeset, and why
        typesetter.post.delivered.connect(self._collect)

    @property
    def busy(self) -> bool:
        return bool(self._coming)

    def place(self, sources: Iterable[Source]) -> None:
        wanted = dict.fromkeys(sources)
        for source in self._coming.keys() - wanted:
            self._coming[source].cancel()
        self.ready, self.problems = {}, {}
        self._coming = {source: typesetter.request(*source, self._own) for source in wanted}
        self._collect()

    def _collect(self) -> None:
        for source, future in list(self._coming.items()):
            if future.cancelled():  # by another widget that had asked for the same
                self._coming[source] = typesetter.request(*source, self._own)
            elif future.done():
                del self._coming[source]
                try:
                    self.ready[source] = QSvgRenderer(future.result())
                except InputError as error:
                    if self._own:
                        raise
                    self.problems[source[0]] = str(error)
                self.arrived.emit()
