"""Dealing points into folds, by the one random stream that NumPy promises never to change."""

import numpy as np

from statlearn_core.arrays import Ints


def deal_folds(size: int, folds: int, seed: int) -> Ints:
    """Each point's fold. The folds' sizes differ by at most one."""
    if folds >= size:
        return np.arange(size)
    return np.argsort(np.argsort(np.random.PCG64(seed).random_raw(size), kind="stable")) % folds


def consecutive_folds(size: int, folds: int) -> Ints:
    """Each point's fold, for at most `size` folds. The first take the points that are left over."""
    return np.repeat(np.arange(folds), size // folds + (np.arange(folds) < size % folds))
