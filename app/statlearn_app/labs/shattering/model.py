"""The points' own labels are the labelling under study."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec
import numpy as np

from statlearn_app.contract.limits import require
from statlearn_app.contract.model import KnownAnswer
from statlearn_app.drawing.points import PointSet, PointState
from statlearn_app.labs.shattering import attempts
from statlearn_app.labs.shattering.attempts import Handles
from statlearn_app.labs.shattering.examples import SQUARE
from statlearn_app.text.numbers import Range
from statlearn_core import InputError, shattering
from statlearn_core.arrays import Floats, Ints
from statlearn_core.exact.geometry import convex_hull
from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses import CLASSES
from statlearn_core.hypotheses.base import labelling_of, labels_of
from statlearn_core.shattering import Dichotomies, Explanation
from statlearn_core.theory.growth import prefix_counts

MOST_IN_GALLERY = 16
PAGES = {"gallery": "Gallery", "dimension": "VC dimension", "growth": "Growth", "space": "In Rᴺ"}
GALLERY_PAGE, DIMENSION_PAGE, GROWTH_PAGE, SPACE_PAGE = PAGES
CODE = {"shattering": GALLERY_PAGE}

RANGES = {
    "dimension": Range("N", 1, 200, whole=True),
    "circle_size": Range("The number of points", 3, 100, whole=True),
}
CONTROLS = {
    "family": "Class",
    "points": "Example",
    "attempt": "Try it",
    "only_impossible": "Only the impossible",
    "rival": "Compare with",
    "circle_size": "Points on a circle",
    "dimension": "Dimensions N",
    "tools": "Drawing tools",
}


class State(PointState, frozen=True):
    family: str = "halfplanes"
    only_impossible: bool = False
    attempt: Handles | None = None  # the user's own hypothesis, while they try one
    page: str = GALLERY_PAGE
    rival: str = ""  # a second class in the growth chart
    circle_size: int = 8
    dimension: int = 5  # the N of hyperplanes in R^N


@dataclass(frozen=True, eq=False)
class AllLabellings:
    """All labellings of one set of places by one class."""

    xy: Floats
    family: str
    found: Dichotomies

    @cached_property
    def prefix_counts(self) -> list[int]:
        return prefix_counts(self.found.labellings, len(self.xy))

    def gallery(self, only_impossible: bool) -> Ints:
        """From all + to all −, as in the lecture's table."""
        listed = np.ones(2 ** len(self.xy), dtype=bool)
        if only_impossible:
            listed[list(self.found.labellings)] = False
        return np.flatnonzero(listed)[::-1]


@dataclass(frozen=True)
class Illustration:
    """The class's argument on the user's first d + 1 points; for convex polygons, on them all."""

    points: PointSet
    explanation: Explanation


@dataclass(frozen=True)
class Result:
    explanation: Explanation
    shattered: bool | None = None  # None while counting
    all_labellings: AllLabellings | None = None  # None while counting, and past the class's limit
    illustration: Illustration | None = None
    growth: dict[str, list[int]] = field(
        default_factory=dict
    )  # counts for the first 1, 2, … points


def initial() -> State:
    return State(points=SQUARE.points())


def check(state: State) -> None:
    require(state, {**RANGES, "family": CLASSES, "rival": ["", *CLASSES], "page": PAGES})
    if state.attempt is not None and not attempts.are_valid(state.family, state.attempt):
        raise InputError(f"attempt must be the handles of a hypothesis of {state.family}")


def inputs(state: State) -> object:
    return state.points, state.family, state.page, state.rival


def countable(state: State) -> bool:
    return len(state.points) <= CLASSES[state.family].count_limit


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    xy = state.points.xy
    result = Result(shattering.explain(xy, state.points.labels, state.family))
    if state.page == DIMENSION_PAGE:
        result = replace(result, illustration=_illustrate(state, result.explanation))
    all_labellings = previous.all_labellings if previous else None
    if not (
        all_labellings
        and all_labellings.family == state.family
        and np.array_equal(all_labellings.xy, xy)
    ):
        yield result
        all_labellings = _all_labellings(xy, state.family)
    if countable(state):
        result = replace(
            result, shattered=all_labellings.found.shattered, all_labellings=all_labellings
        )
    else:  # only convex polygons shatter this many, when every point is a corner of the hull
        corners = (
            convex_hull(ExactPoints(xy), np.arange(len(xy))) if state.family == "convex" else []
        )
        result = replace(result, shattered=len(corners) == len(xy))
    yield result
    if state.page == GROWTH_PAGE:
        growth = {state.family: all_labellings.prefix_counts}
        if state.rival and state.rival != state.family:
            growth[state.rival] = _all_labellings(xy, state.rival).prefix_counts
        yield replace(result, growth=growth)


def _all_labellings(xy: Floats, family: str) -> AllLabellings:
    """Of as many of the first points as the class can count."""
    first = xy[: CLASSES[family].count_limit]
    return AllLabellings(first, family, shattering.dichotomies(first, family))


def _illustrate(state: State, own: Explanation) -> Illustration | None:
    vc_dim = CLASSES[state.family].vc_dim
    if vc_dim is None:
        return Illustration(state.points, own) if len(state.points) else None
    if len(state.points) <= vc_dim:
        return None
    xy = state.points.xy[: vc_dim + 1]
    possible = shattering.dichotomies(xy, state.family).labellings
    # Every argument puts + on as many points as it can.
    labelling = max(set(range(2 ** len(xy))) - possible, key=lambda bits: (bits.bit_count(), -bits))
    points = PointSet.of(xy, labels_of(labelling, len(xy)))
    return Illustration(points, shattering.explain(xy, points.labels, state.family))


def with_labelling(state: State, labelling: int) -> State:
    points = state.points.relabelled(labels_of(labelling, len(state.points)))
    return msgspec.structs.replace(state, points=points)


def stepped(state: State, step: int, skipping: Dichotomies | None) -> State:
    """The next or previous labelling in the gallery's order that is not in `skipping`."""
    if skipping and skipping.shattered:
        return state
    total = 2 ** len(state.points)
    labelling = (labelling_of(state.points.labels) - step) % total
    while skipping and labelling in skipping.labellings:
        labelling = (labelling - step) % total
    return with_labelling(state, labelling)


def known_answer() -> KnownAnswer[State]:
    grid = PointSet.of([[x, y] for x in range(3) for y in range(3)])
    return KnownAnswer(lambda _state: State(points=grid, family="discs"), "108 of 512")
