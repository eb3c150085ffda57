"""One beat of a run: a check, its update, or the start or the end."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from statlearn_app.contract.run_timeline import RunTimeline
from statlearn_app.contract.timeline import resolved
from statlearn_app.drawing.hyperplanes import Hyperplane
from statlearn_core.arrays import Bools, Ints
from statlearn_core.exact.point_margins import Margins
from statlearn_core.learners.perceptron_history import Check
from statlearn_core.perceptron import Run


@dataclass(frozen=True, eq=False)
class RunMoment:
    """`check` is None at the run's start and at its end."""

    run: Run
    check: Check | None
    beat: Literal["start", "correct", "mistake", "update", "end"]
    updates: int  # that have been made
    before: Hyperplane  # the check
    after: Hyperplane  # its update, if it has one
    wrong: Bools  # the mistakes under `shown`
    typed_counts: Ints | None = None  # of mistakes, in the place of the run's
    typed_tolerance: Fraction | None = None  # of a hyperplane that is not the run's

    @property
    def tolerance(self) -> Fraction:
        """A score within this of 0 is 0."""
        typed = self.typed_tolerance
        return self.run.history.tolerance if typed is None else typed

    @property
    def counts(self) -> Ints:
        """How often each point has caused an update."""
        typed = self.typed_counts
        return self.run.history.counts(self.updates) if typed is None else typed

    @property
    def shown(self) -> Hyperplane:
        return self.before if self.beat == "mistake" else self.after


def timeline_of(run: Run) -> RunTimeline:
    history = run.history
    return RunTimeline(history.update_checks, history.checks, history.visiting.checks_per_pass)


def moment_at(run: Run, position: int | None, mended: bool) -> RunMoment:
    history, timeline = run.history, timeline_of(run)
    at = resolved(position, timeline)
    check = history.check(at - 1) if 0 < at < timeline.end else None
    updates = timeline.updates_at(at)
    after = history.hyperplane(updates)
    if not (check and check.mistake):
        beat: Literal["start", "correct", "end"] = "correct" if check else "end" if at else "start"
        return RunMoment(run, check, beat, updates, after, after, history.wrong(updates))
    made, before = updates - (not mended), history.hyperplane(updates - 1)
    return RunMoment(
        run, check, "update" if mended else "mistake", made, before, after, history.wrong(made)
    )


def margins(step: RunMoment, hyperplane: Hyperplane) -> Margins:
    examples = step.run.history.examples
    return Margins(examples.points, examples.labels, *hyperplane, step.tolerance)
