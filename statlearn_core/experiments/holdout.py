"""Estimating a classifier's error on a test set.

The generator is uniform on [−1, 1]², the teacher is a line whose labels are flipped now and then,
and the learner puts its line halfway between the two classes' means.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import ClassVar, Literal

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.draws import Draws
from statlearn_core.estimation import binomial_interval, binomial_probabilities
from statlearn_core.experiments import stream
from statlearn_core.theory.areas import disagreement_rate

Redraw = Literal["test", "training", "both"]


@dataclass(frozen=True, eq=False)
class Test:
    teacher: Floats
    learned: Floats
    training: tuple[Floats, Ints]
    testing: tuple[Floats, Ints]
    row: tuple[float, ...]


@dataclass(frozen=True)
class Holdout:
    training_size: int
    test_size: int
    noise: float
    confidence: float
    redraw: Redraw

    columns: ClassVar[tuple[str, ...]] = (
        "true_error",
        "test_error",
        "exact_low",
        "exact_high",
        "normal_low",
        "normal_high",
    )

    def trial(self, seed: int, number: int) -> Test:
        angle, offset = stream(seed).uniform((0, -0.3), (2 * math.pi, 0.3), 2)
        teacher = np.array([math.cos(angle), math.sin(angle), offset])
        for_training = stream(seed, number * (self.redraw != "test"), 0)
        for_testing = stream(seed, number * (self.redraw != "training"), 1)
        training = self._draw(for_training, self.training_size, teacher)
        xy, labels = testing = self._draw(for_testing, self.test_size, teacher)
        learned = _between_means(*training)
        errors = int(np.count_nonzero((xy @ learned[:2] + learned[2] > 0) != (labels > 0)))
        true = self.noise + (1 - 2 * self.noise) * disagreement_rate(teacher, learned)
        row = (true, errors / self.test_size, *self._intervals(errors))
        return Test(teacher, learned, training, testing, row)

    def _draw(self, rng: Draws, count: int, teacher: Floats) -> tuple[Floats, Ints]:
        drawn = rng.random((count, 3))
        xy = 2 * drawn[:, :2] - 1
        above, flipped = xy @ teacher[:2] + teacher[2] > 0, drawn[:, 2] < self.noise
        return xy, np.where(above != flipped, 1, -1)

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


def _between_means(xy: Floats, labels: Ints) -> Floats:
    if labels.min() == labels.max():
        return np.array([0.0, 0.0, labels[0]])
    plus, minus = xy[labels > 0].mean(axis=0), xy[labels < 0].mean(axis=0)
    return np.append(plus - minus, (minus @ minus - plus @ plus) / 2)
