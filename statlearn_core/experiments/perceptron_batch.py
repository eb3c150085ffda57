"""The perceptron on random targets in [−1, 1]²: unit rule, a random mistake each step."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.experiments import stream
from statlearn_core.learners.novikoff import guarantee
from statlearn_core.perceptron import train
from statlearn_core.theory.areas import disagreement_rate

_BUDGET = 10_000_000


@dataclass(frozen=True, eq=False)
class Trial:
    target: Floats
    learned: Floats
    xy: Floats
    labels: Ints
    row: tuple[float, float, float]


@dataclass(frozen=True)
class PerceptronBatch:
    n: int

    columns: ClassVar[tuple[str, ...]] = ("updates", "mistake_bound", "true_error")

    def trial(self, seed: int, number: int) -> Trial:
        """The bound is NaN where only one label occurs."""
        rng = stream(seed, number)
        (ax, ay), (bx, by) = rng.uniform(-1, 1, (2, 2))
        target = np.array([ay - by, bx - ax, ax * by - ay * bx])
        order_seed = int(rng.integers(0, 2**32))
        xy = rng.uniform(-1, 1, (self.n, 2)).round(6)
        labels = np.where(xy @ target[:2] + target[2] > 0, 1, -1)
        run = train(
            xy, labels, bias="unit", max_updates=_BUDGET, order="random_mistake", seed=order_seed
        )
        bound = guarantee(run.history.examples.points, labels, "unit").bound
        learned = np.append(run.w, run.b)
        row = len(run.mistakes), float(bound or math.nan), disagreement_rate(target, learned)
        return Trial(target, learned, xy, labels, row)
