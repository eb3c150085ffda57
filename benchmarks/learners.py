"""The learners beside scikit-learn, over several seeds and kinds of data."""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

from benchmarks import inputs
from benchmarks.measuring import Rows, require_same
from benchmarks.seeds import Times, faster_over, race, within_over
from statlearn_core import margins, perceptron, svm
from statlearn_core.arrays import Floats, Ints
from statlearn_core.experiments import datasets
from statlearn_core.experiments.datasets import Sample
from statlearn_core.kernels import Linear, Rbf
from statlearn_core.learners.svm_dual.machine import Machine
from statlearn_core.learners.svm_dual.pairs import TOLERANCE

_MOST_PASSES = 30
# On unscaled features libsvm would run for minutes, so it is cut short after so many steps.
_HARD_STEPS, _SOFT_STEPS = 5000, 1_000_000

# Each kind of data, with the most times scikit-learn's time that the perceptron may take on it.
_PERCEPTRON_DATA = [
    ("wide margin", inputs.wide, None),
    ("narrow margin", inputs.narrow, None),
    ("overlapping", inputs.overlapping, 8),
    ("unscaled", inputs.unscaled, 8),
]


def _labs_own(seed: int, count: int) -> Sample:
    """The labs' separable example: equal classes, two decimal places and a margin of 0.1."""
    return datasets.separable(seed, count, 0.1)


def _far_apart(seed: int, count: int) -> Sample:
    return datasets.separable(seed, count, 1)


def _over_seeds(kind: inputs.Kind, count: int, one: Callable[[Floats, Ints], Times]) -> list[Times]:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return [one(*kind(seed, count)) for seed in inputs.SEEDS]


def _perceptron(X: Floats, y: Ints) -> Times:
    train = partial(perceptron.train, X, y, bias="unit")
    history = train(max_updates=200_000).history
    passes = min(history.checks // len(y), _MOST_PASSES)
    ours = partial(train, max_updates=history.updates_within(passes * len(y)))
    rival = Perceptron(shuffle=False, tol=None, max_iter=passes)
    times, run = race(ours, partial(rival.fit, X, y)), ours()
    require_same(np.allclose([*rival.coef_[0], *rival.intercept_], [*run.w, run.b]), "w and b")
    return times


def perceptron_run() -> Rows:
    for name, kind, most in _PERCEPTRON_DATA:
        times = _over_seeds(kind, 10_000, _perceptron)
        yield within_over(f"Perceptron, 10,000 points, {name}", "scikit-learn", times, most)


def _margin(X: Floats, y: Ints, most_steps: int = -1) -> Times:
    rival = SVC(kernel="linear", C=1e8, max_iter=most_steps)
    times = race(partial(margins.max_margin, X, y), partial(rival.fit, X, y))
    theirs = (y * rival.decision_function(X)).min() / np.linalg.norm(rival.coef_)
    best = margins.max_margin(X, y)
    assert best.w is not None and best.support is not None and best.b is not None and best.gamma
    distances = y * (X @ best.w + best.b) / np.linalg.norm(best.w)
    require_same(np.isclose(distances.min(), best.gamma), "w and b")
    nearest = np.flatnonzero(np.isclose(distances, best.gamma, rtol=1e-8, atol=0))
    require_same(np.array_equal(nearest, best.support), "the nearest points")
    share = theirs / best.gamma
    require_same(share <= 1 + 1e-9 and (share > 0.98 or most_steps > 0), "the margin")
    return times


def maximal_margin() -> Rows:
    kinds = _far_apart, _labs_own, inputs.wide, inputs.narrow
    times = [pair for kind in kinds for pair in _over_seeds(kind, 10_000, _margin)]
    times += _over_seeds(inputs.unscaled, 10_000, partial(_margin, most_steps=_HARD_STEPS))
    yield faster_over("Maximal margin, 10,000 points", "libsvm", times)


def _require_the_same_machine(machine: Machine, rival: SVC, X: Floats) -> None:
    alpha = np.zeros(len(X))
    alpha[rival.support_] = abs(rival.dual_coef_[0])
    require_same(machine.converged, "convergence")
    require_same(np.isclose(machine.b, rival.intercept_[0], rtol=0.01, atol=0.01), "b")
    # Neighbours can trade their α with hardly any change in f, so they are compared in total.
    require_same(abs(machine.alpha - alpha).sum() <= 0.05 * alpha.sum(), "α")
    scores = machine.decision_function(X), rival.decision_function(X)
    require_same(np.allclose(*scores, atol=0.01), "the scores")


def _rbf(X: Floats, y: Ints) -> Times:
    rival, ours = SVC(gamma=0.5, tol=TOLERANCE), partial(svm.fit, X, y, Rbf(0.5))
    times = race(ours, partial(rival.fit, X, y))
    _require_the_same_machine(ours(), rival, X)
    return times


def rbf_svm() -> Rows:
    kinds = inputs.wide, inputs.narrow, inputs.overlapping, inputs.unscaled
    times = [pair for kind in kinds for pair in _over_seeds(kind, 1000, _rbf)]
    yield within_over("RBF SVM, cold, 1,000 points", "libsvm", times)


def _linear(X: Floats, y: Ints) -> Times:
    def objective(w: Floats, b: float) -> float:
        return float(w @ w / 2 + np.maximum(0, 1 - y * (X @ w + b)).sum())

    rival = SVC(kernel="linear", tol=TOLERANCE, max_iter=_SOFT_STEPS)
    ours = partial(svm.fit, X, y, Linear())
    times, machine = race(ours, partial(rival.fit, X, y)), ours()
    assert machine.w is not None
    least = objective(machine.w, machine.b)
    require_same(least <= objective(rival.coef_[0], rival.intercept_[0]) * (1 + 1e-9), "w and b")
    # Where libsvm was cut short, the dual's value is what shows that α is optimal too.
    summed = (machine.alpha * y) @ (X - X.mean(axis=0))
    require_same(np.isclose(machine.alpha.sum() - summed @ summed / 2, least, rtol=1e-6), "α")
    require_same(np.allclose(machine.decision_function(X), X @ machine.w + machine.b), "the scores")
    return times


def _off_centre(seed: int, count: int) -> Sample:
    X, y = inputs.overlapping(seed, count)
    return X + 12, y


def linear_svm() -> Rows:
    times = _over_seeds(_off_centre, 1000, _linear)
    yield within_over("Linear SVM, cold, 1,000 points, overlapping, off centre", "libsvm", times)
    kind = inputs.unscaled_overlapping
    times = [pair for count in (60, 600) for pair in _over_seeds(kind, count, _linear)]
    name = "Linear SVM, cold, 60 and 600 points, unscaled and overlapping"
    yield within_over(name, "libsvm, cut short", times)


BENCHMARKS = [perceptron_run, maximal_margin, rbf_svm, linear_svm]
