"""The neuron is given the point that is being tested, or between tests the selected one."""

from dataclasses import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.pages import run_canvas
from statlearn_app.labs.perceptron.common.sides import UNDER_TABS
from statlearn_app.labs.perceptron.step.common import step_page
from statlearn_app.labs.perceptron.step.neuron.diagram import firing, sentence


def _picture(now: Now) -> Canvas:
    return replace(run_canvas(now), select=lambda _selection: None)  # which draws the page again


def _side(now: Now) -> ui.Part:
    state, step = now.state, present_moment(now)
    selected = next((at for at in now.selection[:1] if at < len(state.points)), 0)
    fired = firing(state, step, step.check.point if step.check else selected) if step else None
    return ui.column(
        (ui.Panel(f"{__package__}.panel.Neuron", (fired,)), 1),
        ui.Label(sentence(state, fired) if fired else None, lines=3),
        margins=UNDER_TABS,
    )


PAGE = replace(step_page("As a neuron", "neuron", _side), picture=_picture)
