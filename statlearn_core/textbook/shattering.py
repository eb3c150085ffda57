"""Shattering, by trying every labelling (Vapnik and Chervonenkis, 1971).

H is a list of hypotheses: functions from a point to +1 or −1.

>>> rays = [lambda x, t=t: 1 if x >= t else -1 for t in range(4)]
>>> dichotomies(rays, [1, 2])
[(1, 1), (-1, 1), (-1, -1)]
>>> shatters(rays, [1]), shatters(rays, [1, 2])
(True, False)
"""

from itertools import product
from typing import Any


def dichotomies(H: Any, points: Any) -> list[tuple[int, ...]]:
    """The labellings y that some hypothesis gives the points."""
    possible = []
    for y in product([+1, -1], repeat=len(points)):
        if any(tuple(h(x) for x in points) == y for h in H):
            possible.append(y)
    return possible


def shatters(H: Any, points: Any) -> bool:
    n = len(points)
    return bool(len(dichotomies(H, points)) == 2**n)
