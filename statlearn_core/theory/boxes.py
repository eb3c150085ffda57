"""Why axis-aligned boxes in R^N shatter 2N points, and never 2N + 1 (Blumer et al., 1989)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from statlearn_core.arrays import confirm
from statlearn_core.draws import Draws

Point = tuple[float, ...]
Box = tuple[tuple[Fraction, Fraction], ...]  # its two ends on each axis


def box_for(labels: Sequence[int]) -> Box:
    """The box that holds just those of −e₁, e₁, −e₂, e₂, … that are labelled +1."""
    reaches = [Fraction(3 if label > 0 else 1, 2) for label in labels]
    box = tuple((-low, high) for low, high in zip(reaches[::2], reaches[1::2], strict=True))
    held = [low <= x <= high for low, high in box for x in (-1, 1)]
    holds_zero = all(low <= 0 <= high for low, high in box)
    confirm(holds_zero and held == [label > 0 for label in labels], "the box")
    return box


@dataclass(frozen=True)
class Enclosure:
    """Every box that holds the extreme points holds the point `inside` too. All are indices."""

    extremes: tuple[tuple[int, int], ...]  # a lowest and a highest point on each axis
    inside: int

    def label(self, at: int) -> int:
        """A point's label in a labelling that no box gives, or 0 if either will do."""
        return -1 if at == self.inside else int(any(at in ends for ends in self.extremes))


def enclosure(points: Sequence[Point]) -> Enclosure:
    """Of 2N + 1 points in R^N, in any position. Of points that tie, the first is taken."""
    xs = np.array(points, dtype=float)
    lowest, highest, axes = xs.argmin(axis=0), xs.argmax(axis=0), np.arange(xs.shape[1])
    inside = min({*range(len(xs))} - {*lowest.tolist(), *highest.tolist()})
    is_between = (xs[lowest, axes] <= xs[inside]) & (xs[inside] <= xs[highest, axes])
    confirm(is_between.all(), "the point inside")
    return Enclosure(tuple(zip(lowest.tolist(), highest.tolist(), strict=True)), inside)


@lru_cache(8)
def spread_points(dimension: int, seed: int) -> tuple[Point, ...]:
    """2N + 1 random points, whose coordinates on each axis are −2N, −2N + 2, …, 2N."""
    draws, count = Draws([seed, dimension]), 2 * dimension + 1
    columns = [2.0 * (draws.shuffled(np.arange(count)) - dimension) for _ in range(dimension)]
    return tuple(map(tuple, np.column_stack(columns).tolist()))
