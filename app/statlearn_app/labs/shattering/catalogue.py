"""What there is to say about each hypothesis class."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    title: str
    noun: str  # one hypothesis
    shattered: Sequence[Sequence[float]]  # a set of the size of the VC dimension
    argument: str  # why no larger set is shattered
    on_axis: bool = False


def on_circle(count: int) -> list[list[float]]:
    """Rounded, with enough places for every point to stay a corner of the hull."""
    angles = [2 * math.pi * index / count for index in range(count)]
    places = 2 if count <= 16 else 4
    return [[round(3 * math.sin(a), places), round(3 * math.cos(a), places)] for a in angles]


_TRIANGLE = [[-2, -1], [2, -1], [0, 2]]
_IN_A_ROW = "Take the points from left to right, and label them"

ENTRIES = {
    "halfplanes": Entry(
        "half-planes",
        "line",
        _TRIANGLE,
        "Of any four points, one lies in the hull of the others, or two segments cross. "
        "Label the two parts differently, and no line separates them.",
    ),
    "origin_halfplanes": Entry(
        "half-planes through 0",
        "line",
        [[2, 1], [-1, 2]],
        "Of any three vectors in the plane, one is a combination of the others. "
        "So some labels for those two force the label of the third.",
    ),
    "stumps": Entry(
        "decision stumps",
        "stump",
        _TRIANGLE,
        "Four points leave 3 gaps along each of 2 axes, and a cut has 2 sides. "
        "With all + and all −, that is at most 14 labellings of the 16.",
    ),
    "rays": Entry(
        "rays x₁ ≥ t",
        "ray",
        [[1, 1]],
        f"{_IN_A_ROW} + −. A ray that holds the first holds the second.",
        on_axis=True,
    ),
    "intervals": Entry(
        "intervals of x₁",
        "interval",
        [[-1, 1], [2, 2]],
        f"{_IN_A_ROW} + − +. An interval that holds both ends holds the middle.",
        on_axis=True,
    ),
    "two_intervals": Entry(
        "two intervals of x₁",
        "pair of intervals",
        [[-3, 1], [-1, 2], [1, 1], [3, 2]],
        f"{_IN_A_ROW} + − + − +. Each + needs an interval of its own, and there are only two.",
        on_axis=True,
    ),
    "rectangles": Entry(
        "axis-aligned rectangles",
        "rectangle",
        [[0, 2], [2, 0], [0, -2], [-2, 0]],
        "Of any five points, label a leftmost, a rightmost, a lowest and a highest one +. "
        "Their bounding box holds a fifth, which then cannot be −.",
    ),
    "discs": Entry(
        "discs",
        "disc",
        _TRIANGLE,
        "Of any four points, one lies in the hull of the others, or two segments cross. "
        "Discs around each segment alone would have to cross four times; circles cannot.",
    ),
    "two_halfplanes": Entry(
        "wedges (2 half-planes)",
        "wedge",
        on_circle(5),
        "Of any six points, one lies in the hull of the others, or they form a hexagon. "
        "Alternate its labels: each of the three − corners needs a line of its own.",
    ),
    "three_halfplanes": Entry(
        "triangles (3 half-planes)",
        "triangle",
        on_circle(7),
        "Of any eight points, one lies in the hull of the others, or they form an octagon. "
        "Alternate its labels: each of the four − corners needs a line of its own.",
    ),
    "convex": Entry(
        "convex polygons",
        "polygon",
        on_circle(8),
        "Put any number of points on a circle. The hull of the + points holds no other point, "
        "so every labelling is possible.",
    ),
}
