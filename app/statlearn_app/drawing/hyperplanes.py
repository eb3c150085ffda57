"""Drawings of a line w·x + b = 0 that several labs share."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture, Region, Segments, Side
from statlearn_core.arrays import Bools, Floats
from statlearn_core.exact.decimals import square_root
from statlearn_core.exact.separation import Gap
from statlearn_core.margins import unit_hyperplane

Hyperplane = tuple[tuple[Fraction, ...], Fraction]

_CROWD, _SHOWN_OF_A_CROWD = 30, 10


def unit_side(w: Sequence[Fraction], b: Fraction) -> Side:
    """With ‖w‖ = 1. For w = 0 only the sign of b is kept."""
    if not any(w):
        return 0, 0, (b > 0) - (b < 0)
    normal, offset = unit_hyperplane(tuple(w), b)
    return normal[0], normal[1], offset


def feet(xy: Floats, side: Side) -> Floats:
    """The nearest points on a line with ‖w‖ = 1."""
    normal = np.array(side[:2])
    nearest: Floats = xy - np.outer(xy @ normal + side[2], normal)
    return nearest


def perpendiculars(points: PointSet, side: Side, wrong: Bools) -> Picture:
    """The geometric margins: of every point, or in a crowd of those nearest the line."""
    crowded = len(points) > _CROWD
    shown = np.arange(min(len(points), _CROWD))
    if crowded:
        distances = np.abs(points.xy @ np.array(side[:2]) + side[2])
        # The nearest of all are no farther than the nearest of the first few.
        first = np.partition(distances[:2000], _SHOWN_OF_A_CROWD)[_SHOWN_OF_A_CROWD]
        near = np.flatnonzero(distances <= first)
        shown = near[np.argpartition(distances[near], _SHOWN_OF_A_CROWD)[:_SHOWN_OF_A_CROWD]]
    right, missed = points.xy[shown[~wrong[shown]]], points.xy[shown[wrong[shown]]]
    legend = f"nearest {_SHOWN_OF_A_CROWD} margins" if crowded else "margins"
    return [
        Segments(right, feet(right, side), colour="weight", width=1, legend=legend, name="margins"),
        Segments(missed, feet(missed, side), colour="bad", width=1, name="margins"),
    ]


def band(gap: Gap, legend: str, fill: float = 0.09) -> Picture:
    """The maximal-margin line, and the empty strip around it."""
    return strip(unit_side(gap.w, gap.b), square_root(gap.gamma_squared), legend, fill)


def strip(side: Side, gamma: float, legend: str, fill: float = 0.09) -> Picture:
    """A line with ‖w‖ = 1, and all that lies within γ of it."""
    x, y, b = side
    return [
        Region(
            [(x, y, b + gamma), (-x, -y, gamma - b)],
            colour="best",
            width=0,
            fill=fill,
            name="margin",
        ),
        Region([(x, y, b)], colour="best", width=1.5, dash="dashed", legend=legend, name="best"),
    ]
