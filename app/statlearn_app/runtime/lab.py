"""Keeps a lab's result in step with its state."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic

from PySide6.QtCore import QObject, Signal

from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import R, S
from statlearn_app.drawing.rounded import dust_in
from statlearn_app.runtime import precision
from statlearn_app.runtime.document import Document
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.text import digits


def _parts_of(model: LabModel[S], state: S, previous: object) -> Iterator[Any]:
    """Nothing is worked out until the first part is asked for, which a worker does."""
    yield from model.analyse(state, previous)


@dataclass(eq=False)
class Analysis(Generic[R]):
    """The work on one state, which can be begun before the lab has that state."""

    inputs: object
    kind: object  # analyses of one kind can build on each other's results
    use: digits.Use  # since its results may hold words
    previous: R | None
    parts: Iterator[R]
    result: R | None = None
    is_finished: bool = False

    def advance(self) -> None:
        with digits.following(self.use):
            try:
                self.result = next(self.parts)
            except StopIteration:
                self.is_finished = True

    def further_results(self) -> Iterator[R | None]:
        self.advance()
        while not self.is_finished:
            yield self.result
            self.advance()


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
        self._kind: object = None
        self._begun: Analysis[R] | None = None
        self._submitting = False
        self._use = digits.Use(self.precision)  # of the analysis, whose results may hold words
        precision.chosen.changed.connect(self._follow_precision)
        self.document.changed.connect(self._follow_state)
        self.jobs.delivered.connect(self._accept)
        self.jobs.failed.connect(self._fail)

    @property
    def precision(self) -> digits.Precision:
        """That with which its results are written."""
        return self._precision_of(self.document.state)

    def would_analyse(self, state: S) -> bool:
        """Whether an edit that leads to this state would be made, and need a new result."""
        return self.model.inputs(state) != self._inputs and self.document.permits(state)

    def analysis_of(self, state: S) -> Analysis[R]:
        page, precision = self.model.page_of(state), self._precision_of(state)
        kind = page.builds_on or page.analyse
        has_stale_words = self._use.has_written and self._use.precision != precision
        builds_on_last = kind == self._kind and not has_stale_words
        previous = self._previous if builds_on_last else None
        use = digits.Use(precision, builds_on_last and self._use.has_written)
        parts = _parts_of(self.model, state, previous)
        return Analysis(self.model.inputs(state), kind, use, previous, parts)

    @contextmanager
    def continuing(self, begun: Analysis[R]) -> Iterator[None]:
        """An edit within it takes what this analysis has found, and does not wait for the rest."""
        self._begun = begun
        try:
            yield
        finally:
            self._begun = None

    def analyse(self) -> None:
        state, begun = self.document.state, self._begun
        if begun and (begun.inputs, begun.use.precision) == (
            self.model.inputs(state),
            self.precision,
        ):
            analysis, self._begun = begun, None
        else:
            analysis = self.analysis_of(state)
        self._inputs, self._kind, self._use = analysis.inputs, analysis.kind, analysis.use
        for inputs, result in self.kept:
            if inputs == self._inputs and self._use.precision == digits.Precision():
                analysis.result, analysis.is_finished = result, True
                self._use.has_written = True  # for all that is known of it
                break
        self.result, self.error, self.stopped = analysis.result, None, False
        self._previous = analysis.previous if self.result is None else self.result
        self._submitting = True
        try:
            if analysis.is_finished:
                self.jobs.cancel()
            else:
                is_slow = begun is not None or self.model.page_of(state).is_slow(state)
                self.jobs.submit(analysis.further_results, is_slow=is_slow)
        finally:
            self._submitting = False
        self.updated.emit()

    def stop(self) -> None:
        if self.jobs.busy:
            self.stopped = True
            self.jobs.cancel()
            self.updated.emit()

    def _precision_of(self, state: S) -> digits.Precision:
        decimals = precision.chosen.decimals
        most = self.model.known_digits(state) if decimals else digits.MOST
        return digits.Precision(decimals, most, dust_in(state))

    @property
    def _has_stale_words(self) -> bool:
        return self._use.has_written and self._use.precision != self.precision

    def _follow_precision(self) -> None:
        if self._kind is not None:  # or else nothing has been shown yet
            self._follow_state()

    def _follow_state(self) -> None:
        if self.model.inputs(self.document.state) != self._inputs or self._has_stale_words:
            self.analyse()
        else:
            self._use.precision = self.precision
            self.updated.emit()

    def _accept(self, result: R) -> None:
        self.result = self._previous = result
        if not self._submitting:
            self.updated.emit()

    def _fail(self, error: Exception) -> None:
        self.error = error
        self.updated.emit()
