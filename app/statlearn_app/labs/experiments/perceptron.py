"""Many perceptron runs against the mistake bound."""

from decimal import ROUND_CEILING

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.ties import Found, Ties, setting
from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Markers, Picture, Region, Rings, Text
from statlearn_app.labs.experiments.common import panes, report
from statlearn_app.labs.experiments.common.cells import OBSERVED, Finding, mean, rate
from statlearn_app.labs.experiments.common.lines import two_lines
from statlearn_app.labs.experiments.common.report import LastTrial, Report, Reported
from statlearn_app.labs.experiments.common.sides import side
from statlearn_app.labs.experiments.common.trials import (
    TRIALS,
    mean_over_trials,
    trials_of,
    with_trials,
)
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.digits import Fixed
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, percent, short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.perceptron_batch import PerceptronBatch, Trial
from statlearn_core.theory.areas import SQUARE

Result = Reported[PerceptronBatch]

_MOST_DOTS = 2000
_ABOUT = Markup(
    "Each trial draws a target line and some points in the square [−1, 1]². The perceptron "
    "corrects a random mistake at each step, until none is left. Its bias is the weight of a "
    "constant 1.<br><br>This is the exercise in Learning From Data."
)
_CAPTION = Markup("Each dot is one run. The theorem says that none can lie in the red.")


def _headline(bounded: Floats) -> Markup:
    if not len(bounded):
        return Markup("No run had both labels, so none has a mistake bound.")
    used = percent((bounded[:, 0] / bounded[:, 1]).max(), Fixed(2), ROUND_CEILING)
    return Markup(f"No run used more than {used} of its mistake bound.")


def _report(_state: State, _batch: PerceptronBatch, rows: Floats) -> Report:
    updates, errors, bounded = rows[:, 0], rows[:, 2], rows[~np.isnan(rows[:, 1])]
    dots = logs(bounded[-_MOST_DOTS:, 1::-1])
    right, top = dots[:, 0].max(initial=2) + 0.3, dots[:, 1].max(initial=1) + 0.7
    picture: Picture = [
        Region([(-1, 1, 0)], colour="bad", width=1.5, fill=0.1),
        Text((0, top), "over the bound", (6, -6), bold=True, colour="bad"),
        Rings(dots, 3, colour="weight", width=0, fill=0.5),
    ]
    chart = ChartSpec(
        Axis("mistake bound", 0, right, "log"), Axis("updates", -0.15, top, "log"), picture
    )
    findings = [Finding("mean updates", mean(updates)), Finding("mean true error", mean(errors))]
    average, error = short(updates.mean(), OBSERVED), short(errors.mean(), Fixed(2))
    detail = (
        f"On average a run took {average} {'update' if average == '1' else 'updates'}, and its "
        f"true error was {error}. The median took "
        f"{short(np.quantile(updates, 0.5, method='inverted_cdf'))}, "
        f"and the longest {short(updates.max())}."
    )
    if len(bounded):
        findings.append(
            Finding("runs over their bound", rate(bounded[:, 0] > bounded[:, 1]), "0", "0")
        )
    if 0 < len(bounded) < len(rows):
        unbounded = counted(len(rows) - len(bounded), "run")
        detail += f" The chart leaves out {unbounded} in which all the points had one label."
    return Report(Verdict(_headline(bounded), Markup(detail), "accent"), chart, findings, _CAPTION)


def _last_trial(_state: State, _batch: PerceptronBatch, last: Trial) -> LastTrial:
    updates = counted(int(last.row[0]), "update")
    words = Markup(
        f"The target is dashed, and {tint('the learned line', 'weight')} took {updates}."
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
        title="Perceptron runs",
        question=Markup("How near does the perceptron come to its mistake bound?"),
        keywords=(
            "average number of updates",
            "PLA experiment",
            "perceptron batches",
            "how tight is the mistake bound",
            "Learning From Data exercise",
            "iterations to converge",
            "random target line",
        ),
        taught_in="The mistake bound",
        where={"experiment": "perceptron"},
        example=panes.opening(),
        inputs=trials_of("batch_size"),
        analyse=report.analysis(
            lambda state: PerceptronBatch(state.batch_size), _report, _last_trial
        ),
        verdict=report.verdict,
        picture=lambda now: report.led_by_chart(now, 3),
        side=lambda _now: side(ui.form("batch_size"), _ABOUT),
        ties=Ties((_UPDATES, TRIALS, setting(State, "batch_size"))),
        code=["perceptron"],
    )
)
