"""The points after the map, and a line that separates them there, or the reason that none does."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.kernels.common.fitting import Refusal, TrainingSet, learning
from statlearn_app.labs.kernels.state import State
from statlearn_core import shattering
from statlearn_core.learners.feature_maps import lift_as_on_paper
from statlearn_core.shattering import Explanation


@dataclass(frozen=True, eq=False)
class Lifted:
    points: PointSet
    explanation: Explanation
    twins: tuple[int, int] | None  # before the map


Result = Lifted | Refusal


def mapped(state: State) -> PointSet:
    return PointSet(lift_as_on_paper(state.feature_map, state.points.xy), state.points.labels)


def analyse(state: State, _previous: Result | None) -> Iterator[Result]:
    """Nothing is held out."""

    def learn(given: TrainingSet) -> Iterator[Lifted]:
        points = mapped(state)
        yield Lifted(points, shattering.explain(points.xy, points.labels), given.twins)

    return learning(state, np.arange(len(state.points)), learn)
