"""Point sets for linear classifiers."""

from functools import partial

from statlearn_app.drawing.points import Example
from statlearn_core.experiments import datasets

_CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]

TWO_GROUPS = Example.fixed(
    "Two groups",
    [[-2, 1], [2, -1], [-2, 2], [-1, -2], [-3, -1], [3, 1], [0, 3], [0, -3]],
    [1, -1] * 4,
)
AND = Example.fixed("AND", _CORNERS, [-1, -1, -1, 1])
XOR = Example.fixed("XOR", _CORNERS, [-1, 1, 1, -1])

LINEAR_EXAMPLES = [
    TWO_GROUPS,
    AND,
    Example.fixed("OR", _CORNERS, [-1, 1, 1, 1]),
    XOR,
    Example.fixed("Two points", [[1, 0], [2, 0]], [-1, 1]),
    Example.fixed("Narrow gap", [[1, 3], [1.2, 2.5], [3, 1], [2.5, 1.2]], [1, -1, 1, -1]),
    Example("Wide margin", partial(datasets.separable, count=12, margin=0.7)),
    Example("Thin margin", partial(datasets.separable, count=24, margin=0.08)),
    Example("Overlapping clouds", partial(datasets.clouds, count=40, distance=2)),
    Example("1,000 points", partial(datasets.separable, count=1000, margin=0.1)),
]
