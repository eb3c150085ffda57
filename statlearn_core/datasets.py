"""Seeded random point sets, rounded so that they can be read off and checked by hand."""

import numpy as np

from statlearn_core._arrays import Floats, Ints

__all__: list[str] = []

Sample = tuple[Floats, Ints]


def _alternating(count: int) -> Ints:
    return np.where(np.arange(count) % 2, -1, 1)


def _heading(rng: "np.random.Generator") -> Floats:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


def scattered(seed: int, count: int) -> Sample:
    """Uniform points with labels by coin toss."""
    rng = np.random.default_rng(seed)
    return rng.uniform(-3, 3, (count, 2)).round(1), rng.choice([-1, 1], count)


def separable(seed: int, count: int, margin: float) -> Sample:
    """Points on alternate sides of a random line, at least `margin` from it; four or more."""
    rng = np.random.default_rng(seed)
    normal, offset = _heading(rng), rng.uniform(-1, 1)
    labels = _alternating(count)
    points = np.empty((count, 2))
    for label in (1, -1):
        pool = rng.uniform(-3, 3, (20 * count + 200, 2)).round(1 if count <= 30 else 2)
        clear = pool[label * (pool @ normal + offset) >= margin]
        wanted = np.count_nonzero(labels == label)
        # The last two are the pool's closest to the line, so the margin is about as asked.
        closest = np.argsort(label * (clear[wanted:] @ normal))[:2] + wanted
        points[labels == label] = clear[[*range(wanted - 2), *closest]]
    return points, labels


def clouds(seed: int, count: int, distance: float) -> Sample:
    """Two Gaussian clouds of unit spread whose centres are `distance` apart."""
    rng = np.random.default_rng(seed)
    labels = _alternating(count)
    centres = np.outer(labels, _heading(rng)) * distance / 2
    return (centres + rng.normal(size=(count, 2))).round(2), labels
