"""How the learner fared over all the trials, on the user's concept and distribution."""

from collections.abc import Callable

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command
from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.shapes import Region
from statlearn_app.labs.experiments.common import panes
from statlearn_app.labs.experiments.common.cells import NONE, Finding, chance_bound, mean, rate
from statlearn_app.labs.experiments.common.failures import (
    failure_verdict,
    histogram,
    histogram_caption,
)
from statlearn_app.labs.experiments.common.panes import KeyedPicture
from statlearn_app.labs.experiments.common.trials import RUNNING
from statlearn_app.labs.experiments.play.common.dragging import Drag
from statlearn_app.labs.experiments.play.common.layout import board_pane
from statlearn_app.labs.experiments.play.common.teaching import Now, Result, theory_of
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import short, told_apart
from statlearn_core.arrays import Floats
from statlearn_core.experiments.painted import PaintedGame


def _outcome(state: State, game: PaintedGame, errors: Floats) -> Verdict:
    least, asked = game.task.least_error, theory_of(state).asked
    failed = float((errors > state.epsilon).mean())
    if least:
        reason = (
            "That is above ε, so no number of examples can be enough."
            if least > state.epsilon
            else "That is within ε, but nothing promises that this learner comes so near."
        )
        error = told_apart(least, state.epsilon)[0]
        return Verdict(
            Markup(f"No rectangle fits this concept: the best errs by {tint(error, 'best')}."),
            Markup(f"{reason} Only the + that the learner misses still obey the bound."),
            "warning",
        )
    if game.core is None:
        mass = short(game.task.mass, 3)
        detail = f"The concept's own chance, {mass}, is within ε, so the learner cannot fail."
    else:
        detail = f"The guarantee begins at <nobr>n = {asked:,},</nobr> for any rectangle and P."
        if state.n >= asked and failed > state.delta:
            detail += " These trials were unlucky."
    if state.figure != "rectangle":
        detail += " Under this P, a rectangle fits your concept."
    return failure_verdict(state, failed, Markup(detail))


def verdict(now: Now) -> Verdict:
    result = now.result
    return _outcome(now.state, result.experiment, result.rows[:, 0]) if result else RUNNING


def _chart(state: State, result: Result) -> ChartSpec:
    chart = histogram(state, result.rows[:, 0])
    if least := result.experiment.task.least_error:
        chart.picture.append(Region(shapes.vertical(least), colour="best", dash="dashed"))
    return chart


def _findings(state: State, result: Result) -> list[Finding]:
    if not result.experiment.task.least_error:
        return [result.failure, Finding("mean error", mean(result.rows[:, 0]))]
    missed, bound = result.rows[:, 1] > state.epsilon, chance_bound(theory_of(state).failure_bound)
    return [result.failure, Finding("chance of missed + > ε", rate(missed), NONE, bound)]


def picture(
    now: Now, board: Callable[[State], KeyedPicture], on_drag: Callable[[State, Drag], Command]
) -> ui.Part:
    state, result = now.state, now.result
    caption = histogram_caption(result.rows) if result else None
    chart = panes.pane(caption, panes.chart(_chart(state, result) if result else None), lines=3)
    table = panes.table(_findings(state, result) if result else [], room=2)
    return panes.arranged(now, board_pane(now, board, on_drag), chart, table, share=56)
