"""The usual result of an experiment, and how it is shown: the last trial beside all of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from statlearn_app.contract import parts as ui
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.labs.experiments.common import panes
from statlearn_app.labs.experiments.common.batch import Batch, E, batches
from statlearn_app.labs.experiments.common.cells import Finding
from statlearn_app.labs.experiments.common.trials import RUNNING
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, Verdict
from statlearn_core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Report:
    """What all the trials show."""

    verdict: Verdict
    chart: ChartSpec
    findings: list[Finding]


@dataclass(frozen=True, eq=False)
class LastTrial:
    words: Markup
    sketch: ui.Part | None = None


@dataclass(frozen=True, eq=False)
class Reported(Batch[E]):
    report: Report
    last: LastTrial


def analysis(
    experiment_of: Callable[[State], E],
    report: Callable[[State, E, Floats], Report],
    last_trial: Callable[[E, Any], LastTrial],
) -> Callable[[State, Reported[E] | None], Iterator[Reported[E]]]:
    """A page's `analyse`. `report` is given the trials' rows, and `last_trial` a whole trial."""

    def analyse(state: State, previous: Reported[E] | None) -> Iterator[Reported[E]]:
        experiment = experiment_of(state)
        for batch in batches(state, experiment, previous):
            rows = batch.rows
            last = last_trial(experiment, experiment.trial(state.seed, len(rows) - 1))
            yield Reported(experiment, state.seed, rows, report(state, experiment, rows), last)

    return analyse


def verdict(now: Showing[State, Reported[E]]) -> Verdict:
    return now.result.report.verdict if now.result else RUNNING


def picture(now: Showing[State, Reported[E]], has_chart: bool = True, findings: int = 3) -> ui.Part:
    result = now.result
    last = result.last if result else LastTrial(Markup(""))
    return panes.arranged(
        now,
        ui.Label(Markup(f"Trial {len(result.rows):,}") if result else None, bold=True),
        ui.Paragraph(last.words),
        (last.sketch or ui.Blank(), 1),
        beside=panes.chart(result.report.chart if result else None) if has_chart else None,
        below=panes.table(result.report.findings if result else [], findings),
    )
