"""How the number of labellings grows with the number of points."""

import math
from collections.abc import Collection

from statlearn_core.progress import report


def sauer_sum(n: int, vc_dim: int) -> int:
    """The most labellings of n points that a class of this VC dimension can have."""
    term, total = 1, 1
    for k in range(min(n, vc_dim)):
        term = term * (n - k) // (k + 1)
        total += term
    return total


def log10_sauer_power(n: int, vc_dim: int) -> float:
    """log₁₀ (en/d)^d, which bounds Sauer's sum for n ≥ d."""
    return vc_dim * math.log10(math.e * n / vc_dim)


def cover_count(n: int, dimension: int) -> int:
    """The labellings by hyperplanes of n ≥ 1 points in general position (T. Cover, 1965)."""
    return 2 * sauer_sum(n - 1, dimension)


def prefix_counts(labellings: Collection[int], size: int) -> list[int]:
    """How many labellings the first 1, 2, … `size` points have."""
    counts = []
    for length in range(size, 0, -1):
        report()
        first = (1 << length) - 1
        labellings = {labelling & first for labelling in labellings}
        counts.append(len(labellings))
    return counts[::-1]
