"""What the pages of the games with rectangles have alike: an export, their ties and the board."""

from collections.abc import Callable
from typing import Any

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, Export
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Ties, setting
from statlearn_app.labs.experiments.common import panes
from statlearn_app.labs.experiments.common.panes import KeyedPicture
from statlearn_app.labs.experiments.common.trials import TRIALS
from statlearn_app.labs.experiments.play.common.dragging import Drag
from statlearn_app.labs.experiments.play.common.game import generator_as_csv
from statlearn_app.labs.experiments.state import State

EXPORTS = [
    Export(
        "The distribution as CSV",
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


def board_pane(
    now: Showing[State, Any],
    board: Callable[[State], KeyedPicture],
    on_drag: Callable[[State, Drag], Command],
    lines: int = 3,
) -> ui.Part:
    key, picture = panes.unless_concealed(now, board)
    return panes.pane(key, ui.Panel(f"{__package__}.panel.Board", (picture, on_drag)), lines)
