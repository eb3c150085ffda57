"""The largest difference between true and training error, over all unions of k intervals."""

from functools import lru_cache

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.draws import Draws
from statlearn_core.progress import report
from statlearn_core.theory.structural_risk import NoisyUnion

SAMPLES = 100
_POINTS_AT_ONCE = 20_000


def largest_gaps(source: NoisyUnion, x: Floats, labels: Ints, k: int) -> Floats:
    """The supremum of |true error − training error|, for each row of distinct x.

    Covering a stretch lowers the training error by its labels' sum over n, and the true error by
    the expectation of that. The difference is a walk, which jumps at the points and is straight
    between them and the truth's ends. So only those places need be tried as ends.
    """
    (count, n), knots = x.shape, np.array([0, *source.ends, 1])
    lengths = np.diff(knots) * np.resize([-1, 1], len(knots) - 1)
    expected = (1 - 2 * source.noise) * np.append(0, lengths.cumsum())
    places = np.hstack([x, np.tile(knots, (count, 1))])
    order = places.argsort(axis=1)
    jumps = np.take_along_axis(np.pad(labels / n, ((0, 0), (0, len(knots)))), order, axis=1)
    after = jumps.cumsum(axis=1) - np.interp(np.sort(places), knots, expected)
    walk = np.stack([after - jumps, after], axis=2).reshape(count, -1)
    of_nothing = source.error(np.empty(0)) - (labels > 0).mean(axis=1)
    gaps: Floats = np.maximum(
        _most_gained(walk, k) + of_nothing, _most_gained(-walk, k) - of_nothing
    )
    return gaps


def _most_gained(walk: Floats, k: int) -> Floats:
    """The most that each row rises over at most k separate stretches."""
    gains = np.zeros_like(walk)
    for _ in range(k):
        report()
        opened = np.maximum.accumulate(gains - walk, axis=1)
        gains = np.maximum.accumulate(opened + walk, axis=1)
    return gains[:, -1]


@lru_cache(256)
def sampled_gaps(source: NoisyUnion, n: int, k: int, seed: int) -> Floats:
    """The largest gap of each of `SAMPLES` samples."""
    rng, batch, gaps = Draws([seed, 4, n]), max(1, _POINTS_AT_ONCE // n), np.empty(SAMPLES)
    for done in range(0, SAMPLES, batch):
        report(done / SAMPLES)
        drawn = source.sample(rng, (min(batch, SAMPLES - done), n))
        gaps[done : done + batch] = largest_gaps(source, *drawn, k)
    return gaps
