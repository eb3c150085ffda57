"""Seeded random point sets, rounded so that they can be read off and checked by hand."""

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.draws import Draws

Sample = tuple[Floats, Ints]


def _alternating(count: int) -> Ints:
    return np.where(np.arange(count) % 2, -1, 1)


def _heading(rng: Draws) -> Floats:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


def scattered(seed: int, count: int) -> Sample:
    """Uniform points with labels by coin toss."""
    rng = Draws(seed)
    return rng.uniform(-3, 3, (count, 2)).round(1), rng.choice([-1, 1], count)


def separable(seed: int, count: int, margin: float) -> Sample:
    """Points on alternate sides of a random line, at least `margin` from it; four or more."""
    rng = Draws(seed)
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
    rng = Draws(seed)
    labels = _alternating(count)
    centres = np.outer(labels, _heading(rng)) * distance / 2
    return (centres + rng.normal(1, (count, 2))).round(2), labels


def _jittered(rng: Draws, points: Floats, spread: float) -> Floats:
    return (points + rng.normal(spread, points.shape)).round(2)


def xor_clouds(seed: int, count: int) -> Sample:
    rng, labels = Draws(seed), _alternating(count)
    across = np.where(np.arange(count) % 4 < 2, 1.5, -1.5)
    return _jittered(rng, np.column_stack([across, -across * labels]), 0.45), labels


def rings(seed: int, count: int) -> Sample:
    rng, labels = Draws(seed), _alternating(count)
    angles, radii = rng.uniform(0, 2 * np.pi, count), np.where(labels > 0, 1, 2.6)
    return _jittered(rng, (radii * [np.cos(angles), np.sin(angles)]).T, 0.2), labels


def moons(seed: int, count: int) -> Sample:
    rng, labels = Draws(seed), _alternating(count)
    angles = rng.uniform(0, np.pi, count)
    arcs = np.column_stack([2 * np.cos(angles) - 1, 2 * np.sin(angles) - 0.5])
    return _jittered(rng, arcs * labels[:, None], 0.2), labels


def spirals(seed: int, count: int) -> Sample:
    rng, labels = Draws(seed), _alternating(count)
    angles = 2.6 * np.pi * np.linspace(0.02, 1, count) ** 0.6
    arms = (labels * angles / 2.6 * [np.cos(angles), np.sin(angles)]).T
    return _jittered(rng, arms, 0.1), labels


def noisy_clouds(seed: int, count: int, flipped: float) -> Sample:
    """Overlapping clouds in which each label is wrong with probability `flipped`."""
    points, labels = clouds(seed, count, 3)
    wrong = Draws([seed, 1]).random(count) < flipped
    return points, np.where(wrong, -labels, labels)


def subsample(seed: int, size: int, count: int) -> Ints:
    """`count` of the indices below `size`, in order."""
    return np.sort(np.argsort(np.random.PCG64(seed).random_raw(size), kind="stable")[:count])
