"""The perceptron's weights from how often each point was a mistake, in whatever order."""

from collections.abc import Sequence
from fractions import Fraction

from statlearn_core.arrays import Ints
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Vector
from statlearn_core.learners.novikoff import bias_step


def hyperplane_after(
    points: ExactPoints,
    labels: Ints,
    counts: Sequence[int],
    eta: Fraction,
    bias: str,
    start: tuple[Vector, Fraction],
) -> tuple[Vector, Fraction]:
    """w₀ + Σ αⱼyⱼxⱼ and b₀ + s Σ αⱼyⱼ, where α is η times the count and s is the rule's step."""
    (w, b), step = start, bias_step(points.radius_squared, bias)
    for point, count in enumerate(counts):
        if pull := eta * count * labels.item(point):
            w = tuple(a + pull * x for a, x in zip(w, points.fractions(point), strict=True))
            b += pull * step
    return w, b
