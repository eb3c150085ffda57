"""AdaBoost beside scikit-learn's with stumps, and on ten times the points."""

from functools import partial
from itertools import product

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from benchmarks import inputs
from benchmarks.measuring import Rows, require_same
from benchmarks.seeds import Times, race, tenfold, within_over
from statlearn_core.arrays import Floats, Ints
from statlearn_core.boosting import adaboost
from statlearn_core.experiments.datasets import Sample

_ROUNDS = 100


def _on_a_grid(seed: int, count: int) -> Sample:
    """With few values, equal points abound, and ε comes too near ½ for floats."""
    X, y = inputs.overlapping(seed, count)
    return X.round().clip(-1, 1), y


def _mirrored(seed: int, count: int) -> Sample:
    """Swapping the two features changes nothing, so stumps tie exactly."""
    X, y = inputs.overlapping(seed, count // 2)
    return np.vstack([X, X[:, ::-1]]), np.tile(y, 2)


def _nested(seed: int, count: int) -> Sample:
    """Three stumps fit it, so most weights soon fall below the rounding of the others."""
    X, _ = inputs.wide(seed, count)
    return X, np.where((X > 0).all(axis=1), 1, -1)


def _ten_features(seed: int, count: int) -> Sample:
    X = np.random.default_rng(seed).normal(size=(count, 10))
    return X, np.where((X**2).sum(axis=1) > 9.34, 1, -1)


_KINDS: list[inputs.Kind] = [
    inputs.narrow,
    inputs.overlapping,
    inputs.unscaled_overlapping,
    _on_a_grid,
    _mirrored,
    _nested,
    _ten_features,
]
_CASES = list(product(_KINDS, inputs.SEEDS))


def _boosting(X: Floats, y: Ints) -> Times:
    """Its trees split by impurity, so the two choose other stumps, and need only fit as well."""
    rival = AdaBoostClassifier(DecisionTreeClassifier(max_depth=1), n_estimators=_ROUNDS)
    ours = partial(adaboost, X, y, _ROUNDS)
    times, run = race(ours, partial(rival.fit, X, y)), ours()
    margins = y * run.decision_function(X)
    require_same(len(run.alpha) >= len(rival.estimators_), "the number of rounds")
    require_same(np.isclose(np.exp(-margins).mean(), run.bound[-1]), "the loss")
    require_same((margins > 0).mean() >= rival.score(X, y) - 0.03, "the training error")
    return times


def rounds() -> Rows:
    times = [_boosting(*kind(seed, 1000)) for kind, seed in _CASES]
    yield within_over("AdaBoost, 100 rounds, 1,000 points", "scikit-learn", times)


def more_points() -> Rows:
    pairs = [
        (
            partial(adaboost, *kind(seed, 10_000), _ROUNDS),
            partial(adaboost, *kind(seed, 1000), _ROUNDS),
        )
        for kind, seed in _CASES
    ]
    made = {len(work().alpha) for pair in pairs for work in pair}
    require_same(made == {_ROUNDS}, "the number of rounds")  # a perfect stump ends a run
    yield tenfold("AdaBoost, 100 rounds, 10,000 points", "1,000 points", pairs, 1)


BENCHMARKS = [rounds, more_points]
