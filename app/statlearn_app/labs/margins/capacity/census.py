"""The best margin of every labelling of the user's points, with and without their padding."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.drawing.shapes import Side
from statlearn_core.exact.decimals import decimal_value, dot
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners.padding import Padding
from statlearn_core.theory.growth import sauer_sum
from statlearn_core.theory.margin_capacity import (
    Point,
    Widest,
    most_shattered,
    smallest_circle,
    widest_hyperplanes,
)

Margins = dict[int, Fraction]  # squared, by labelling; each stands for its opposite too


@dataclass(frozen=True, eq=False)
class Census:
    size: int
    dimension: int  # with the padding
    centre: Point
    circle_squared: Fraction  # the squared radius of the smallest circle around the drawn points
    radius_squared: Fraction  # of a ball that holds the padded ones
    lines: dict[int, Side]
    plane: Margins
    margins: Margins | None  # with any padding; None while counting

    def most_shattered(self, required: float) -> int:
        """By the margin or by the dimension, whichever allows fewer."""
        if not required:
            return self.dimension + 1
        by_margin = most_shattered(self.radius_squared, decimal_value(required) ** 2)
        return min(by_margin, self.dimension + 1)

    def bound(self, required: float) -> int:
        return sauer_sum(self.size, self.most_shattered(required))


def surviving(margins: Margins, required: float) -> list[int]:
    least = decimal_value(required) ** 2
    return [labelling for labelling, squared in margins.items() if squared >= least]


def survivors(margins: Margins, required: float) -> int:
    """With all + and all −, whose hyperplane can be any distance away."""
    return 2 * len(surviving(margins, required)) + 2


def count(points: ExactPoints, padding: Padding | None) -> Iterator[Census]:
    """The plane comes first, as it is quick."""
    rows = np.array([points.row(at) for at in range(len(points))], dtype=object)
    widest = widest_hyperplanes(rows @ rows.T, Fraction(1, points.scale**2))
    lines = {labelling: _line(points, best) for labelling, best in widest.items()}
    centre, circle = smallest_circle([points.fractions(at) for at in range(len(points))])
    plane = _margins(widest)
    census = Census(len(points), 2, centre, circle, circle, lines, plane, plane)
    if padding:
        radius_squared = circle + decimal_value(padding.length) ** 2
        census = replace(census, dimension=2 + padding.features, radius_squared=radius_squared)
        yield replace(census, margins=None)
        census = replace(census, margins=_margins(widest_hyperplanes(*padding.gram(points))))
    yield census


def _margins(widest: dict[int, Widest]) -> Margins:
    return {labelling: best.margin_squared for labelling, best in widest.items()}


def _line(points: ExactPoints, best: Widest) -> Side:
    pulls = best.pulls
    w = [dot([*pulls.values()], axis) for axis in zip(*map(points.row, pulls), strict=True)]
    scores = [dot(w, points.row(at)) for at in pulls]
    middle = Fraction(max(scores) + min(scores), 2 * points.scale)
    return unit_side([*map(Fraction, w)], -middle)
