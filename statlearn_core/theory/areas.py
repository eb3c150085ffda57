"""Polygons cut by lines, in floats: for drawing, and for true errors on a square."""

import numpy as np

from statlearn_core.arrays import Floats

SQUARE: Floats = np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])


def cut(polygon: Floats, heights: Floats) -> Floats:
    """The part of a polygon where the height is positive (Sutherland–Hodgman)."""
    kept = []
    for index in range(len(polygon)):
        before, here = heights[index - 1], heights[index]
        if (before > 0) != (here > 0):
            start = polygon[index - 1]
            kept.append(start + (polygon[index] - start) * (before / (before - here)))
        if here > 0:
            kept.append(polygon[index])
    return np.array(kept).reshape(-1, 2)


def disagreement(first: Floats, second: Floats) -> list[Floats]:
    """The two parts of the square where the lines (w₁, w₂, b) give different labels."""
    parts = []
    for inside, outside in ((first, second), (second, first)):
        part = cut(SQUARE, SQUARE @ inside[:2] + inside[2])
        # A line with w = 0 and b = 0 says −1 everywhere.
        parts.append(cut(part, -(part @ outside[:2] + outside[2])) if outside.any() else part)
    return parts


def disagreement_rate(first: Floats, second: Floats) -> float:
    twice = [
        p[:, 0] @ np.roll(p[:, 1], -1) - p[:, 1] @ np.roll(p[:, 0], -1)
        for p in disagreement(first, second)
    ]
    return float(np.abs(twice).sum() / 8)
