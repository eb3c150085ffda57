"""The game on a painted generator, which every page plays with some concept."""

import re
from functools import lru_cache

import numpy as np

from statlearn_app.labs.experiments.state import State
from statlearn_app.text.numbers import typed
from statlearn_core import InputError
from statlearn_core.experiments.painted import (
    CELLS,
    EDGES,
    PaintedGame,
    Round,
    Task,
    as_grid,
    boxes_between,
)

task_of = lru_cache(4)(Task)  # a task keeps what it has worked out


@lru_cache(1)
def _round(game: PaintedGame, seed: int, number: int) -> Round:
    return game.trial(seed, number)


def last_round(state: State, game: PaintedGame) -> Round:
    """The round that the board shows. A frame's verdict and picture both ask for it."""
    return _round(game, state.seed, state.trials - 1)


def check(state: State) -> None:
    """Raises InputError unless the boxes and the generator, which came from a file, are sound."""
    for name, box in (("box", state.box), ("guess", state.guess)):
        if box and not all(0 <= low < high <= 1 for low, high in (box[::2], box[1::2])):
            raise InputError(f"{name} must be left, bottom, right, top, within the unit square")
    rows = state.generator
    if len(rows) != CELLS or not all(re.fullmatch(f"[0-9]{{{CELLS}}}", row) for row in rows):
        raise InputError(f"generator must be {CELLS} rows of {CELLS} digits")
    if not as_grid(rows).any():
        raise InputError("generator must give some cell a weight above 0")


def generator_as_csv(state: State) -> bytes:
    weights = as_grid(state.generator).ravel()
    cells = boxes_between(EDGES, EDGES).reshape(-1, 4)
    table = np.column_stack([cells, weights, weights / weights.sum()])
    lines = (",".join(map(typed, row)) for row in table.tolist())
    return "\n".join(["left,bottom,right,top,weight,chance", *lines, ""]).encode()
