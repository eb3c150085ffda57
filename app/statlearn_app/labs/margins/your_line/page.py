"""What the pages that show the user's line have in common."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.margins.common import layout
from statlearn_app.labs.margins.state import State
from statlearn_app.labs.margins.your_line import narration
from statlearn_app.labs.margins.your_line.analysis import Result

Now = Showing[State, Result]


def side(state: State, panel: ui.Part) -> ui.Part:
    w1, w2, b = ((ui.Field(name), 1) for name in ("w1", "w2", "b"))
    numbers = ui.line(w1, w2, ui.Caption(" b"), b, caption="w")
    equation = ui.line(ui.Label(narration.scaled_equation(state)), caption="Your line")
    return layout.side(panel, numbers, "scale", equation)


def without_rivals(_now: Now) -> Command:
    """The other lines stay behind on the page that has their switches."""
    return Browse({"show_best": False, "show_hulls": False, "show_perceptron": False})
