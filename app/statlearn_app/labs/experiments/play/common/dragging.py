"""A drag on the board, and the box that it draws."""

from dataclasses import dataclass

import numpy as np

from statlearn_app.labs.experiments.state import State
from statlearn_core.arrays import Floats
from statlearn_core.experiments.painted import Box

_GRIP = 0.04  # a press this near to a corner takes hold of it


@dataclass(frozen=True, eq=False)
class Drag:
    start: State  # at the press
    path: Floats  # the whole of it, since the press
    has_shift: bool


def dragged_box(old: Box | None, path: Floats) -> Box | None:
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
