"""Many perceptron runs against the mistake bound."""

from decimal import ROUND_CEILING

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.ties import Found, Ties, setting
from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Markers, Picture, Region, Rings, Text
from statlearn_app.labs.experiments.common import panes, report
from statlearn_app.labs.experiments.common.cells import Finding, mean, rate
from statlearn_app.labs.experiments.common.lines import two_lines
from statlearn_app.labs.experiments.common.report import LastTrial, Report, Reported
from statlearn_app.labs.experiments.common.sides import side
from statlearn_app.labs.experiments.common.trials import TRIALS, mean_over_trials, with_trials
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, percent, short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.perceptron_batch import PerceptronBatch, Trial
from statlearn_core.theory.areas import SQUARE

Result = Reported[PerceptronBatch]

_MOST_DOTS = 2000
_ABOUT = Markup(
    "Each trial draws a line and points in [−1, 1]², then trains with the unit rule, on a "
    "random mistake each step. This is the exercise in Learning From Data."
)


def _report(_state: State, _batch: PerceptronBatch, rows: Floats) -> Report:
    updates, errors, bounded = rows[:, 0], rows[:, 2], rows[~np.isnan(rows[:, 1])]
    dots = logs(bounded[-_MOST_DOTS:, 1::-1])
    right, top = dots[:, 0].max(initial=2) + 0.3, dots[:, 1].max(initial=1) + 0.7
    picture: Picture = [
        Region([(-1, 1, 0)], colour="bad", width=1.5, fill=0.1),
        Text((0, top), "over the bound", (6, -6), colour="bad"),
        Rings(dots, 2.5, colour="weight", width=0, fill=0.5),
    ]
    chart = ChartSpec(
        Axis("mistake bound", 0, right, "log"), Axis("updates", -0.15, top, "log"), picture
    )
    findings = [Finding("mean updates", mean(updates)), Finding("mean true error", mean(errors))]
    detail = (
        f"The median run took {short(np.quantile(updates, 0.5, method='inverted_cdf'))}, "
        f"and the longest {short(updates.max())}."
    )
    if len(bounded):
        findings.append(
            Finding("runs over their bound", rate(bounded[:, 0] > bounded[:, 1]), "0", "0")
        )
        used = percent((bounded[:, 0] / bounded[:, 1]).max(), 2, ROUND_CEILING)
        detail += f" No run used more than {used} of its bound."
    if len(bounded) < len(rows):
        detail += f" {len(rows) - len(bounded):,} had one label only, and so no bound."
    average, error = short(updates.mean(), 3), short(errors.mean(), 2)
    noun = "update" if average == "1" else "updates"
    headline = Markup(f"On average {average} {noun}, and a true error of {error}.")
    return Report(Verdict(headline, Markup(detail), "accent"), chart, findings)


def _last_trial(_batch: PerceptronBatch, last: Trial) -> LastTrial:
    words = Markup(
        f"Target (dashed), {tint('learned', 'weight')} in {counted(int(last.row[0]), 'update')}."
    )
    picture = [*two_lines(last.target, last.learned), Markers(last.xy, last.labels, 5)]
    return LastTrial(words, panes.sketch(picture, SQUARE))


_UPDATES = Found[State, Result](
    "updates",
    "The mean number of updates",
    lambda state, result: mean_over_trials(state, result.rows[:, 0]),
)


PAGE = with_trials(
    Page[State, Result](
        title="Perceptron batches",
        where={"experiment": "perceptron"},
        analyse=report.analysis(
            lambda state: PerceptronBatch(state.batch_size), _report, _last_trial
        ),
        verdict=report.verdict,
        picture=report.picture,
        side=lambda _now: side(ui.form("batch_size"), _ABOUT),
        ties=Ties((_UPDATES, TRIALS, setting(State, "batch_size"))),
        code=["perceptron"],
    )
)
