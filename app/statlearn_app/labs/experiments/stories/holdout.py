"""Test error, and intervals for it."""

import numpy as np
from msgspec.structs import replace

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Markers, Picture, Rings, Segments
from statlearn_app.drawing.ticks import whole_stops
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.stories import sources
from statlearn_app.labs.experiments.stories.base import Finding, Layout, Report, Setting, Story
from statlearn_app.labs.experiments.stories.cells import NONE, mean, rate, share
from statlearn_app.labs.experiments.stories.lines import two_lines
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_app.text.numbers import percent, short, told_apart
from statlearn_core.arrays import Bools, Floats
from statlearn_core.experiments.holdout import TRIES, Holdout, Sources, Test
from statlearn_core.theory.areas import SQUARE

_RUNGS, _MOST_DRAWN = 25, 400
_SOURCES = {
    "test": "The classifier is fixed, so its true error is too. Only the test set varies.",
    "training": (
        "The classifier varies and the test set is reused, so the trials are not independent."
    ),
    "both": "Both the classifier and the test set vary.",
    "run": "Both sets are fixed, so only the learner's own random choices vary.",
    "all": "Both sets vary, and so do any random choices of the learner.",
}
_NO_CHOICES = "Both sets are fixed and this learner makes no random choices, so nothing varies."
_REDRAW = {
    "test": "the test set",
    "training": "the training set",
    "run": "the learner's own choices",
    "both": "both sets",
    "all": "all three",
    "each": "each in turn, to compare",
}
_LEARNERS = {
    "means": "draws its line halfway between the classes' means",
    "search": f"tries {TRIES} random lines, and keeps one with the fewest training errors",
}


def _ladder(rows: Floats, covered: list[Bools], level: str) -> ChartSpec:
    numbers, shown = np.arange(1, len(rows) + 1)[-_RUNGS:], rows[-_RUNGS:]
    picture: Picture = []
    for low, shift, width, name, hits in zip(
        (2, 4), (-0.16, 0.2), (3.5, 1.3), (f"exact {level}", "normal"), covered, strict=True
    ):
        starts, ends = (
            np.column_stack([numbers + shift, shown[:, column]]) for column in (low, low + 1)
        )
        hit = hits[-_RUNGS:]
        colour: Colour = "best" if low == 2 else "muted"
        missed = "missed" if low == 4 else ""
        picture += [
            Segments(starts[hit], ends[hit], colour=colour, width=width, legend=name),
            Segments(starts[~hit], ends[~hit], colour="bad", width=width, legend=missed),
        ]
    picture.append(Rings(np.column_stack([numbers, shown[:, 0]]), 2, fill=1, legend="true"))
    top = shown[:, [0, 3, 5]].max()
    bottom = shown[:, [0, 2, 4]].min()
    up = Axis("error", bottom - 0.04 * (top - bottom), top + 0.25 * (top - bottom))
    return ChartSpec(
        Axis("trial", numbers[0] - 1, numbers[0] + _RUNGS, "whole"), up, picture, "top"
    )


def _experiment(state: State) -> Holdout | Sources:
    sizes = state.training_size, state.test_size, state.noise, state.confidence
    if state.redraw == "each":
        return Sources(Holdout(*sizes, "all", state.learner))
    return Holdout(*sizes, state.redraw, state.learner)


def _redrawing(state: State, redraw: str) -> State:
    """To see a learner's own choices vary, it takes one that makes some."""
    learner = "search" if redraw in ("run", "all", "each") else state.learner
    return replace(state, redraw=redraw, learner=learner)


def _report(state: State, test: Holdout | Sources, rows: Floats, last: Test) -> Report:
    picture = [
        *two_lines(last.teacher, last.learned),
        Markers(last.testing[0][:_MOST_DRAWN], last.testing[1][:_MOST_DRAWN], 5, hollow=True),
        Markers(last.training[0][:_MOST_DRAWN], last.training[1][:_MOST_DRAWN], 4.5),
    ]
    words = Markup(f"Teacher (dashed), {tint('learned', 'weight')}. Test points are hollow.")
    if isinstance(test, Sources):
        verdict, chart, findings = sources.compared(state, test, rows)
    else:
        verdict, chart, findings = _coverage(state, test, rows)
    return Report(verdict, words, chart, findings, picture, SQUARE)


def _coverage(
    state: State, test: Holdout, rows: Floats
) -> tuple[Verdict, ChartSpec, list[Finding]]:
    true = rows[:, 0]
    covered = [(rows[:, low] <= true) & (true <= rows[:, low + 1]) for low in (2, 4)]
    fixed, level = state.redraw == "test", percent(state.confidence, 15)
    exact = [short(value) for value in test.exact_coverage(true[0])] if fixed else [NONE] * 2
    reused = state.redraw in ("training", "run")
    least_coverage = NONE if reused else f"≥ {short(state.confidence, 15)}"
    findings = [
        Finding("exact interval covers", rate(covered[0]), exact[0], least_coverage),
        Finding("normal interval covers", rate(covered[1]), exact[1]),
        Finding("mean test error", mean(rows[:, 1]), short(true[0]) if fixed else NONE),
    ]
    spreads = [short(round(float(values.std()), 12), 2) for values in (true, rows[:, 1])]
    constant = (state.redraw, state.learner) == ("run", "means")
    headline = Markup(
        f"The exact {level} interval covered in {share(covered[0].mean())} of trials, "
        f"the normal in {share(covered[1].mean())}."
    )
    if state.redraw == "run" and np.ptp(true):
        least, most = told_apart(true.min(), true.max(), 2)
        headline = Markup(f"Same data, true errors from {least} to {most}.")
    verdict = Verdict(
        headline,
        Markup(
            f"{_NO_CHOICES if constant else _SOURCES[state.redraw]} "
            f"Standard deviations: {spreads[0]} of the true error, {spreads[1]} of the test error."
        ),
        "accent",
    )
    return verdict, _ladder(rows, covered, level), findings


def _layout(state: State) -> Layout:
    """One trial has no spread to chart, so its picture takes the room."""
    if state.redraw != "each":
        return Layout()
    return Layout(beside="chart" if state.trials > 1 else "nothing", findings=4)


STORY = Story(
    "Test error",
    lambda state: Markup(
        "A generator draws points uniformly, and a teacher labels them by a line, now and then "
        f"wrongly. The learner {_LEARNERS[state.learner]}."
    ),
    [
        Setting("redraw", "Redraw", options=_REDRAW, edit=_redrawing),
        Setting(
            "learner", "Learner", options={"means": "between the means", "search": "random search"}
        ),
        Setting("training_size", "Training set", whole_stops(0, 3)),
        Setting("test_size", "Test set", whole_stops(0, 3)),
        Setting("noise", "Label noise", [step / 20 for step in range(10)]),
        Setting(
            "confidence",
            "Confidence",
            (0.5, 0.8, 0.9, 0.95, 0.99, 0.999),
            applies=lambda state: state.redraw != "each",
        ),
    ],
    _experiment,
    _report,
    _layout,
)
