"""Explicit maps of the plane to itself, after which a straight line is a curve."""

from collections.abc import Callable
from typing import Any

import numpy as np

from statlearn_core.arrays import Floats
from statlearn_core.exact.points import ExactPoints
from statlearn_core.progress import paced

# Written for floats, arrays and fractions alike.
MAPS: dict[str, Callable[[Any, Any], tuple[Any, Any]]] = {
    "squares": lambda x, y: (x * x, y * y),
    "sum_product": lambda x, y: (x + y, x * y),
}


def lift(name: str, X: Floats) -> Floats:
    return np.column_stack(MAPS[name](*X.T))


def lift_as_on_paper(name: str, X: Floats) -> Floats:
    """So that 0.1² is 0.01, and lifted points that are in a row stay so."""
    points = ExactPoints(X)
    rows = [MAPS[name](*points.fractions(index)) for index in paced(range(len(X)), 500)]
    return np.array(rows, dtype=np.float64).reshape(-1, 2)
