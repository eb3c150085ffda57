"""What every page has: the points on the canvas, and the side panel that chooses them."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command
from statlearn_app.contract.ties import Given
from statlearn_app.labs.margins.state import State

SIZE = Given[State]("n", "The number of points", lambda state: len(state.points))


def side(own: ui.Part, *settings: ui.Line | str | None) -> ui.Part:
    """The page's `own` part stands below its `settings`."""
    return ui.column(ui.form(*ui.points_lines(), *settings), (own, 1), gap=10)


def choose_selected(selection: tuple[int, ...]) -> Command:
    """A point that is selected alone becomes the chosen one."""
    return Browse({"chosen": selection[0]}) if len(selection) == 1 else ()
