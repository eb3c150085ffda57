"""The points' own labels are the labelling under study."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec
import numpy as np

from statlearn_app.contract.limits import require
from statlearn_app.contract.model import KnownAnswer
from statlearn_app.drawing.points import PointSet, PointState
from statlearn_app.labs.shattering.classes import SHOWN
from statlearn_app.labs.shattering.classes.base import Handles, ShownClass
from statlearn_app.labs.shattering.examples import SQUARE
from statlearn_app.text.numbers import Range
from statlearn_core import InputError
from statlearn_core.arrays import Floats, Ints
from statlearn_core.hypotheses.base import labelling_of, labels_of
from statlearn_core.shattering import Explanation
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

    @property
    def shown(self) -> ShownClass:
        return SHOWN[self.family]

    @property
    def wrong(self) -> list[int]:
        """The points to which the user's own hypothesis gives the other label."""
        assert self.attempt is not None
        predicted = self.shown.hypothesis(self.attempt).predict(self.points.xy)
        return np.flatnonzero(predicted != self.points.labels).tolist()


@dataclass(frozen=True, eq=False)
class Labellings:
    """Those that one class can give one set of places."""

    xy: Floats
    shown: ShownClass
    possible: frozenset[int]

    @property
    def shattered(self) -> bool:
        return len(self.possible) == 1 << len(self.xy)

    @cached_property
    def prefix_counts(self) -> list[int]:
        return prefix_counts(self.possible, len(self.xy))

    def gallery(self, only_impossible: bool) -> Ints:
        """From all + to all −, as in the lecture's table."""
        listed = np.ones(2 ** len(self.xy), dtype=bool)
        if only_impossible:
            listed[list(self.possible)] = False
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
    labellings: Labellings | None = None  # None while counting, and past the class's limit
    illustration: Illustration | None = None
    growth: dict[ShownClass, list[int]] = field(default_factory=dict)  # of the first 1, 2, … points


def initial() -> State:
    return State(points=SQUARE.points())


def check(state: State) -> None:
    require(state, {**RANGES, "family": SHOWN, "rival": ["", *SHOWN], "page": PAGES})
    if state.attempt is not None and not state.shown.accepts(state.attempt):
        raise InputError(f"attempt must be the handles of a hypothesis of {state.family}")


def inputs(state: State) -> object:
    return state.points, state.family, state.page, state.rival


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    xy, shown = state.points.xy, state.shown
    result = Result(shown.explain(state.points))
    if state.page == DIMENSION_PAGE:
        result = replace(result, illustration=_illustrate(state, result.explanation))
    labellings = previous.labellings if previous else None
    if not (labellings and labellings.shown is shown and np.array_equal(labellings.xy, xy)):
        yield result
        labellings = _count(xy, shown)
    if len(labellings.xy) == len(xy):
        result = replace(result, shattered=labellings.shattered, labellings=labellings)
    else:
        result = replace(result, shattered=shown.shatters(xy))
    yield result
    if state.page == GROWTH_PAGE:
        growth = {shown: labellings.prefix_counts}
        if state.rival and state.rival != state.family:
            growth[SHOWN[state.rival]] = _count(xy, SHOWN[state.rival]).prefix_counts
        yield replace(result, growth=growth)


def _count(xy: Floats, shown: ShownClass) -> Labellings:
    """Of as many of the first points as the class can count."""
    first = xy[: shown.maths.count_limit]
    return Labellings(first, shown, shown.labellings(first))


def _illustrate(state: State, own: Explanation) -> Illustration | None:
    vc_dim = state.shown.maths.vc_dim
    if vc_dim is None:
        return Illustration(state.points, own) if len(state.points) else None
    if len(state.points) <= vc_dim:
        return None
    xy = state.points.xy[: vc_dim + 1]
    possible = state.shown.labellings(xy)
    # Every argument puts + on as many points as it can.
    labelling = max(set(range(2 ** len(xy))) - possible, key=lambda bits: (bits.bit_count(), -bits))
    points = PointSet.of(xy, labels_of(labelling, len(xy)))
    return Illustration(points, state.shown.explain(points))


def with_labelling(state: State, labelling: int) -> State:
    points = state.points.relabelled(labels_of(labelling, len(state.points)))
    return msgspec.structs.replace(state, points=points)


def stepped(state: State, step: int, skipping: Labellings | None) -> State:
    """The next or previous labelling in the gallery's order that is not possible in `skipping`."""
    if skipping and skipping.shattered:
        return state
    total = 2 ** len(state.points)
    labelling = (labelling_of(state.points.labels) - step) % total
    while skipping and labelling in skipping.possible:
        labelling = (labelling - step) % total
    return with_labelling(state, labelling)


def known_answer() -> KnownAnswer[State]:
    grid = PointSet.of([[x, y] for x in range(3) for y in range(3)])
    return KnownAnswer(lambda _state: State(points=grid, family="discs"), "108 of 512")
