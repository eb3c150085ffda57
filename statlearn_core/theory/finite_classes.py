"""The growth function of a class that is listed in full, by counting on every set of its points."""

import numpy as np

from statlearn_core.arrays import Bools, Ints
from statlearn_core.progress import report

MOST_POINTS, MOST_HYPOTHESES = 20, 4096


def counts_on_subsets(plus: Bools) -> Ints:
    """At [s], how many labellings the rows give the columns whose bits are set in s.

    A row adds a labelling on a set unless it agrees there with an earlier row. Those sets are
    marked for 64 rows at once, each in a bit of its own.
    """
    size = plus.shape[1]
    rows = np.unique(plus @ (1 << np.arange(size)))
    counts = np.full(1 << size, len(rows))
    for start in range(0, len(rows), 64):
        repeats = np.zeros(1 << size, dtype=np.uint64)
        for bit, row in enumerate(rows[start : start + 64]):
            repeats[~(rows[: start + bit] ^ row) & (len(repeats) - 1)] |= np.uint64(1 << bit)
        for column in range(size):  # rows that agree on a set agree on its subsets
            report(start / len(rows))
            halves = repeats.reshape(-1, 2, 1 << column)
            halves[:, 0] |= halves[:, 1]
        counts -= np.bitwise_count(repeats)
    return counts


def growth_and_shattered(plus: Bools) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The most labellings on any 0, 1, … columns, and the first largest shattered set."""
    size = plus.shape[1]
    counts = counts_on_subsets(plus[:, ::-1])  # so that earlier columns are higher bits
    sizes = np.bitwise_count(np.arange(len(counts)))
    growth = tuple(int(counts[sizes == n].max()) for n in range(size + 1))
    dimension = max(n for n, most in enumerate(growth) if most == 1 << n)
    best = int(np.flatnonzero((sizes == dimension) & (counts == 1 << dimension))[-1])
    return growth, tuple(column for column in range(size) if best >> (size - 1 - column) & 1)
