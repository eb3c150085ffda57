"""Learning a hidden concept by the most specific hypothesis that covers a sample's + points.

"shift" trains on only part of the distribution that tests, and "noise" flips training labels.
"""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np

from statlearn_core import bounds
from statlearn_core.arrays import Bools, Floats
from statlearn_core.draws import Draws
from statlearn_core.estimation import binomial_probabilities
from statlearn_core.experiments import stream

Breach = Literal["none", "shift", "noise"]
NOISE = 0.1


@dataclass(frozen=True, eq=False)
class Game:
    """A concept and a hypothesis are boxes: rows of least and greatest values. None is empty."""

    concept: Floats
    sample: Floats
    positive: Bools
    error: float
    enough: float  # the n from which on the error stayed within ε; infinite if it did not get there

    @property
    def hypothesis(self) -> Floats | None:
        held = self.sample[self.positive]
        return np.array([held.min(axis=0), held.max(axis=0)]) if len(held) else None

    @property
    def row(self) -> tuple[float, float]:
        return self.error, self.enough


@dataclass(frozen=True)
class PacGame(ABC):
    n: int
    epsilon: float
    delta: float
    breach: Breach

    columns: ClassVar[tuple[str, ...]] = ("true_error", "examples_needed")

    @property
    @abstractmethod
    def asked(self) -> int:
        """The n that the bound asks for."""

    @property
    @abstractmethod
    def failure_bound(self) -> float: ...

    @abstractmethod
    def concept(self, seed: int) -> Floats: ...

    @abstractmethod
    def _draw(self, rng: Draws, count: int, concept: Floats) -> Floats: ...

    @abstractmethod
    def _mass(self, low: Floats, high: Floats) -> Floats:
        """The test distribution's mass in each box."""

    @abstractmethod
    def _failure_given(self, positives: Floats, mass: float) -> Floats:
        """The chance of an error above ε after that many + points, for a concept heavier than ε."""

    def trial(self, seed: int, number: int) -> Game:
        concept, rng = self.concept(seed), stream(seed, number)
        sample = self._draw(rng, max(self.n, self.asked), concept)
        positive = ((concept[0] <= sample) & (sample <= concept[1])).all(axis=1)
        if self.breach == "noise":
            positive = positive ^ (stream(seed, number, 1).random(len(sample)) < NOISE)
        held, mass = sample[positive], self._mass(*concept)
        low, high = np.minimum.accumulate(held), np.maximum.accumulate(held)
        both = self._mass(np.maximum(low, concept[0]), np.minimum(high, concept[1]))
        by_positives = np.append(mass, mass + self._mass(low, high) - 2 * both)
        errors = by_positives[np.append(0, positive.cumsum())]  # after 0, 1, 2, … examples
        failing = np.flatnonzero(errors > self.epsilon)
        enough = math.inf if errors[-1] > self.epsilon else float(failing.max(initial=-1) + 1)
        return Game(concept, sample[: self.n], positive[: self.n], float(errors[self.n]), enough)

    def concept_mass(self, seed: int) -> float:
        """The error of always saying −."""
        return float(self._mass(*self.concept(seed)))

    def exact_failure(self, seed: int, n: int) -> float:
        """P(error > ε) while the assumptions hold."""
        return self.failure_for_mass(self.concept_mass(seed), n)

    def failure_for_mass(self, mass: float, n: int) -> float:
        """The same, for any concept of this mass, within which P is even."""
        counts = np.arange(n + 1.0)
        if mass <= self.epsilon:
            return 0
        return float(binomial_probabilities(counts, n, mass) @ self._failure_given(counts, mass))

    def exact_enough(self, seed: int) -> int:
        return bisect_left(
            range(self.asked), True, key=lambda n: self.exact_failure(seed, n) <= self.delta
        )


@dataclass(frozen=True)
class RectangleGame(PacGame):
    """Points are uniform on the unit square."""

    @property
    def asked(self) -> int:
        return math.ceil(4 / self.epsilon * math.log(4 / self.delta))

    @property
    def failure_bound(self) -> float:
        return 4 * math.exp(-self.n * self.epsilon / 4)

    def concept(self, seed: int) -> Floats:
        return stream(seed).uniform([[0.1], [0.75]], [[0.25], [0.9]], (2, 2)).round(2)

    def _draw(self, rng: Draws, count: int, concept: Floats) -> Floats:
        return rng.random((count, 2)) * (0.5 if self.breach == "shift" else 1, 1)

    def _mass(self, low: Floats, high: Floats) -> Floats:
        mass: Floats = np.maximum(high - low, 0).prod(axis=-1)
        return mass

    def _failure_given(self, positives: Floats, mass: float) -> Floats:
        # Each side of the box covers a Beta(m − 1, 2) share of the concept's. This is the chance
        # that the product of the two shares is below t.
        m, t = np.maximum(positives, 1), 1 - self.epsilon / mass
        beyond = m * (t - 1 - math.log(t)) - (m - 1) * (1 - t + t * math.log(t))
        chance: Floats = t ** (m - 1) * (m - (m - 1) * t + m * (m - 1) * beyond)
        return chance


@dataclass(frozen=True)
class ConjunctionGame(PacGame):
    """Points are uniform on {0, 1}ᵏ, where a conjunction is a box. The concept has two literals."""

    variables: int

    @cached_property
    def asked(self) -> int:
        # Of the 3ᵏ + 1 hypotheses, the empty one included, the concept itself is never bad.
        ln_h = self.variables * math.log(3)
        return bounds.sample_size("consistent", epsilon=self.epsilon, delta=self.delta, ln_h=ln_h)

    @property
    def failure_bound(self) -> float:
        return math.exp(self.variables * math.log(3) - self.epsilon * self.n)

    def concept(self, seed: int) -> Floats:
        rng, box = stream(seed), np.outer([0.0, 1.0], np.ones(self.variables))
        box[:, rng.shuffled(range(self.variables))[:2]] = rng.integers(0, 2, 2)
        return box

    def _draw(self, rng: Draws, count: int, concept: Floats) -> Floats:
        sample = (rng.random((count, self.variables)) < 0.5).astype(float)
        if self.breach == "shift":
            sample[:, np.flatnonzero(concept[0] != concept[1])[:2]] = 1
        return sample

    def _mass(self, low: Floats, high: Floats) -> Floats:
        mass: Floats = ((high - low + 1) / 2).prod(axis=-1)
        return mass

    def _failure_given(self, positives: Floats, mass: float) -> Floats:
        # An irrelevant variable stays in the hypothesis while all + points agree on it.
        from scipy.special import bdtrc

        harmless = math.floor(-math.log2(1 - self.epsilon / mass))
        stays = np.exp2(1 - np.clip(positives, 1, 1000))
        chance = bdtrc(min(harmless, self.variables - 2), self.variables - 2, stays)
        return np.where(positives > 0, chance, 1)
