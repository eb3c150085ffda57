"""Keeps a drag from waiting for results, and from showing one that belongs to other points.

The result for the mouse's place is worked out first, and only then are the points moved there.
Meanwhile the lab stays as it is, and a pale copy of the points follows the mouse.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.labkit.second_job import SecondJobRunner, work_ahead
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.runtime.lab import Analysis, Lab

_LONGEST_LAG = 0.1  # seconds, beyond which the points go on without the slow parts of the result
_WELL_IN_TIME = _LONGEST_LAG / 2  # so that a part does not come and go from frame to frame


@dataclass(frozen=True)
class Step:
    """What a move of the mouse asks for."""

    state: Callable[[], Any]  # to which it leads, or None if it no longer applies
    take: Callable[[], None]


@dataclass(eq=False)
class _Attempt:
    step: Step
    analysis: Analysis[Any]
    begun: float = field(default_factory=time.perf_counter)
    parts_in_time: int = 0
    were_all_in_time: bool = False
    with_second_job: AnyShowing | None = None  # which holds that job's output
    is_ready: bool = False


class LookAhead(QObject):
    """It works on one step at a time, and of those that come meanwhile it keeps the last."""

    lags = Signal(bool)  # whether the points are behind the mouse

    def __init__(
        self, lab: Lab[Any, Any], second_job: SecondJobRunner, now: Callable[[], AnyShowing]
    ) -> None:
        super().__init__(lab)
        self._lab, self._second_job, self._now = lab, second_job, now
        self.jobs = JobRunner(self, takes_turns_with=lab.jobs)
        self._attempt: _Attempt | None = None
        self._next: Step | None = None
        self._most_parts: int | None = None  # of the result, that come before the points move
        self._awaits_second_job = True
        self._deadline = QTimer(self, singleShot=True, interval=round(1000 * _LONGEST_LAG))
        self._deadline.timeout.connect(self._settle_for_less)
        self._after_the_frame = QTimer(self, singleShot=True, interval=1)
        self._after_the_frame.timeout.connect(self._go_on)
        self.jobs.delivered.connect(self._arrive)
        self.jobs.failed.connect(self.catch_up)  # the lab then meets the error, and reports it

    @property
    def is_behind(self) -> bool:
        return bool(self._attempt or self._next)

    def follow(self, step: Step) -> None:
        was_behind, self._next = self.is_behind, step
        if not was_behind:
            if not (self._lab.jobs.busy or self._second_job.busy):  # the mouse has rested
                self._most_parts, self._awaits_second_job = None, True
            self._go_on()
        self.lags.emit(self.is_behind)

    def catch_up(self) -> None:
        """Take the last step now, as any other edit, since the drag is over."""
        step = self._next or (self._attempt.step if self._attempt else None)
        self._next = None
        self.jobs.cancel()
        if step:
            self._take(step, None)

    def _go_on(self) -> None:
        if self._attempt or not self._next:
            return
        step, self._next, lab = self._next, None, self._lab
        if (state := step.state()) is None or not lab.would_analyse(state):
            self._take(step, None)
            return
        attempt = self._attempt = _Attempt(step, lab.analysis_of(state))
        if self._most_parts == 0 or lab.model.page_of(state).is_slow(state):
            self._take(step, attempt)
            return
        now = self._now()
        then = replace(now, state=state, unsaved=dict(now.unsaved))
        second = then if self._awaits_second_job else None
        lab.jobs.abandon()
        self._deadline.start()
        self.jobs.submit(partial(self._work, attempt, self._most_parts, second), wait=False)

    def _work(
        self, attempt: _Attempt, most_parts: int | None, then: AnyShowing | None
    ) -> Iterator[_Attempt]:
        """This runs on the worker."""
        analysis = attempt.analysis
        for parts in count(1):
            analysis.advance()
            if time.perf_counter() - attempt.begun < _WELL_IN_TIME:
                attempt.parts_in_time = parts - analysis.is_finished
            if analysis.is_finished or parts == most_parts:
                break
        attempt.were_all_in_time = time.perf_counter() - attempt.begun < _WELL_IN_TIME
        if then and (job := self._lab.model.page_of(then.state).second_job):
            attempt.with_second_job = work_ahead(job, replace(then, result=analysis.result))
        attempt.is_ready = True
        yield attempt

    def _arrive(self, attempt: _Attempt) -> None:
        if attempt is self._attempt:
            self._take(attempt.step, attempt)

    def _settle_for_less(self) -> None:
        """Try again with only the parts that came well in time."""
        attempt = self._attempt
        if attempt is None or attempt.is_ready:  # it is the window that was late
            return
        self.jobs.cancel()
        if attempt.were_all_in_time and self._awaits_second_job:
            self._awaits_second_job = False
        else:
            fewer = attempt.parts_in_time
            self._most_parts = fewer - 1 if fewer == self._most_parts else fewer
        self._attempt, self._next = None, self._next or attempt.step
        self._go_on()

    def _take(self, step: Step, attempt: _Attempt | None) -> None:
        self._deadline.stop()
        self._attempt = None
        if attempt:
            with (
                self._lab.continuing(attempt.analysis),
                self._second_job.in_a_drag(attempt.with_second_job),
            ):
                step.take()
        else:
            step.take()
        if self._lab.jobs.is_abandoned:  # since the step changed nothing after all
            self._lab.analyse()
        if self._next:
            self._after_the_frame.start()
        self.lags.emit(self.is_behind)
