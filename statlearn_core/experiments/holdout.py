"""Estimating a classifier's error on a test set.

The generator is uniform on [−1, 1]², the teacher is a line whose labels are flipped now and then,
and the learner puts its line halfway between the two classes' means, or searches at random.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import NormalDist
from typing import ClassVar, Literal

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.draws import Draws
from statlearn_core.estimation import binomial_interval, binomial_probabilities
from statlearn_core.experiments import stream
from statlearn_core.theory.areas import disagreement_rate

Redraw = Literal["test", "training", "both", "run", "all"]
Learner = Literal["means", "search"]
Examples = tuple[Floats, Ints]

TRIES = 30  # lines, in a random search
# Whether a trial has a new test set, a new training set, and a new run of the learner.
_REDRAWN = {
    "test": (1, 0, 0),
    "training": (0, 1, 0),
    "run": (0, 0, 1),
    "both": (1, 1, 0),
    "all": (1, 1, 1),
}


@dataclass(frozen=True, eq=False)
class Test:
    teacher: Floats
    learned: Floats
    training: Examples
    testing: Examples
    row: tuple[float, ...]


@dataclass(frozen=True)
class Holdout:
    training_size: int
    test_size: int
    noise: float
    confidence: float
    redraw: Redraw
    learner: Learner = "means"

    columns: ClassVar[tuple[str, ...]] = (
        "true_error",
        "test_error",
        "exact_low",
        "exact_high",
        "normal_low",
        "normal_high",
    )

    def trial(self, seed: int, number: int) -> Test:
        teacher, (new_test, new_training, new_run) = _teacher(seed), _REDRAWN[self.redraw]
        training = self.draw(seed, number * new_training, teacher, for_test=False)
        testing = self.draw(seed, number * new_test, teacher, for_test=True)
        learned = self.learn(seed, number * new_run, training)
        errors = _errors(learned, testing)
        true = self.noise + (1 - 2 * self.noise) * disagreement_rate(teacher, learned)
        row = (true, errors / self.test_size, *self._intervals(errors))
        return Test(teacher, learned, training, testing, row)

    def draw(self, seed: int, number: int, teacher: Floats, for_test: bool) -> Examples:
        count = self.test_size if for_test else self.training_size
        drawn = stream(seed, number, int(for_test)).random((count, 3))
        xy = 2 * drawn[:, :2] - 1
        above, flipped = xy @ teacher[:2] + teacher[2] > 0, drawn[:, 2] < self.noise
        return xy, np.where(above != flipped, 1, -1)

    def learn(self, seed: int, number: int, training: Examples) -> Floats:
        if self.learner == "means":
            return _between_means(*training)
        return _random_search(stream(seed, number, 2), *training)

    def _intervals(self, errors: int) -> tuple[float, float, float, float]:
        rate, z = errors / self.test_size, -NormalDist().inv_cdf((1 - self.confidence) / 2)
        reach = z * math.sqrt(rate * (1 - rate) / self.test_size)
        low, high = binomial_interval(errors, self.test_size, self.confidence)
        return low, high, rate - reach, rate + reach

    def exact_coverage(self, true_error: float) -> tuple[float, float]:
        """How often the exact and the normal interval hold this true error."""
        counts = np.arange(self.test_size + 1)
        chances = binomial_probabilities(counts.astype(float), self.test_size, true_error)
        likely = counts[chances > 1e-15]
        ends = np.array([self._intervals(errors) for errors in likely.tolist()])
        covered = (ends[:, ::2] <= true_error) & (true_error <= ends[:, 1::2])
        exact, normal = chances[likely] @ covered
        return float(exact), float(normal)


@dataclass(frozen=True)
class Sources:
    """The test error when one source of variation is redrawn alone, and when all three are."""

    test: Holdout  # which redraws all

    columns: ClassVar[tuple[str, ...]] = ("new_test_set", "new_training_set", "new_run", "all_new")

    def trial(self, seed: int, number: int) -> Test:
        first, new = _first_trial(self.test, seed), self.test.trial(seed, number)
        errors = (
            _errors(first.learned, new.testing),
            _errors(self.test.learn(seed, 0, new.training), first.testing),
            _errors(self.test.learn(seed, number, first.training), first.testing),
        )
        return replace(new, row=(*(count / self.test.test_size for count in errors), new.row[1]))

    def exact_test_spread(self, seed: int) -> float:
        """The standard deviation with a new test set alone, where the errors are binomial."""
        true = _first_trial(self.test, seed).row[0]
        return math.sqrt(max(true * (1 - true), 0) / self.test.test_size)


@lru_cache(1)
def _first_trial(test: Holdout, seed: int) -> Test:
    return test.trial(seed, 0)


def _teacher(seed: int) -> Floats:
    angle, offset = stream(seed).uniform((0, -0.3), (2 * math.pi, 0.3), 2)
    return np.array([math.cos(angle), math.sin(angle), offset])


def _errors(line: Floats, examples: Examples) -> int:
    xy, labels = examples
    return int(np.count_nonzero((xy @ line[:2] + line[2] > 0) != (labels > 0)))


def _random_search(rng: Draws, xy: Floats, labels: Ints) -> Floats:
    """Of some random lines, the first with the fewest training errors."""
    angles, offsets = rng.uniform((0, -0.5), (2 * math.pi, 0.5), (TRIES, 2)).T
    lines = np.column_stack([np.cos(angles), np.sin(angles), offsets])
    wrong = (xy @ lines[:, :2].T + offsets > 0) != (labels[:, None] > 0)
    best: Floats = lines[wrong.sum(axis=0).argmin()]
    return best


def _between_means(xy: Floats, labels: Ints) -> Floats:
    if labels.min() == labels.max():
        return np.array([0.0, 0.0, labels[0]])
    plus, minus = xy[labels > 0].mean(axis=0), xy[labels < 0].mean(axis=0)
    return np.append(plus - minus, (minus @ minus - plus @ plus) / 2)
