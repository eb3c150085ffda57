"""The proof of Sauer's lemma that splits a table by its columns (Pajor, 1985), carried out.

A set of columns is an integer whose bit i is set where column i is in it.
"""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from statlearn_core.arrays import Bools, confirm
from statlearn_core.progress import report
from statlearn_core.theory.growth import sauer_sum

MOST_COLUMNS, MOST_ROWS = 20, 512


@dataclass(frozen=True)
class Part:
    """Neighbouring rows of the table, with all the sets that they shatter."""

    rows: range
    shattered: frozenset[int]


@dataclass(frozen=True)
class Level:
    """The table after some splits. Each row holds a set that its part shatters, and no other row
    of that part holds the same."""

    parts: tuple[Part, ...]
    held: tuple[int, ...]

    @property
    def shattered_count(self) -> int:
        """The sum over its parts."""
        return sum(len(part.shattered) for part in self.parts)


@dataclass(frozen=True, eq=False)
class Splitting:
    """`plus` has the different rows, with + before −, so that each part is a run of them.

    The first level is the whole table, and the last has single rows. `columns[i]` splits level i
    into level i + 1. A column that would split no part is left out.
    """

    plus: Bools
    columns: tuple[int, ...]
    levels: tuple[Level, ...]

    @property
    def shattered(self) -> frozenset[int]:
        return self.levels[0].parts[0].shattered

    @property
    def dimension(self) -> int:
        """The size of the largest shattered set."""
        return max(map(int.bit_count, self.shattered))

    @property
    def bound(self) -> int:
        """Sauer's sum, which is the number of sets that are no larger."""
        return sauer_sum(self.plus.shape[1], self.dimension)


def as_table(labellings: Collection[int], size: int) -> Bools:
    """A row for each labelling of so many points, in rising order, which is true for +."""
    width = size // 8 + 1
    data = b"".join(labelling.to_bytes(width, "little") for labelling in sorted(labellings))
    packed = np.frombuffer(data, np.uint8).reshape(-1, width)
    return np.unpackbits(packed, axis=1, count=size, bitorder="little") > 0


def shattered_sets(rows: range, with_plus: list[int]) -> frozenset[int]:
    """All that these rows of a table shatter, with the empty set.

    `with_plus` has, for each column, the rows in which it is +, as bits.

    >>> sorted(shattered_sets(range(3), [0b100, 0b110]))
    [0, 1, 2]
    """
    found = set()

    def grow(chosen: int, groups: list[int], candidates: list[int]) -> None:
        """`groups` has the rows of each pattern on the chosen columns, as bits."""
        found.add(chosen)
        cutting = candidates
        for group in groups:
            cutting = [c for c in cutting if 0 < group & with_plus[c] < group]
            if not cutting:
                return
        if len(cutting) > 3:
            report()
        for at, column in enumerate(cutting):
            upper = [group & with_plus[column] for group in groups]
            lower = [group & ~with_plus[column] for group in groups]
            grow(chosen | 1 << column, upper + lower, cutting[at + 1 :])

    grow(0, [(1 << rows.stop) - (1 << rows.start)], [*range(len(with_plus))])
    return frozenset(found)


def split_all_the_way(plus: Bools) -> Splitting:
    """Splits a table of shape (rows, columns) by each column in turn, and joins it up again.

    >>> split_all_the_way(np.array([[0, 0], [0, 1], [1, 1]]) > 0).levels[0].held
    (1, 2, 0)
    """
    plus = np.unique(plus, axis=0)[::-1]
    columns, runs = [], [[range(len(plus))]]
    for column in range(plus.shape[1]):
        finer = [half for run in runs[-1] for half in _halves(run, plus[:, column])]
        if len(finer) > len(runs[-1]):
            columns.append(column)
            runs.append(finer)
    with_plus = [sum(1 << row for row in np.flatnonzero(column).tolist()) for column in plus.T]
    parts = {run for level in runs for run in level}
    shattered = {run: shattered_sets(run, with_plus) for run in parts}
    held = [(0,) * len(plus)]
    for column, level in zip(columns[::-1], runs[-2::-1], strict=True):
        held.insert(0, _joined(held[0], level, column))
    levels = tuple(
        Level(tuple(Part(run, shattered[run]) for run in level), own)
        for level, own in zip(runs, held, strict=True)
    )
    confirm(all(map(_is_fairly_held, levels)), "the sets that the rows hold")
    return Splitting(plus, tuple(columns), levels)


def _halves(run: range, labels: Bools) -> list[range]:
    groups = ([*rows] for _, rows in groupby(run, labels.__getitem__))
    return [range(rows[0], rows[-1] + 1) for rows in groups]


def _joined(held: tuple[int, ...], runs: list[range], column: int) -> tuple[int, ...]:
    """Where both halves of a run hold a set, the upper copy gains the column."""
    joined = list(held)
    for run in runs:
        last_holder = {held[row]: row for row in run}
        for row in run:
            if last_holder[held[row]] != row:
                joined[row] |= 1 << column
    return tuple(joined)


def _is_fairly_held(level: Level) -> bool:
    return all(
        len({level.held[row] for row in part.rows} & part.shattered) == len(part.rows)
        for part in level.parts
    )
