"""Keeps a page's second job in step with the result and the canvas's window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from statlearn_app.contract.page import SecondJob
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.runtime.jobs import JobRunner


class SecondJobRunner:
    def __init__(self, jobs: JobRunner, redraw: Callable[[], None]) -> None:
        self._jobs, self._redraw = jobs, redraw
        self._running: tuple[SecondJob[Any, Any], AnyShowing, object] | None = None
        self._is_submitting = False
        jobs.delivered.connect(self._accept)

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
        self._is_submitting = True
        try:
            self._jobs.submit(partial(job.work, replace(now, unsaved=dict(now.unsaved))), may_wait)
        finally:
            self._is_submitting = False

    def _accept(self, output: object) -> None:
        if self._running:
            job, now, _ = self._running
            now[job.output] = output
            if not self._is_submitting:
                self._redraw()
