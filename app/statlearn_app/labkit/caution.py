"""The line under the picture which says that the rounding of a typed number decides the answer."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from statlearn_app.contract.lab import LabModel
from statlearn_app.drawing.rounded import rounded_in
from statlearn_app.labkit import close_calls
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.text.markup import Markup
from statlearn_app.widgets.typeset.labels import RichLabel

_REST_MS = 120  # so that a drag or a run is not slowed


def _found(model: LabModel[Any], state: Any) -> Iterator[Markup]:
    yield close_calls.caution(model, state)


class Caution(RichLabel):
    """It stays as it is until the next state has been checked, so that the picture holds still."""

    def __init__(self, model: LabModel[Any], jobs: JobRunner) -> None:
        super().__init__(colour="warning")
        self._model, self.jobs = model, jobs
        self._state: Any = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._check)
        jobs.delivered.connect(self._tell)
        self.setContentsMargins(12, 4, 12, 4)
        self.hide()

    @property
    def is_waiting(self) -> bool:
        return self._rest.isActive() or self.jobs.busy

    def follow(self, state: Any, withholds: bool) -> None:
        """A tie is part of the answer, so nothing is said where that is withheld."""
        state = None if withholds or not rounded_in(state) else state
        if state == self._state:
            return
        self._state = state
        self.jobs.cancel()
        if state is None:
            self._rest.stop()
            self._tell(Markup(""))
        else:
            self._rest.start()

    def _check(self) -> None:
        self.jobs.submit(partial(_found, self._model, self._state), wait=False)

    def _tell(self, markup: Markup) -> None:
        self.show_markup(markup)
        self.setVisible(bool(markup))
