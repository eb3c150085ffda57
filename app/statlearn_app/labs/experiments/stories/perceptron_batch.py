"""Many perceptron runs against the mistake bound."""

from decimal import ROUND_CEILING

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Markers, Picture, Region, Rings, Text
from statlearn_app.drawing.ticks import whole_stops
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.stories.base import Finding, Report, Setting, Story
from statlearn_app.labs.experiments.stories.cells import mean, rate
from statlearn_app.labs.experiments.stories.lines import two_lines
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, percent, short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.perceptron_batch import PerceptronBatch, Trial
from statlearn_core.theory.areas import SQUARE

_MOST_DOTS = 2000


def _report(state: State, batch: PerceptronBatch, rows: Floats, last: Trial) -> Report:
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
    verdict = Verdict(headline, Markup(detail), "accent")
    words = Markup(
        f"Target (dashed), {tint('learned', 'weight')} in {counted(int(last.row[0]), 'update')}."
    )
    drawn = [*two_lines(last.target, last.learned), Markers(last.xy, last.labels, 5)]
    return Report(verdict, words, chart, findings, drawn, SQUARE)


STORY = Story(
    "Perceptron batches",
    Markup(
        "Each trial draws a line and points in [−1, 1]², then trains with the unit rule, on a "
        "random mistake each step. This is the exercise in Learning From Data."
    ),
    [Setting("batch_size", "Points", whole_stops(0, 2)[1:])],
    lambda state: PerceptronBatch(state.batch_size),
    _report,
)
