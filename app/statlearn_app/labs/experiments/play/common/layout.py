"""What makes a page one of the played game's: its section, its tabs and its board."""

from collections.abc import Callable
from typing import Any

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, Export
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Ties, setting
from statlearn_app.labs.experiments.common import panes
from statlearn_app.labs.experiments.common.panes import KeyedPicture
from statlearn_app.labs.experiments.common.sides import side
from statlearn_app.labs.experiments.common.trials import TRIALS
from statlearn_app.labs.experiments.play.common.dragging import Drag
from statlearn_app.labs.experiments.play.common.game import generator_as_csv
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup

SECTION = "PAC game, played by you"
EXPORTS = [
    Export(
        "The generator as CSV",
        "generator.csv",
        lambda now: generator_as_csv(now.state),
        is_ready=lambda _now: True,
        rank=1,
    )
]


def where(page: str) -> dict[str, str]:
    return {"experiment": "play", "page": page}


def ties(*in_use: str) -> Ties[State, Any]:
    """Any page's words may name any of the game's settings, but only these have a value."""
    settings = (
        setting(State, name, None if name in in_use else lambda _state: False)
        for name in ("delta", "epsilon", "n", "clues")
    )
    return Ties((TRIALS, *settings))


def tabbed_side(settings: ui.Form, about: Markup) -> ui.Part:
    return side(settings, about)


def around_board(
    now: Showing[State, Any],
    board: Callable[[State], KeyedPicture],
    on_drag: Callable[[State, Drag], Command],
    beside: ui.Part | None = None,
    shares: tuple[int, int] = (2, 3),
    below: ui.Part | None = None,
) -> ui.Part:
    key, picture = panes.unless_concealed(now, board)
    panel = ui.Panel(f"{__package__}.panel.Board", (picture, on_drag))
    return panes.arranged(now, (panel, 1), key=key, beside=beside, shares=shares, below=below)
