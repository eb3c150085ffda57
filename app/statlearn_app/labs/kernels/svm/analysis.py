"""Training the machine, with a soft margin or a hard one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from statlearn_app.drawing.regions import Surface, point_by_point
from statlearn_app.labs.kernels.common import kernel
from statlearn_app.labs.kernels.common.far_field import far_field
from statlearn_app.labs.kernels.common.fitting import Fit, Refusal, TrainingSet, learning, refusal
from statlearn_app.labs.kernels.state import State
from statlearn_core.arrays import Floats
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Overlap
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.conflicts import smallest_conflict
from statlearn_core.kernels import Rbf
from statlearn_core.learners.svm_dual.machine import Machine
from statlearn_core.learners.svm_dual.optimum import NoHardMargin
from statlearn_core.learners.svm_dual.training import TooNarrow, hard_margin, soft_margin

MOST_STEPS = 60_000
MOST_WORK = 15e6
TOO_NARROW = refusal(
    "A hard margin exists, but is too narrow to compute with.",
    "Its α would exceed 10³⁰⁰. Use larger coordinates, or a kernel with a larger γ.",
)
_FEWEST_TO_RESTART = 40
_ROUNDING = 1e-7  # a smaller slack is none
_NEGLIGIBLE = 1e-130  # products of smaller factors could be subnormal, which is very slow


@dataclass(frozen=True, eq=False)
class SvmFit(Fit):
    machine: Machine  # at its optimum

    def scores(self, state: State, xy: Floats) -> Floats:
        return self.machine.decision_function(xy)

    def surface(self, state: State) -> Surface:
        machine = self.machine
        if far := far_field(machine):
            return point_by_point(far.for_drawing(machine.decision_function))
        is_in_floats = machine.lowered is machine.kernel and not machine.delicate
        if is_in_floats and isinstance(machine.kernel, Rbf):
            return partial(rbf_surface, machine)
        return super().surface(state)

    def slacks(self, state: State, scores: Floats) -> Floats:
        """Of the training points, given the scores of all. Only one with α = C can have any."""
        short_of = 1 - (state.points.labels * scores)[state.training]
        return np.where(
            (self.machine.alpha == self.machine.C) & (short_of > _ROUNDING), short_of, 0
        )

    def advice(self, state: State) -> str:
        if state.kernel == "linear":
            return "A line can separate them, but at this C it does not pay. Raise C."
        return "Try a larger C, or a kernel that bends more."


@dataclass(frozen=True)
class Inseparable:
    """The points that rule a hard margin out, and their figure if it has a name."""

    indices: tuple[int, ...]
    witness: Witness | None


@dataclass(frozen=True)
class Unfinished:
    """The solver reached its limit of work."""


Result = SvmFit | Refusal | Inseparable | Unfinished


def inputs(state: State) -> object:
    return kernel.inputs(state), state.C, state.hard


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    last = previous.machine if isinstance(previous, SvmFit) else None
    learn = partial(_hard_margin, state) if state.hard else partial(_soft_margin, state, last)
    return learning(state, state.training, learn)


def rbf_surface(machine: Machine, xs: Floats, ys: Floats) -> Floats:
    """The kernel is a product over the axes, so a grid needs it only once a row and a column."""
    across, up = (
        machine.kernel.matrix(places[:, None], machine.centres[:, [axis]])
        for axis, places in enumerate((xs, ys))
    )
    across[across < _NEGLIGIBLE] = up[up < _NEGLIGIBLE] = 0
    return (up * (machine.alpha * machine.labels)[machine.support]) @ across.T + machine.b


def _soft_margin(state: State, last: Machine | None, given: TrainingSet) -> Iterator[Result]:
    """A restart is quick, but where it may depend on the way there, a fresh fit follows."""
    twins, lines_fail = given.twins, state.kernel == "linear" and given.lines_fail
    kernel.check_size(state)
    for start in [last, None] if last and len(given.labels) >= _FEWEST_TO_RESTART else [None]:
        points, function = ExactPoints(given.xy), state.kernel_function
        machine = soft_margin(points, given.labels, function, state.C, start, MOST_STEPS, MOST_WORK)
        if machine.converged:
            yield SvmFit(machine, twins=twins, lines_fail=lines_fail)
            if _is_the_only_optimum(machine):
                return
        elif start is None:
            yield Unfinished()


def _is_the_only_optimum(machine: Machine) -> bool:
    """The RBF kernel's Gram matrix is regular, so only copies of a point can share their α."""
    optimum = machine.optimum
    return bool(optimum and isinstance(machine.kernel, Rbf) and not optimum.other_alphas)


def _hard_margin(state: State, given: TrainingSet) -> Iterator[Result]:
    points = ExactPoints(given.xy)
    kernel.check_size(state)
    try:
        machine = hard_margin(points, given.labels, state.kernel_function, MOST_STEPS, MOST_WORK)
    except NoHardMargin as proof:
        yield _inseparable(state, given, points, list(proof.indices))
    except TooNarrow:
        yield TOO_NARROW
    else:
        yield SvmFit(machine) if machine else Unfinished()


def _inseparable(
    state: State, given: TrainingSet, points: ExactPoints, rows: list[int]
) -> Inseparable:
    indices = tuple(given.among[rows].tolist())
    if state.kernel != "linear" and np.ptp(points.floats[rows], axis=0).any():
        return Inseparable(indices, None)
    overlap = Overlap(tuple(range(len(indices))))
    few = smallest_conflict(points.subset(rows), given.labels[rows], overlap)
    witness = Witness(few.kind, tuple(tuple(indices[at] for at in part) for part in few.parts))
    return Inseparable(witness.indices, witness)
