"""What every page has: the points on the canvas, their examples, and the tabs."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command
from statlearn_app.contract.ties import Given
from statlearn_app.labs.margins.state import State

UNDER_TABS = (0, 6, 0, 0)
SIZE = Given[State]("n", "The number of points", lambda state: len(state.points))


def side(own: ui.Part, *settings: ui.Line | str) -> ui.Part:
    """The `settings` stand above the tabs."""
    return ui.column(ui.form(*ui.points_lines(), *settings), (own, 1), gap=2)


def choose_selected(selection: tuple[int, ...]) -> Command:
    """A point that is selected alone becomes the chosen one."""
    return Browse({"chosen": selection[0]}) if len(selection) == 1 else ()
