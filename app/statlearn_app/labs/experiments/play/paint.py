"""The user paints the generator, and tries to fool the learner."""

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, Edit, Notify
from statlearn_app.contract.page import Page
from statlearn_app.labs.experiments.common.panes import KeyedPicture
from statlearn_app.labs.experiments.common.trials import with_trials
from statlearn_app.labs.experiments.play.common import layout, outcome
from statlearn_app.labs.experiments.play.common.board import on_board
from statlearn_app.labs.experiments.play.common.dragging import Drag
from statlearn_app.labs.experiments.play.common.teaching import (
    Now,
    Result,
    analyse,
    figure_unless_usual,
    game_of,
    learned_picture,
    shown_round,
)
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Markup
from statlearn_core.experiments.painted import CELLS, as_grid, as_rows

_ABOUT = Markup(
    "A cell's chance is its share of all the weight, and an unshaded cell has none.<br><br>"
    "Try to fool the learner. What it seldom sees in training, it is seldom asked about."
)


def _board(state: State) -> KeyedPicture:
    key, picture = learned_picture(state)
    return KeyedPicture(
        Markup(f"{key}<br>Drag to paint. Shift+drag empties cells."),
        on_board(game_of(state), shown_round(state), picture, is_ruled=True),
    )


def _paint(state: State, drag: Drag) -> Command:
    # A quick mouse leaps over cells, so follow the line between its positions.
    path, along = drag.path, np.linspace(0, 1, 4 * CELLS)[:, None, None]
    places = np.vstack([path, *(path[:-1] + along * np.diff(path, axis=0))])
    cells = np.floor(places * CELLS).astype(int)
    across, up = cells[((cells >= 0) & (cells < CELLS)).all(axis=1)].T
    grid = as_grid(drag.start.generator)
    grid[across, up] = 0 if drag.has_shift else drag.start.brush
    if not grid.any():
        refusal = "The examples must come from somewhere, so one cell keeps its weight."
        return Notify(refusal, is_problem=True)
    return Edit(replace(state, generator=as_rows(grid)), "Paint")


def _side(now: Now) -> ui.Part:
    figure = figure_unless_usual(now.state)
    return layout.tabbed_side(
        ui.form(figure, "generator", "brush", "n", "epsilon", "delta"), _ABOUT
    )


PAGE = with_trials(
    Page[State, Result](
        title="Paint",
        where=layout.where("paint"),
        analyse=analyse,
        verdict=outcome.verdict,
        picture=lambda now: outcome.picture(now, _board, _paint),
        side=_side,
        exports=layout.EXPORTS,
        ties=layout.ties("n", "epsilon", "delta"),
    )
)
