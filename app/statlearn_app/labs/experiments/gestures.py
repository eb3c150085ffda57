"""What a drag in the unit square does to the game that is played."""

import numpy as np

from statlearn_app.labs.experiments.state import State
from statlearn_core import InputError
from statlearn_core.arrays import Floats
from statlearn_core.experiments.painted import CELLS, Box, as_grid, as_rows

_GRIP = 0.04  # a press this near to a corner takes hold of it


def dragged(state: State, path: Floats, erasing: bool) -> tuple[str, dict[str, object]]:
    """The edit's name and its fields, from the state at the press and the whole path since."""
    if state.page == "paint":
        return "Paint", {
            "generator": _painted(state.generator, path, 0 if erasing else state.brush)
        }
    if state.page == "guess":
        return "Guess", {"guess": _drawn(state.guess, path)}
    return "Draw the concept", {"box": _drawn(state.box, path)}


def _drawn(old: Box | None, path: Floats) -> Box | None:
    """A click changes nothing, and a flat drag gives the thinnest box."""
    anchor, end = path[[0, -1]].clip(0, 1).round(2)
    if np.abs(end - anchor).max() < 0.015:
        return old
    if old:
        ends = np.reshape(old, (2, 2))
        distances = np.abs(ends - path[0])
        if (distances.min(axis=0) < _GRIP).all():
            anchor = ends[1 - distances.argmin(axis=0), (0, 1)]
    low = np.minimum(anchor, end).clip(0, 0.99)
    high = np.maximum(np.maximum(anchor, end), low + 0.01).round(2)
    left, bottom, right, top = (np.append(low, high) + 0.0).tolist()
    return left, bottom, right, top


def _painted(rows: tuple[str, ...], path: Floats, weight: int) -> tuple[str, ...]:
    # A quick mouse leaps over cells, so follow the line between its positions.
    along = np.linspace(0, 1, 4 * CELLS)[:, None, None]
    places = np.vstack([path, *(path[:-1] + along * np.diff(path, axis=0))])
    cells = np.floor(places * CELLS).astype(int)
    across, up = cells[((cells >= 0) & (cells < CELLS)).all(axis=1)].T
    grid = as_grid(rows)
    grid[across, up] = weight
    if not grid.any():
        raise InputError("The examples must come from somewhere, so one cell keeps its weight.")
    return as_rows(grid)
