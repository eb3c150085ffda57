"""The page has one button that goes on to the next beat, and one that adds the neuron."""

from dataclasses import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Seek
from statlearn_app.contract.page import Canvas
from statlearn_app.labkit import margin_table
from statlearn_app.labs.perceptron.algorithm import neuron
from statlearn_app.labs.perceptron.algorithm.board import board, margin_rows
from statlearn_app.labs.perceptron.common import narration, sides
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.pages import run_canvas, run_page
from statlearn_app.labs.perceptron.common.playback import next_mark
from statlearn_app.labs.perceptron.common.pseudocode import pseudocode
from statlearn_app.labs.perceptron.common.scoring import FROM_W
from statlearn_app.text.markup import Markup, Verdict

_NEXT = {"start": "Start", "mistake": "Correct it", "end": "Back to the start"}


def _present_beat(now: Now) -> str:
    """Until the run has arrived, this is a guess that keeps the panel still during a drag."""
    if step := present_moment(now):
        return step.beat
    return "start" if now.state.position == 0 else "update"


def _opening(now: Now) -> Verdict:
    """The stage has no such button."""
    return narration.opening(now.state, "" if now.on_stage else "Press <b>Start</b>.")


def _neuron(now: Now) -> ui.Part:
    """It is given the point that is being tested, or between tests the selected one."""
    state, step = now.state, present_moment(now)
    selected = next((at for at in now.selection[:1] if at < len(state.points)), 0)
    fired = step and neuron.firing(state, step, step.check.point if step.check else selected)
    return ui.column(
        (ui.Panel(f"{__package__}.panel.Neuron", (fired,)), 1),
        ui.Label(neuron.sentence(state, fired) if fired else None, lines=3),
    )


def _picture(now: Now) -> Canvas:
    canvas = run_canvas(now)
    if not now.state.shows_neuron:
        return canvas
    canvas = replace(canvas, select=lambda _selection: None)  # which draws the page again
    return canvas if now.on_stage else replace(canvas, beside=_neuron(now), share_beside=0.55)


def _buttons(now: Now) -> ui.Part:
    go_on = ui.Button(
        _NEXT.get(_present_beat(now), "Find the next mistake"),
        lambda: Seek(next_mark(now)),
        enabled=bool(len(now.state.points)),
        is_primary=True,
    )
    as_neuron = ui.Button(
        "Neuron",
        lambda: Browse({"step_view": "algorithm" if now.state.shows_neuron else "neuron"}),
        tip="Follow a point's numbers through the perceptron, drawn as a neuron",
        is_down=now.state.shows_neuron,
    )
    return ui.off_stage(ui.row((go_on, 1), as_neuron))


def _side(now: Now) -> ui.Part:
    state, step, beat = now.state, present_moment(now), _present_beat(now)
    if now.on_stage and state.shows_neuron:  # there it takes the place of the pseudocode
        return sides.side(now, (_neuron(now), 1), spells_out_rule=True)
    # The arithmetic is shown here where the headline does not show it.
    with_arithmetic = state.overview or "verdict" in now.presentation.hidden
    lines = 4 if with_arithmetic or beat == "end" else 2 if state.points.dimension > 4 else 1
    table: ui.Part = ui.Blank()
    if beat != "start" or not state.starts_at_zero or state.overview:
        table = ui.Table("Margins", margin_rows(state, step), tip=margin_table.EXPLANATION)
    return sides.side(
        now,
        _buttons(now),
        pseudocode(now, step),
        ui.Label(Markup("<br>".join(board(state, step, with_arithmetic))) if step else None, lines),
        (table, 1),
        spells_out_rule=True,
        without=["bias"],
    )


PAGE = replace(
    run_page("The algorithm", {"page": "step"}, _side),
    question=lambda state: Markup(f"How does the perceptron look for a separating {state.noun}?"),
    keywords=(
        "perceptron algorithm",
        "perceptron learning rule",
        "update rule",
        "neuron",
        "pocket algorithm",
        "PLA",
        "Rosenblatt",
        "online learning",
        "linear threshold unit",
        "linearly separable",
        "pseudocode",
        "bias rule",
        "perceptron through the origin",
    ),
    taught_in="The perceptron's update",
    verdict=lambda now: narration.verdict(now, _opening),
    picture=_picture,
    scoring=FROM_W,
)
