"""What the labs' goals share: wording, likely slips, and drawing a seed's numbers."""

import math
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np

from statlearn_app.contract.goal import Attempt, Judgement, close
from statlearn_app.contract.point_edits import only_added
from statlearn_app.drawing.points import PointSet
from statlearn_app.text.markup import Markup, label_sign, listing
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import vector
from statlearn_core.arrays import Ints
from statlearn_core.draws import Draws
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Gap, separate

T = TypeVar("T")

MOST_LISTED = 8
HOW_TO_ADD = "Click to add it, drag to move it, and double-click it to flip its label."
_MOST_DRAWS = 300


def staged(*hints: str) -> Markdown:
    return Markdown("\n\\pause\n".join(hints))


def placed(points: PointSet, at: int) -> str:
    """Such as "A (1, 2)", on one line."""
    return f"{points.name(at)} {vector(points.xy[at].tolist(), 15)}".replace(" ", "\u00a0")


def listed(points: PointSet) -> str:
    """A paragraph with every point, or nothing if they are too many to read."""
    if not 0 < len(points) <= MOST_LISTED:
        return ""
    lines = (
        f"Labelled {label_sign(label)}1: {listing([placed(points, at) for at in among])}."
        for label in (1, -1)
        if (among := np.flatnonzero(points.labels == label).tolist())
    )
    return "\n".join(lines) + "\n\n"


def slip(typed: float, slips: Iterable[tuple[float, Markup]]) -> Markup:
    """The words for the first wrong value that was typed, if any was."""
    return next((words for value, words in slips if close(typed, value)), Markup(""))


def not_one_more(attempt: Attempt[Any, Any]) -> Judgement | None:
    """Unless the attempt is the given points and one further point."""
    given, now = attempt.given.points, attempt.state.points
    if not only_added(given, now):
        return Judgement(
            False, Markup("The given points must stay as they are. Undo, or start again.")
        )
    if len(now) == len(given):
        return Judgement(False, Markup("Add a point."))
    if len(now) > len(given) + 1:
        return Judgement(False, Markup("Add only one point. Undo takes the last one back."))
    return None


def widest(points: PointSet) -> Gap | None:
    """The maximal-margin line, if both labels occur and a line separates them."""
    found = separate(ExactPoints(points.xy), points.labels) if points.has_both_labels else None
    return found if isinstance(found, Gap) else None


def drawn(seed: int, make: Callable[[Draws], T], suits: Callable[[T], bool], usual: T) -> T:
    """The seed's first draw that suits. An author's settings may allow none, hence `usual`."""
    rng = Draws(seed)
    return next(filter(suits, (make(rng) for _ in range(_MOST_DRAWS))), usual)


def one_of(rng: Draws, values: Iterable[T]) -> T:
    choices = list(values)
    return choices[int(rng.integers(0, len(choices)))]


def whole_places(rng: Draws, count: int, reach: int) -> Ints:
    """Distinct, and none at the origin."""
    span = np.arange(-reach, reach + 1)
    grid = np.column_stack([span.repeat(len(span)), np.tile(span, len(span))])
    grid = grid[grid.any(axis=1)]
    places: Ints = grid[np.argsort(rng.random(len(grid)))[:count]]
    return places


def separable_points(rng: Draws, count: int, reach: int, margin: float = 0.3) -> PointSet:
    """At whole places, half of each label, with at least this margin about a slanting line."""
    while True:
        angle = float(rng.uniform(0.3, 1.27)) + int(rng.integers(0, 4)) * math.pi / 2
        xy = whole_places(rng, 4 * count, reach)
        heights = xy @ (math.cos(angle), math.sin(angle)) - rng.uniform(-1, 1)
        above, below = (np.flatnonzero(side * heights >= margin) for side in (1, -1))
        chosen = np.sort(np.append(above[: (count + 1) // 2], below[: count // 2]))
        if len(chosen) == count:
            return PointSet.of(xy[chosen], np.sign(heights[chosen]))
