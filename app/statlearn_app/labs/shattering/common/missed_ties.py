"""Points that lie on one line or circle on paper, and just miss it once they are rounded.

Such points have fewer labellings than any nearby ones, so no nudge would reveal them.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from statlearn_app.drawing import conflicts
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.rounded import nudged
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Markup
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.progress import paced


class _Figure(NamedTuple):
    """Points lie on one just if their rows have the determinant 0."""

    row: Callable[[Any, Any], Sequence[Any]]
    words: str


_FIGURES = {
    "line": _Figure(lambda x, y: (x, y, x**0), "lie on one line"),
    "circle": _Figure(lambda x, y: (x * x + y * y, x, y, x**0), "lie on one circle"),
    "ray": _Figure(lambda x, y: (x, y), "lie on one line through the origin"),
    "ring": _Figure(lambda x, y: (x * x + y * y, x**0), "be equally far from the origin"),
}


def missed_tie(state: State) -> Markup:
    others = [other.points for other in nudged(state)]
    for name in state.shown.turns_on:
        if found := _just_missing(_FIGURES[name], state.points, others):
            names = conflicts.named(state.points, found)
            return Markup(f"On paper {names} seem to {_FIGURES[name].words}.")
    return Markup("")


def _just_missing(figure: _Figure, points: PointSet, others: list[PointSet]) -> tuple[int, ...]:
    """The first points whose determinant is not 0, and yet less than a nudge changes it by."""
    rows = np.column_stack(figure.row(*points.xy[:, :2].T))
    size = rows.shape[1]
    groups = np.array([*combinations(range(len(rows)), size)], dtype=int).reshape(-1, size)
    with np.errstate(all="ignore"):
        scale = np.abs(rows[groups]).max(axis=1).prod(axis=1)
        is_small = np.abs(np.linalg.det(rows[groups])) <= 1e-12 * scale
    for group in paced(groups[is_small].tolist(), 10):
        own = _determinant_of(figure, points, group)
        if own and any(abs(_determinant_of(figure, one, group) - own) > abs(own) for one in others):
            return tuple(group)
    return ()


def _determinant_of(figure: _Figure, points: PointSet, group: list[int]) -> Fraction:
    return _determinant(
        [figure.row(*map(decimal_value, xy)) for xy in points.xy[group, :2].tolist()]
    )


def _determinant(rows: list[Sequence[Fraction]]) -> Fraction:
    total = Fraction(not rows)
    for at, row in enumerate(rows):
        minor = [other[1:] for other in rows[:at] + rows[at + 1 :]]
        total += (-1) ** at * row[0] * _determinant(minor)
    return total
