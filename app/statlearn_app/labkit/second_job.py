"""Keeps a page's second job in step with the result and the canvas's window."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from statlearn_app.contract.page import SecondJob
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.runtime.jobs import JobRunner


def work_ahead(job: SecondJob[Any, Any], then: AnyShowing) -> AnyShowing:
    """Do the whole job for a state that the lab is about to have, and put its output there."""
    then.unsaved.pop(job.output, None)
    if then.result is not None:
        for output in job.work(replace(then, unsaved=dict(then.unsaved))):
            then[job.output] = output
    return then


def _seen_alike(then: AnyShowing, now: AnyShowing) -> bool:
    return (then.state, then.frame.window) == (now.state, now.frame.window)


class SecondJobRunner:
    def __init__(self, jobs: JobRunner, redraw: Callable[[], None]) -> None:
        self._jobs, self._redraw = jobs, redraw
        self._running: tuple[SecondJob[Any, Any], AnyShowing, object] | None = None
        self._is_submitting = self._is_in_drag = False
        self._ahead: AnyShowing | None = None
        jobs.delivered.connect(self._accept)

    @property
    def busy(self) -> bool:
        return self._jobs.busy

    @contextmanager
    def in_a_drag(self, ahead: AnyShowing | None) -> Iterator[None]:
        """Within it, take the output of `work_ahead`, or else leave the job until a rest."""
        self._is_in_drag, self._ahead = True, ahead
        try:
            yield
        finally:
            self._is_in_drag, self._ahead = False, None

    def follow(self, job: SecondJob[Any, Any] | None, now: AnyShowing) -> None:
        """A new window alone leaves the last output in place, for the job to start from."""
        wanted = (job, now, job.inputs(now)) if job and now.result is not None else None
        may_wait = True
        if self._running:
            last_job, then, inputs = self._running
            if wanted and (last_job, inputs) == (job, wanted[2]) and then.result is now.result:
                if then.frame.window == now.frame.window:
                    return
                # A new window redraws only the picture, and a first output changes the words too.
                may_wait = last_job.output in now.unsaved
            else:
                now.unsaved.pop(last_job.output, None)
        self._running = wanted
        if job is None or wanted is None:
            self._jobs.cancel()
            return
        ahead = self._ahead
        if ahead and ahead.result is now.result and _seen_alike(ahead, now):
            self._jobs.cancel()
            now[job.output] = ahead[job.output]
            return
        self._is_submitting = True
        try:
            work = partial(job.work, replace(now, unsaved=dict(now.unsaved)))
            self._jobs.submit(work, may_wait, is_slow=self._is_in_drag)
        finally:
            self._is_submitting = False

    def _accept(self, output: object) -> None:
        if self._running:
            job, now, _ = self._running
            now[job.output] = output
            if not self._is_submitting:
                self._redraw()
