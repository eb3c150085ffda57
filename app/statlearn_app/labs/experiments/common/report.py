"""The usual result of an experiment, and how it is shown: the last trial, and a chart of all."""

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
    chart: ChartSpec | None
    findings: list[Finding]
    caption: Markup | None = None  # of the chart


@dataclass(frozen=True, eq=False)
class LastTrial:
    words: Markup
    picture: ui.Part | None = None


@dataclass(frozen=True, eq=False)
class Reported(Batch[E]):
    report: Report
    last: LastTrial


def analysis(
    experiment_of: Callable[[State], E],
    report: Callable[[State, E, Floats], Report],
    last_trial: Callable[[State, E, Any], LastTrial],
) -> Callable[[State, Reported[E] | None], Iterator[Reported[E]]]:
    """A page's `analyse`. `report` is given the trials' rows, and `last_trial` a whole trial."""

    def analyse(state: State, previous: Reported[E] | None) -> Iterator[Reported[E]]:
        experiment = experiment_of(state)
        for batch in batches(state, experiment, previous):
            rows = batch.rows
            last = last_trial(state, experiment, experiment.trial(state.seed, len(rows) - 1))
            yield Reported(experiment, state.seed, rows, report(state, experiment, rows), last)

    return analyse


def verdict(now: Showing[State, Reported[E]]) -> Verdict:
    return now.result.report.verdict if now.result else RUNNING


def last_pane(now: Showing[State, Reported[E]], lines: int = 2) -> ui.Part:
    if not (result := now.result):
        return panes.pane(None, None, lines)
    words = Markup(f"<b>Trial {len(result.rows):,}.</b> {result.last.words}")
    return panes.pane(words, result.last.picture, lines)


def chart_pane(report: Report | None) -> ui.Part:
    caption, chart = (report.caption, report.chart) if report else (None, None)
    return panes.pane(caption, panes.chart(chart))


def led_by_trial(now: Showing[State, Reported[E]], findings: int) -> ui.Part:
    """A scene's words leave less room, and may speak of the chart, which there gets half."""
    report = now.result.report if now.result else None
    table = panes.table(report.findings if report else [], findings)
    lines, share = (3, 50) if now.on_stage else (2, 60)
    return panes.arranged(now, last_pane(now, lines), chart_pane(report), table, share)


def led_by_chart(now: Showing[State, Reported[E]], findings: int) -> ui.Part:
    report = now.result.report if now.result else None
    table = panes.table(report.findings if report else [], findings)
    return panes.arranged(now, chart_pane(report), last_pane(now, lines=4), table, share=64)
