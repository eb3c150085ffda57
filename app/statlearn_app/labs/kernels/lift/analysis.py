"""The points after the map, and a hyperplane among them, or the reason that none separates them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import msgspec
import numpy as np

from statlearn_app.drawing.points import Caption, PointSet
from statlearn_app.labs.kernels.common.fitting import (
    MOST_UPDATES,
    Refusal,
    TrainingSet,
    learning,
    refusal,
)
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.svm import analysis as svm
from statlearn_app.text.feature_maps import feature_name
from statlearn_core import shattering
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.zeros import Zero, zeros
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.conflicts import hull_conflict
from statlearn_core.hypotheses.regions import HalfSpace
from statlearn_core.kernels import Features
from statlearn_core.learners.dual_perceptron import DualRun, train_dual
from statlearn_core.learners.feature_space import Separator, conflict_after
from statlearn_core.learners.svm_dual.machine import Machine

_LONGEST_NAME = 24
_UNFINISHED = refusal(
    "The SVM’s optimum was not reached, so no boundary is drawn.",
    "Use fewer points or features, or coordinates nearer to 1 in size.",
)


@dataclass(frozen=True, eq=False)
class Lifted:
    """The ready-made maps have a plain line, and neither a `machine` nor a `run`."""

    kernel: Features
    before: ExactPoints
    points: PointSet  # after the map
    twins: tuple[int, int] | None  # before the map
    witness: Witness | None = None  # that no hyperplane separates the points
    plane: Separator | None = None
    machine: Machine | None = None
    run: DualRun | None = None
    zeros: tuple[Zero, ...] = ()  # of the score, for points on a line

    @cached_property
    def scores(self) -> list[Fraction]:
        return self.plane.scores(self.before) if self.plane else []

    @cached_property
    def wrong(self) -> int:
        """The number of points that the plane does not put on their own side."""
        pairs = zip(self.points.labels.tolist(), self.scores, strict=False)
        return sum(label * score.numerator <= 0 for label, score in pairs)


Result = Lifted | Refusal


def inputs(state: State) -> object:
    learner = (state.learner, state.C, state.bias) if state.has_own_map else None
    return state.points, state.on_a_line, state.map_function, learner


def mapped(state: State) -> PointSet:
    kernel = state.map_function
    names = [feature_name(each, state.on_a_line) for each in kernel.features]
    axes = [
        name if len(name) <= _LONGEST_NAME else f"feature {at}" for at, name in enumerate(names, 1)
    ]
    xy = kernel.mapped_as_on_paper(ExactPoints(state.points.xy))
    return PointSet(xy, state.points.labels, Caption(axes=tuple(axes)))


def analyse(state: State, _previous: Result | None) -> Iterator[Result]:
    """Nothing is held out."""

    def learn(given: TrainingSet) -> Iterator[Result]:
        state.map_function.ceiling(given.xy)
        lifted = Lifted(state.map_function, ExactPoints(given.xy), mapped(state), given.twins)
        found = _learnt(state, lifted) if state.has_own_map else _with_plain_line(lifted)
        if isinstance(found, Lifted) and found.plane and state.on_a_line:
            found = replace(found, zeros=tuple(zeros(found.plane.score)))
        yield found

    return learning(state, np.arange(len(state.points)), learn)


def _with_plain_line(lifted: Lifted) -> Lifted:
    found = shattering.explain(lifted.points.xy, lifted.points.labels)
    line = found.hypothesis
    plane = Separator(lifted.kernel, line.w, line.b) if isinstance(line, HalfSpace) else None
    return replace(lifted, witness=found.witness, plane=plane)


def _learnt(state: State, lifted: Lifted) -> Result:
    kernel, points, labels = lifted.kernel, lifted.before, lifted.points.labels
    if conflict := conflict_after(kernel, points, labels):
        lifted = replace(lifted, witness=hull_conflict(conflict, labels))
    if state.learner == "perceptron":
        run = train_dual(points.floats, labels, kernel, MOST_UPDATES, state.bias)
        return replace(
            lifted, run=run, plane=Separator.after_updates(kernel, run, len(run.mistakes))
        )
    is_hard = state.learner == "hard"
    if is_hard and lifted.witness:
        return lifted
    asked = msgspec.structs.replace(state, kernel="features", hard=is_hard, held_out=0.0)
    *_, fit = svm.analyse(asked, None)
    if not isinstance(fit, svm.SvmFit):
        return fit if isinstance(fit, Refusal) else _UNFINISHED
    return replace(lifted, machine=fit.machine, plane=fit.machine.separator(points))
