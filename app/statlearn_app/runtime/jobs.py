"""Cancellable background work whose quick answers arrive as if computed on the spot."""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Qt, Signal

from statlearn_app.runtime.pulse import Pulse
from statlearn_app.runtime.workers import Worker
from statlearn_core.progress import Interrupted, watching

Work = Callable[[], Iterable[object]]

# How long the window waits for a job, in seconds, so that points and result share a frame.
_PATIENCE = 0.012
_PATIENCE_AFTER_SLOW_JOB = 0.008
_SLOW = 0.04  # up to here, waiting for a job like the last is quicker than drawing twice
# A job that misses the frame then rests while it is drawn, as the two would share one interpreter.
_REST = 0.03
_TURN = 0.003
_MOUSE_RESTS = 0.1  # seconds without a move, after which slow work is worth beginning


@dataclass(eq=False)
class _Job:
    work: Work
    awaited: bool  # the window is waiting, and needs no signal
    pulse: Pulse
    cancelled: bool = False
    fraction: float | None = None
    latest: object = None
    delivered: object = None
    error: Exception | None = None
    seconds: float = 0
    worked: float = 0  # seconds of processor time, when it last reported
    work_begun: float = 0
    resting_until: float = 0
    last_pause: float = field(default_factory=time.perf_counter)
    done: threading.Event = field(default_factory=threading.Event)

    def watch(self, fraction: float | None) -> None:
        self.worked = time.thread_time() - self.work_begun
        # Quick numpy calls drop and retake the interpreter lock too fast for the window to get it.
        if not self.awaited and time.perf_counter() - self.last_pause > _TURN:
            time.sleep(1e-4)
            self.last_pause = time.perf_counter()
        while not self.cancelled and (
            time.perf_counter() < self.resting_until or self.pulse.is_late
        ):
            time.sleep(0.002)
            self.seconds -= 0.002
        if self.cancelled:
            raise Interrupted
        if fraction is not None:
            self.fraction = fraction


class JobRunner(QObject):
    """Runs one job at a time. A new one cancels the last, whose results are then dropped."""

    delivered = Signal(object)
    failed = Signal(object)
    busy_changed = Signal()
    _advanced = Signal()

    def __init__(self, parent: QObject, takes_turns_with: "JobRunner | None" = None) -> None:
        super().__init__(parent)
        self._worker: Worker = takes_turns_with._worker if takes_turns_with else Worker("job")
        self._job: _Job | None = None
        self._pulse = Pulse(self)
        self._patience, self._closed = _PATIENCE, False
        self._advanced.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def is_abandoned(self) -> bool:
        return self._job is not None and self._job.cancelled

    @property
    def worked(self) -> float:
        """The seconds of processor time that the job had taken when it last reported."""
        return self._job.worked if self._job else 0

    @property
    def fraction(self) -> float | None:
        return self._job.fraction if self._job else None

    def submit(self, work: Work, wait: bool = True, is_slow: bool = False) -> None:
        """Deliver the values that `work` yields, or only the latest if several are waiting.

        Work that `is_slow` is known to miss the frame, so it starts only once the mouse rests.
        """
        if self._closed:
            return
        if self._job:
            self._job.cancelled = True
        wait = wait and not is_slow
        self._pulse.stop()
        job = self._job = _Job(work, wait, self._pulse)
        if is_slow:
            job.resting_until = time.perf_counter() + _MOUSE_RESTS
        self._worker.submit(self._run, job)
        if wait:
            if not job.done.wait(self._patience):
                self._patience = _PATIENCE_AFTER_SLOW_JOB
            job.awaited, job.resting_until = False, time.perf_counter() + _REST
            self._deliver()
        if self._job is job:
            self._pulse.start()
            self.busy_changed.emit()

    def abandon(self) -> None:
        """Stop working on the job, but stay busy, since another is about to take its place."""
        if self._job:
            self._job.cancelled = True

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled = True
            self._job = None
            self._pulse.stop()
            self.busy_changed.emit()

    def close(self) -> None:
        """Call `wait_for_closed` before deleting it."""
        self._closed = True
        self.cancel()
        self._worker.close()

    def _run(self, job: _Job) -> None:
        started, job.work_begun = time.perf_counter(), time.thread_time()
        try:
            with watching(job.watch):
                job.watch(None)
                for value in job.work():
                    job.latest, job.fraction = value, None
                    job.watch(None)
                    if not job.awaited:
                        self._advanced.emit()
        except Interrupted:
            return
        except Exception as error:
            job.error = error
        job.seconds += time.perf_counter() - started
        job.done.set()
        if not job.awaited:
            self._advanced.emit()

    def _deliver(self) -> None:
        job = self._job
        if job is None or job.cancelled:
            return
        finished, value = job.done.is_set(), job.latest  # in this order, or the last is missed
        if finished:
            self._pulse.stop()
            self._job, slow = None, job.seconds > _SLOW
            self._patience = _PATIENCE_AFTER_SLOW_JOB if slow else max(_PATIENCE, 1.5 * job.seconds)
        if value is not job.delivered:
            job.delivered, job.resting_until = value, time.perf_counter() + _REST
            self.delivered.emit(value)
        if finished:
            if job.error:
                self.failed.emit(job.error)
            self.busy_changed.emit()
