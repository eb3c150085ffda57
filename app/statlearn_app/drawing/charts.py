"""A chart as a value."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from statlearn_app.drawing.shapes import Picture
from statlearn_core.arrays import Floats


@dataclass(frozen=True)
class Axis:
    """On a "log" axis, the ends and the shapes' coordinates are log₁₀ of the values."""

    title: str = ""
    low: float = 0
    high: float = 1
    kind: Literal["linear", "whole", "log", "bare"] = "linear"


@dataclass(frozen=True)
class ChartSpec:
    across: Axis = Axis()
    up: Axis = Axis()
    picture: Picture = field(default_factory=list)


def logs(values: ArrayLike) -> Floats:
    """For a log axis, with zero far below any chart."""
    found: Floats = np.log10(np.maximum(np.asarray(values, dtype=float), 1e-300))
    return found
