"""The margins of the line w·x + b = 0. They are negative on the wrong side.

>>> functional_margin([3, 4], -5, x=[3, 4], y=+1)
20
>>> geometric_margin([3, 4], -5, x=[3, 4], y=+1)
4.0
>>> margin([3, 4], -5, X=[[3, 4], [0, 0]], y=[+1, -1])
1.0
"""

from math import sqrt
from typing import Any


def functional_margin(w: Any, b: Any, x: Any, y: int) -> Any:
    """It doubles with w and b, although the line stays where it is."""
    return y * (dot(w, x) + b)


def geometric_margin(w: Any, b: Any, x: Any, y: int) -> Any:
    """The distance from x to the line."""
    return functional_margin(w, b, x, y) / sqrt(dot(w, w))


def margin(w: Any, b: Any, X: Any, y: Any) -> Any:
    """gamma: the least geometric margin of any example."""
    return min(geometric_margin(w, b, X[i], y[i]) for i in range(len(X)))


def dot(u: Any, v: Any) -> Any:
    return sum(u_j * v_j for u_j, v_j in zip(u, v, strict=True))
