"""The points' own labels are the labelling under study."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from statlearn_app.labs.shattering.examples import SQUARE
from statlearn_app.values.lab_model import KnownAnswer
from statlearn_app.values.points import PointSet, PointState
from statlearn_core import shattering
from statlearn_core._arrays import Floats, Ints
from statlearn_core.hypotheses import CLASSES
from statlearn_core.hypotheses.base import labelling_of, labels_of
from statlearn_core.shattering import Dichotomies, Explanation

MOST_IN_GALLERY = 16


class State(PointState, frozen=True):
    family: str = "halfplanes"
    only_impossible: bool = False


@dataclass(frozen=True, eq=False)
class Census:
    """All labellings of one set of places by one class."""

    xy: Floats
    family: str
    found: Dichotomies

    def gallery(self, only_impossible: bool) -> Ints:
        """From all + to all −, as in the lecture's table."""
        listed = np.ones(2 ** len(self.xy), dtype=bool)
        if only_impossible:
            listed[list(self.found.labellings)] = False
        return np.flatnonzero(listed)[::-1]


@dataclass(frozen=True)
class Result:
    explanation: Explanation
    census: Census | None = None  # None while counting, and past the class's limit


def initial() -> State:
    return State(points=SQUARE.points())


def inputs(state: State) -> object:
    return state.points, state.family


def countable(state: State) -> bool:
    return len(state.points) <= CLASSES[state.family].count_limit


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    xy = state.points.xy
    result = Result(shattering.explain(xy, state.points.labels, state.family))
    census = previous.census if previous else None
    if not (census and census.family == state.family and np.array_equal(census.xy, xy)):
        yield result
        if not countable(state):
            return
        census = Census(xy, state.family, shattering.dichotomies(xy, state.family))
    yield replace(result, census=census)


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
    return KnownAnswer(lambda _state: State(points=grid), "58 of 512")
