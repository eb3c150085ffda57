"""Exact predicates on points."""

import math

import numpy as np
from numpy.typing import NDArray

from statlearn_core.arrays import BigInts, Bools, Ints
from statlearn_core.exact.decimals import Row
from statlearn_core.exact.points import ExactPoints
from statlearn_core.progress import paced, report

_FEWEST_IN_FLOATS = 24  # points; for fewer, long integers are as quick
_LARGEST_AS_FLOAT = 10**150  # so that no product overflows


def direction(start: Row, end: Row) -> Row:
    """The shortest integer vector along the way from `start` to `end`."""
    steps = [to - origin for origin, to in zip(start, end, strict=True)]
    divisor = math.gcd(*steps) or 1
    return tuple([step // divisor for step in steps])


def turn(first: Row, second: Row, third: Row) -> int:
    """Positive if `third` is to the left of the way from `first` to `second`, 0 if in line."""
    (a, b), (c, d), (x, y) = first, second, third
    return (c - a) * (y - b) - (d - b) * (x - a)


def lifted(rows: list[Row]) -> list[Row]:
    """Onto a paraboloid, where circles become planes."""
    return [(x, y, 1, x * x + y * y) for x, y in paced(rows)]


def sides_from(points: ExactPoints, pivot: int) -> tuple[NDArray[np.int8], Bools]:
    """At [j, k], for the way from the pivot to j: the sign of k's turn, and whether k is ahead."""
    offsets = points.integers(degree=2)
    offsets = offsets - offsets[pivot]
    are_many_and_long = offsets.dtype == object and len(offsets) >= _FEWEST_IN_FLOATS
    if are_many_and_long and abs(offsets).max() < _LARGEST_AS_FLOAT:
        turned = offsets[:, ::-1] * (1, -1)
        return _signs_of_products(offsets, turned), _signs_of_products(offsets, offsets) > 0
    cross = np.outer(offsets[:, 0], offsets[:, 1])
    return np.sign(cross - cross.T).astype(np.int8), offsets @ offsets.T > 0


def _signs_of_products(rows: BigInts, others: BigInts) -> NDArray[np.int8]:
    """At [j, k], the sign of rows[j]·others[k]. Floats decide all but the close calls."""
    near, others_near = rows.astype(float), others.astype(float).T
    products = near @ others_near
    signs: NDArray[np.int8] = np.sign(products).astype(np.int8)
    # Each term is rounded at most four times, by 2⁻⁵³ of itself.
    j, k = np.nonzero(abs(products) < 2.0**-49 * (abs(near) @ abs(others_near)))
    signs[j, k] = np.sign((rows[j] * others[k]).sum(axis=1))
    return signs


def convex_hull(points: ExactPoints, among: Ints) -> list[int]:
    """The hull's corners, anticlockwise (Andrew's monotone chain)."""
    among = among[np.lexsort(points.values[among].T[::-1])]
    places, is_new = points.values[among], np.ones(len(among), dtype=bool)
    is_new[1:] = (places[1:] != places[:-1]).any(axis=1)
    ordered: list[int] = among[is_new].tolist()
    if len(ordered) < 3:
        return ordered
    corners: list[int] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[int] = []
        for index in paced(sweep, 500):
            row = points.row(index)
            while len(chain) > 1 and turn(points.row(chain[-2]), points.row(chain[-1]), row) <= 0:
                chain.pop()
                if len(chain) % 2000 == 0:  # one point can undo a whole chain
                    report()
            chain.append(index)
        corners += chain[:-1]
    return corners


def opposite_twins(points: ExactPoints, labels: Ints) -> tuple[int, int] | None:
    """A + point and a − point at one place."""
    order = np.lexsort((labels, *points.values.T))
    ordered = points.values[order]
    twins = (ordered[1:] == ordered[:-1]).all(axis=1) & (np.diff(labels[order]) != 0)
    found = np.flatnonzero(twins)
    return (int(order[found[0] + 1]), int(order[found[0]])) if len(found) else None


def point_between(points: ExactPoints, middles: Ints, ends: Ints) -> tuple[int, int, int] | None:
    """One of `middles` strictly between two of `ends`, as (middle, end, end)."""
    for middle in middles.tolist():
        report()
        seen: dict[Row, int] = {}
        for end in ends.tolist():
            way = direction(points.row(middle), points.row(end))
            other = seen.get(tuple([-step for step in way]))
            if other is not None and any(way):
                return middle, other, end
            seen.setdefault(way, end)
    return None
