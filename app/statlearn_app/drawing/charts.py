"""A chart as a value."""

from dataclasses import dataclass, field
from typing import Literal

from statlearn_app.drawing.shapes import Corner, Picture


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
    legend_corner: Corner = "upper right"
