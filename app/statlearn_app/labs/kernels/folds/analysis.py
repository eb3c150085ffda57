"""The fit to all the points, and then one without each fold."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from statlearn_app.contract.showing import Showing
from statlearn_app.labs.kernels.common import kernel
from statlearn_app.labs.kernels.common.fitting import (
    MOST_UPDATES,
    Refusal,
    TrainingSet,
    learning,
    refusal,
)
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.svm.analysis import MOST_STEPS, MOST_WORK
from statlearn_core.arrays import Ints
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Linear
from statlearn_core.learners.classifiers import Classifier, Network, Perceptron, Svm, Trained
from statlearn_core.validation import Round, rounds, split

MOST_LEFT_OUT = 1000
_TOO_MANY = refusal(
    f"Leave-one-out takes up to {MOST_LEFT_OUT:,} points.",
    "It needs a fit for each. For these points, choose k folds.",
)
_BETWEEN_RESULTS = 0.25  # seconds, since drawing each would take longer than making it


@dataclass(frozen=True, eq=False)
class Study:
    folds: Ints  # of each point
    whole: Trained
    rounds: tuple[Round, ...] = ()  # so far

    @property
    def count(self) -> int:
        return int(self.folds.max()) + 1

    @property
    def is_finished(self) -> bool:
        return len(self.rounds) == self.count

    @property
    def leaves_one_out(self) -> bool:
        return self.count == len(self.folds)

    @cached_property
    def wrong(self) -> list[int]:
        return sorted(at for one in self.rounds for at in one.held[one.wrong].tolist())

    @property
    def error(self) -> Fraction:
        return Fraction(len(self.wrong), len(self.folds))

    def round_of(self, point: int) -> Round | None:
        fold = int(self.folds[point])
        return self.rounds[fold] if fold < len(self.rounds) else None


Result = Study | Refusal
Now = Showing[State, Result]


def has_kernel(state: State) -> bool:
    return state.classifier in ("svm", "kernel_perceptron")


def classifier_of(state: State) -> Classifier:
    if state.classifier == "network":
        return Network(state.units, state.rate, state.epochs, state.seed)
    if state.classifier == "svm":
        cost = math.inf if state.hard else state.C
        return Svm(state.kernel_function, cost, most_steps=MOST_STEPS, most_work=MOST_WORK)
    function = state.kernel_function if has_kernel(state) else Linear()
    return Perceptron(function, state.bias, MOST_UPDATES)


def _folding(state: State) -> tuple[int, int | None]:
    """The number of folds, and the seed if they are shuffled."""
    size = len(state.points)
    count = size if state.folding == "single" else min(state.folds, size)
    return count, state.fold_seed if state.folding == "shuffled" else None


def inputs(state: State) -> object:
    return state.points, classifier_of(state), _folding(state)


def analyse(state: State, _previous: Result | None) -> Iterator[Result]:
    return learning(state, np.arange(len(state.points)), partial(_validate, state))


def _validate(state: State, given: TrainingSet) -> Iterator[Result]:
    count, seed = _folding(state)
    if count > MOST_LEFT_OUT:
        yield _TOO_MANY
        return
    if has_kernel(state):
        kernel.check_size(state)
    points, classifier = ExactPoints(given.xy), classifier_of(state)
    whole = classifier.train(points, given.labels, given.among)
    yield (study := Study(split(len(points), count, seed), whole))
    shown = time.monotonic()
    for one in rounds(points, given.labels, classifier, study.folds, whole):
        study = replace(study, rounds=(*study.rounds, one))
        if study.is_finished or time.monotonic() - shown > _BETWEEN_RESULTS:
            yield study
            shown = time.monotonic()


def study_of(now: Now) -> Study | None:
    return now.result if isinstance(now.result, Study) else None


def chosen_point(now: Now) -> int | None:
    """The user's choice while that point exists, or else the first that is wrong."""
    if not (study := study_of(now)):
        return None
    if (chosen := now.state.left_out) is not None and chosen < len(study.folds):
        return chosen
    return study.wrong[0] if study.wrong else 0


def chosen_round(now: Now) -> Round | None:
    study, point = study_of(now), chosen_point(now)
    return study.round_of(point) if study and point is not None else None
