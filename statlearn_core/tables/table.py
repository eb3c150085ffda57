"""A table of any format."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from statlearn_core.arrays import Floats, InputError, as_whole, frozen
from statlearn_core.progress import paced, report
from statlearn_core.tables.cells import (
    Classes,
    doubtful,
    is_missing,
    label_key,
    listed_lines,
    number,
    quoted,
)
from statlearn_core.tables.guessing import guess_features, guess_label

_MOST_COLUMNS_TO_TRANSPOSE = 10_000


class Table(ABC):
    """The rows of a data file, read by column.

    >>> CellTable([["1", "?"], ["cat", "dog"]], ["x", "kind"], [2, 3], []).numbers("x").tolist()
    [1.0, nan]
    """

    names: Sequence[str]
    lines: Sequence[int]  # of each row, in the file
    named: bool = True  # False if `names` had to be made up
    notes: list[str]  # what was skipped or assumed
    label_column: int  # mypy takes a cached_property in place of these three for read-only
    feature_columns: list[int]

    def __len__(self) -> int:
        return len(self.lines)

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows and {len(self.names):,} columns>"

    def numbers(self, column: int | str) -> Floats:
        """A column by index or name, of shape (n,). NaN is a cell that is missing or no number."""
        if isinstance(column, str) and column in self.names:
            column = self.names.index(column)
        return self._numbers(as_whole(column, "column", most=len(self.names) - 1))

    @abstractmethod
    def _numbers(self, column: int) -> Floats: ...

    @abstractmethod
    def classes(self, column: int) -> Classes: ...

    def first_non_number(self, column: int) -> tuple[int, str] | None:
        """The line and text of a cell that is neither a number nor missing."""
        return None

    def filled_columns(self) -> Sequence[int]:
        return self.feature_columns

    def bias_columns(self) -> list[int]:
        """Those that hold only 1, or only −1."""
        return []

    def transposed(self) -> "Table":
        raise InputError("A sparse file cannot be transposed.")


def classes_of(cells: Sequence[str]) -> Classes:
    spellings = dict.fromkeys(paced(cells))
    signs = "+" in spellings  # then "-" is a label, and no gap
    index: dict[float | str, int] = {}
    names: list[str] = []
    code_of = {}
    for cell in paced(spellings):
        if is_missing(cell) and not (signs and cell == "-"):
            code_of[cell] = -1
            continue
        key = label_key(cell)
        if key not in index:
            index[key] = len(names)
            names.append(f"{key:.15g}" if isinstance(key, float) else cell)
        code_of[cell] = index[key]
    codes = np.array([code_of[cell] for cell in paced(cells)], dtype=np.int64)
    return Classes(names, list(index), codes)


class CellTable(Table):
    """`label` and `ignored` are what the format itself declares."""

    def __init__(
        self,
        columns: list[list[str]],
        names: list[str] | None,
        lines: Sequence[int],
        notes: list[str],
        label: int | None = None,
    ) -> None:
        self.columns, self.lines, self.named = columns, lines, names is not None
        self.given_names = names or [""] * len(columns)
        self.names = [name or f"column {at + 1}" for at, name in enumerate(self.given_names)]
        self.ignored: set[int] = set()
        self._notes, self._label = notes, label
        self._classes: dict[int, Classes] = {}
        self._values: list[Floats] = []
        self._words: list[list[int]] = []  # each column's rows that hold neither number nor gap
        for cells in columns:
            report()
            self._read(cells)
        numeric = (columns[at] for at in paced(range(len(columns)), 10) if self.is_numeric(at))
        decimals = [cell for cells in numeric for cell in paced(cells)]
        if cell := doubtful(decimals):
            line = next(lines[cells.index(cell)] for cells in paced(columns, 1) if cell in cells)
            raise InputError(
                f"Line {line}: {quoted(cell)} may be a decimal or thousands, as other cells use "
                "another decimal mark. Save the file without thousands separators."
            )

    def _read(self, cells: list[str]) -> None:
        try:  # the quick way, unless it takes more than `number` would
            values = np.array([float(cell) for cell in paced(cells)])
            joined = "".join(cells)
            if not np.isfinite(values).all() or "_" in joined or not joined.isascii():
                raise ValueError
        except ValueError:
            remembered = lru_cache(maxsize=1000)(number)  # labels repeat
            values = np.array([remembered(cell) for cell in paced(cells)], dtype=np.float64)
        report()
        self._values.append(frozen(values))
        gaps = np.flatnonzero(np.isnan(values)).tolist()
        self._words.append([row for row in paced(gaps) if not is_missing(cells[row])])

    def is_numeric(self, column: int) -> bool:
        numbers = np.count_nonzero(~np.isnan(self._values[column]))
        return bool(numbers > 0 and numbers >= len(self._words[column]))

    @cached_property
    def notes(self) -> list[str]:  # type: ignore[override]
        notes = list(self._notes)
        for column in self.feature_columns:
            if words := self._words[column]:
                where = listed_lines([self.lines[row] for row in words])
                notes.append(f"{quoted(self.names[column])} holds no number on {where}.")
        return notes

    @cached_property
    def label_column(self) -> int:  # type: ignore[override]
        return guess_label(self) if self._label is None else self._label

    @cached_property
    def feature_columns(self) -> list[int]:  # type: ignore[override]
        return guess_features(self, self.label_column)

    def _numbers(self, column: int) -> Floats:
        return self._values[column]

    def classes(self, column: int) -> Classes:
        if column not in self._classes:
            self._classes[column] = classes_of(self.columns[column])
        return self._classes[column]

    def first_non_number(self, column: int) -> tuple[int, str] | None:
        rows = self._words[column]
        return (self.lines[rows[0]], self.columns[column][rows[0]]) if rows else None

    def filled_columns(self) -> Sequence[int]:
        return range(len(self.names))

    def bias_columns(self) -> list[int]:
        spare = set(self.filled_columns()).difference(self.feature_columns, self.ignored)
        return [c for c in paced(spare, 10) if any((self._values[c] == v).all() for v in (1, -1))]

    def transposed(self) -> Table:
        """A first column of words becomes the header, and a header the first column."""
        if len(self) > _MOST_COLUMNS_TO_TRANSPOSE:
            raise InputError(f"Transposed, it would have {len(self):,} columns.")
        headed = len(self._words[0]) == len(self)
        columns = [list(row) for row in paced(zip(*self.columns[headed:], strict=True), 10)]
        names = self.columns[0] if headed else None
        if self.named:
            columns, names = [self.given_names[headed:], *columns], names and ["", *names]
        if len(columns) < 2:
            raise InputError("Transposed, it would have only one column.")
        note = "Each line is read as a column, so line numbers count the file's columns."
        lines = range(1 + headed, len(self.columns) + 1)
        return CellTable(columns, names, lines, [*self._notes, note])
