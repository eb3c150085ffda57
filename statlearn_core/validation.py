"""Leave-one-out and k-fold cross-validation of a classifier (Stone, 1974)."""

import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core.arrays import Bools, Floats, InputError, Ints, as_whole, frozen
from statlearn_core.exact.points import ExactPoints, as_examples
from statlearn_core.learners.classifiers import (
    Classifier,
    Network,
    Outcome,
    Perceptron,
    Svm,
    Trained,
)
from statlearn_core.progress import as_one_step
from statlearn_core.theory.folds import consecutive_folds, deal_folds

__all__ = ["Network", "Perceptron", "Svm", "cross_validate"]


@dataclass(frozen=True, eq=False)
class Round:
    """One fold's points, and what the fit to all the others says of each."""

    held: Ints
    trained: Trained
    scores: Sequence[Fraction | float]  # as `Trained.scores` gives them, or none without a fit
    predictions: Ints  # 0 where there is no answer
    wrong: Bools


@dataclass(frozen=True, eq=False)
class Validation:
    """The arrays have shape (n,), and `outcomes` has an entry for each fold."""

    error: Fraction
    outcomes: tuple[Outcome, ...] = field(repr=False)
    folds: Ints = field(repr=False)
    scores: Floats = field(repr=False)
    predictions: Ints = field(repr=False)
    wrong: Bools = field(repr=False)


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    classifier: Classifier,
    folds: int | None = None,
    seed: int | None = None,
) -> Validation:
    """Score each row of X, of shape (n, d), by the fit without its fold. y has shape (n,).

    Without `folds`, each point is a fold. Folds are consecutive, unless a `seed` shuffles them.
    The label is +1 only where the score is above 0. An SVM that is trained on one label says that
    label, and a point whose fold leaves no fit at all counts as wrong. Neither has a score.

    >>> import math
    >>> found = cross_validate([[0], [1], [2], [6]], [-1, -1, 1, 1], Svm(C=math.inf))
    >>> found.scores.tolist(), found.error
    ([-3.0, 0.0, -0.6, 9.0], Fraction(1, 4))
    """
    if not isinstance(classifier, Classifier):
        raise InputError(
            "classifier must be validation.Svm(), Perceptron() or Network(), "
            f"got {reprlib.repr(classifier)}"
        )
    given, labels = as_examples(X, y)
    points, size = ExactPoints(given.floats), len(labels)
    if size < 2:
        raise InputError("X must hold at least 2 points, so that one can be left out")
    count = size if folds is None else as_whole(folds, "folds", least=2, most=size)
    dealt = split(size, count, None if seed is None else as_whole(seed, "seed"))
    whole = classifier.train(points, labels, np.arange(size))
    scores, predictions, outcomes = np.full(size, np.nan), np.zeros(size, dtype=np.int64), []
    for one in rounds(points, labels, classifier, dealt, whole):
        scores[one.held] = [*map(float, one.scores)] or np.nan
        predictions[one.held] = one.predictions
        outcomes.append(one.trained.outcome)
    wrong = predictions != labels
    error = Fraction(int(wrong.sum()), size)
    return Validation(
        error, tuple(outcomes), frozen(dealt), frozen(scores), frozen(predictions), frozen(wrong)
    )


def split(size: int, folds: int, seed: int | None) -> Ints:
    """Each point's fold, counted from 0."""
    return consecutive_folds(size, folds) if seed is None else deal_folds(size, folds, seed)


def rounds(
    points: ExactPoints, labels: Ints, classifier: Classifier, folds: Ints, whole: Trained
) -> Iterator[Round]:
    """One for each fold, as it is made. `whole` is the fit to all, which may spare some others."""
    count = int(folds.max()) + 1
    for fold in range(count):
        held, rest = np.flatnonzero(folds == fold), np.flatnonzero(folds != fold)
        with as_one_step(fold / count):
            is_spared = classifier.same_without(whole, held)
            trained = whole if is_spared else classifier.train(points, labels, rest)
            scores = trained.scores(points, held) if trained.decision_function else []
        if scores:
            predictions = np.array([1 if score > 0 else -1 for score in scores])
        else:
            predictions = np.full(
                len(held), labels[rest[0]] if trained.outcome == "one_label" else 0
            )
        yield Round(held, trained, scores, predictions, predictions != labels[held])
