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

# Work is counted in seconds of processor time, so that a busy machine does not blank the picture.
_MOST_WORK = 0.1  # beyond which the points go on without the slow parts of the result
_WELL_IN_TIME = _MOST_WORK / 2  # so that a part does not come and go from frame to frame
_MOST_WORK_ON_TRIAL, _BETWEEN_TRIALS = 0.02, 0.25  # of whether the whole has become quick again
_MOST_DELAY = 4  # times the work that is allowed, in elapsed time
_CHECK_MS = 10


@dataclass(frozen=True)
class Step:
    """What a move of the mouse asks for."""

    state: Callable[[], Any]  # to which it leads, or None if it no longer applies
    take: Callable[[], None]


@dataclass(frozen=True)
class _Awaited:
    """How much of a result is worked out before the points move."""

    parts: int | None = None  # or else all
    second_job: bool = True


@dataclass(eq=False)
class _Attempt:
    step: Step
    analysis: Analysis[Any]
    awaited: _Awaited
    is_trial: bool
    begun: float = field(default_factory=time.perf_counter)
    parts_in_time: int = 0
    were_all_in_time: bool = False
    with_second_job: AnyShowing | None = None  # which holds that job's output
    is_ready: bool = False

    def is_overdue(self, worked: float) -> bool:
        allowed = _MOST_WORK_ON_TRIAL if self.is_trial else _MOST_WORK
        is_late = worked > allowed or time.perf_counter() - self.begun > _MOST_DELAY * allowed
        return is_late and not self.is_ready

    @property
    def less(self) -> _Awaited:
        """What to await in future, if this was too much."""
        if self.were_all_in_time and self.awaited.second_job:
            return replace(self.awaited, second_job=False)
        parts = self.parts_in_time
        return replace(self.awaited, parts=parts - 1 if parts == self.awaited.parts else parts)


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
        self._awaited, self._next_trial = _Awaited(), 0.0
        self._checks = QTimer(self, interval=_CHECK_MS)
        self._checks.timeout.connect(self._check)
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
                self._awaited = _Awaited()
            self._go_on(is_frame_due=True)
        self.lags.emit(self.is_behind)

    def catch_up(self) -> None:
        """Take the last step now, as any other edit, since the drag is over."""
        step = self._next or (self._attempt.step if self._attempt else None)
        self._next = None
        self.jobs.cancel()
        if step:
            self._take(step, None)

    def _go_on(self, is_frame_due: bool = False) -> None:
        if self._attempt or not self._next:
            return
        step, self._next, lab = self._next, None, self._lab
        if (state := step.state()) is None or not lab.would_analyse(state):
            self._take(step, None)
            return
        is_trial = self._awaited != _Awaited() and time.perf_counter() > self._next_trial
        awaited = _Awaited() if is_trial else self._awaited
        attempt = _Attempt(step, lab.analysis_of(state), awaited, is_trial)
        if awaited.parts == 0 or lab.model.page_of(state).is_slow(state):
            self._take(step, attempt)
            return
        if is_frame_due:  # which the work would slow down, as the two share one interpreter
            self._next = step
            self._after_the_frame.start()
            return
        self._attempt, now = attempt, self._now()
        then = replace(now, state=state, unsaved=dict(now.unsaved))
        lab.jobs.abandon()
        self._checks.start()
        self.jobs.submit(partial(self._work, attempt, then), wait=False)

    def _work(self, attempt: _Attempt, then: AnyShowing) -> Iterator[_Attempt]:
        """This runs on the worker."""
        analysis, in_time_until = attempt.analysis, time.thread_time() + _WELL_IN_TIME
        for parts in count(1):
            analysis.advance()
            if time.thread_time() < in_time_until:
                attempt.parts_in_time = parts - analysis.is_finished
            if analysis.is_finished or parts == attempt.awaited.parts:
                break
            if self._lab.model.page_of(then.state).suffices(then.state, analysis.result):
                break
        attempt.were_all_in_time = time.thread_time() < in_time_until
        job = self._lab.model.page_of(then.state).second_job
        if job and attempt.awaited.second_job:
            attempt.with_second_job = work_ahead(job, replace(then, result=analysis.result))
        attempt.is_ready = True
        yield attempt

    def _arrive(self, attempt: _Attempt) -> None:
        if attempt is self._attempt:
            self._awaited = attempt.awaited
            self._take(attempt.step, attempt)

    def _check(self) -> None:
        if self._attempt and self._attempt.is_overdue(self.jobs.worked):
            self._settle_for_less(self._attempt)

    def _settle_for_less(self, attempt: _Attempt) -> None:
        self.jobs.cancel()
        self._awaited = self._awaited if attempt.is_trial else attempt.less
        self._next_trial = time.perf_counter() + _BETWEEN_TRIALS
        self._attempt, self._next = None, self._next or attempt.step
        self._go_on()

    def _take(self, step: Step, attempt: _Attempt | None) -> None:
        self._checks.stop()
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
