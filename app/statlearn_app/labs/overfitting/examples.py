"""Samples of known noisy curves."""

from dataclasses import dataclass

import numpy as np

from statlearn_app.drawing.points import XY, Caption, Example, PointSet
from statlearn_core.draws import Draws
from statlearn_core.experiments.noisy_curves import NoisyCurve

_SINE = NoisyCurve(lambda t: np.sin(2 * np.pi * t), 0.25)

SOURCES = {
    "Sine, 10 points": (_SINE, 10),
    "Sine, 25 points": (_SINE, 25),
    "Sine, 100 points": (_SINE, 100),
    "Straight line": (NoisyCurve(lambda t: 2 * t - 1, 0.3), 15),
    "Parabola": (NoisyCurve(lambda t: 8 * (t - 0.4) ** 2, 0.3), 20),
    "Years 2000 to 2010": (NoisyCurve(lambda t: 50 + 40 * t**3, 4, 2000, 2010), 22),
}


@dataclass(frozen=True)
class _Sampled(Example):
    def points(self, seed: int = 1) -> PointSet:
        return PointSet.of(*self.make(seed), Caption(self.title, seed, XY))


def _example(title: str) -> Example:
    curve, count = SOURCES[title]
    return _Sampled(title, lambda seed: (curve.sample(Draws(seed), count), [1] * count))


EXAMPLES = [_example(title) for title in SOURCES]
