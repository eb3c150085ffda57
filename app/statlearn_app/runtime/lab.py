"""Keeps a lab's result in step with its state."""

from functools import partial
from typing import Generic

from PySide6.QtCore import QObject, Signal

from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import R, S
from statlearn_app.runtime.document import Document
from statlearn_app.runtime.jobs import JobRunner


class Lab(QObject, Generic[S, R]):
    """`result` always belongs to the present state. It is None until the first part arrives."""

    updated = Signal()

    def __init__(self, model: LabModel[S], parent: QObject) -> None:
        super().__init__(parent)
        self.model = model
        self.document = Document(model.initial(), self)
        self.jobs = JobRunner(self)
        self.result: R | None = None
        self.error: Exception | None = None
        self.stopped = False
        self.kept: list[tuple[object, R]] = []  # inputs with their results, worked out ahead
        self._previous: R | None = None
        self._inputs: object = None
        self._analysis: object = None
        self._submitting = False
        self.document.changed.connect(self._follow_state)
        self.jobs.delivered.connect(self._accept)
        self.jobs.failed.connect(self._fail)

    def analyse(self) -> None:
        state = self.document.state
        self._inputs = self.model.inputs(state)
        page = self.model.page_of(state)
        analysis = page.builds_on or page.analyse
        if analysis != self._analysis:  # another page's result is of no use to it
            self._analysis, self._previous = analysis, None
        self.result, self.error, self.stopped = None, None, False
        for inputs, result in self.kept:
            if inputs == self._inputs:
                self.result = self._previous = result
                self.jobs.cancel()
                self.updated.emit()
                return
        self._submitting = True
        try:
            self.jobs.submit(partial(self.model.analyse, state, self._previous))
        finally:
            self._submitting = False
        self.updated.emit()

    def stop(self) -> None:
        if self.jobs.busy:
            self.stopped = True
            self.jobs.cancel()
            self.updated.emit()

    def _follow_state(self) -> None:
        if self.model.inputs(self.document.state) != self._inputs:
            self.analyse()
        else:
            self.updated.emit()

    def _accept(self, result: R) -> None:
        self.result = self._previous = result
        if not self._submitting:
            self.updated.emit()

    def _fail(self, error: Exception) -> None:
        self.error = error
        self.updated.emit()
