"""A table of any format."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from statlearn_core.arrays import Floats, InputError, Ints, as_whole
from statlearn_core.progress import paced
from statlearn_core.tables.cells import listed, listed_lines, quantity, quoted
from statlearn_core.tables.column import Classes, Column
from statlearn_core.tables.grid import GUESS, Declared, Grid, Reading
from statlearn_core.tables.guessing import Guesser

_MOST_REMARKS = 6
_NEARLY_NUMBER = re.compile(r"(?!\d+[-/.]\d+[-/.]\d)[^\w\s]{0,2}\d.{0,12}")  # and no date


class Table(ABC):
    """The rows of a data file, read by column.

    >>> from statlearn_core.tables import parse_table
    >>> table = parse_table("x,kind\\n1,cat\\n?,dog\\n3,")
    >>> table.numbers("x").tolist(), table.classes("kind").codes.tolist()
    ([1.0, nan, 3.0], [0, 1, -1])
    """

    names: Sequence[str]
    lines: Ints  # of each row, in the file
    named: bool = True  # False if `names` had to be made up
    label_column: int
    label_is_guess: bool = False  # True unless the file, or the user, has settled it
    feature_columns: list[int]
    remarks: list[str]  # on the file as a whole
    read_as: Reading = GUESS

    def __len__(self) -> int:
        return len(self.lines)

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows and {len(self.names):,} columns>"

    def _index(self, column: int | str) -> int:
        if isinstance(column, str):
            if column not in self.names:
                raise InputError(f"There is no column called {quoted(column)}.")
            return self.names.index(column)
        return as_whole(column, "column", most=len(self.names) - 1)

    def numbers(self, column: int | str) -> Floats:
        """A column by index or name, of shape (n,). NaN is a cell that is missing or no number."""
        return self._numbers(self._index(column))

    def classes(self, column: int | str) -> Classes:
        """Its different values as `.names`, and each row's among them as `.codes`, or −1."""
        return self.column(self._index(column)).classes

    @property
    def notes(self) -> list[str]:
        """What was skipped or assumed."""
        guess = [self.on_guessing(self.label_column)] if self.label_is_guess else []
        return [*guess, *self.notes_on(self.feature_columns, self.label_column)]

    def on_guessing(self, label: int) -> str:
        return f"The label, {quoted(self.names[label])}, is a guess."

    @abstractmethod
    def _numbers(self, at: int) -> Floats: ...

    @abstractmethod
    def column(self, at: int) -> Column: ...

    def notes_on(self, features: Sequence[int], label: int) -> list[str]:
        return list(self.remarks)

    def fault(self, at: int) -> str:
        """On the first cell that is neither a number nor missing."""
        return ""

    def bias_columns(self) -> list[int]:
        """Those that hold only 1, or only −1."""
        return []

    def with_label(self, label: int) -> "Table":
        table = copy(self)
        table.label_column, table.feature_columns = label, self._features_beside(label)
        table.label_is_guess = False
        return table

    def _features_beside(self, label: int) -> list[int]:
        return [at for at in self.feature_columns if at != label]


class CellTable(Table):
    def __init__(
        self, columns: list[Column], declared: Declared, lines: Ints, grid: Grid, places: list[int]
    ) -> None:
        """`places` are those of the columns in `grid`."""
        self.columns, self.lines, self.grid, self.places = columns, lines, grid, places
        self.named, self.remarks = bool(declared.names), grid.remarks
        self._ignored = declared.ignored
        given = declared.names or [""] * len(columns)
        self.names = [name or f"column {at + 1}" for at, name in enumerate(given)]
        comma = any(column.decimal == "," for column in columns)
        decimal = None if grid.read_as.decimal else ".,"[comma]
        self.read_as = replace(grid.read_as, decimal=decimal)
        self._guesser = Guesser(columns, declared.names, declared.ignored)
        label, settled = self._guesser.label() if declared.label is None else (declared.label, True)
        self.label_column, self.label_is_guess = label, not settled
        self.feature_columns = self._features_beside(self.label_column)

    def _features_beside(self, label: int) -> list[int]:
        return self._guesser.features(label)

    def column(self, at: int) -> Column:
        return self.columns[at]

    def _numbers(self, at: int) -> Floats:
        flags = self.columns[at].yes_or_no
        return self.columns[at].values if flags is None or at == self.label_column else flags

    def fault(self, at: int) -> str:
        column = self.columns[at]
        if (column.yes_or_no is not None and at != self.label_column) or not len(column.odd_rows):
            return ""
        return f"Line {self.lines[column.odd_rows[0]]}: {column.fault(column.odd_rows[0])}."

    def bias_columns(self) -> list[int]:
        spare = set(range(len(self.names))).difference(self.feature_columns, self._ignored)
        numeric = (at for at in paced(spare, 10) if self.columns[at].is_numeric)
        return [at for at in numeric if any((self.columns[at].values == v).all() for v in (1, -1))]

    def notes_on(self, features: Sequence[int], label: int) -> list[str]:
        flags = [self.names[at] for at in features if self.columns[at].yes_or_no is not None]
        notes = [f"Yes is read as 1 and no as 0 in {listed(flags)}."] if flags else []
        for at in paced([*features, label], 10):
            column, name = self.columns[at], quoted(self.names[at])
            notes += column.remarks(name)
            if column.is_numeric and len(column.odd_rows):
                where = listed_lines(self.lines[column.odd_rows])
                notes.append(f"{name} holds no number, or one in another unit, on {where}.")
        if len(notes) > _MOST_REMARKS + 1:
            notes[_MOST_REMARKS:] = [f"There are {len(notes) - _MOST_REMARKS:,} more such notes."]
        if not self.columns[label].is_numeric and (merged := self.columns[label].classes.merged):
            notes.append(f"{quoted(merged[0])} and {quoted(merged[1])} are read as one class.")
        left = sorted(set(range(len(self.names))) - {*features, *self.feature_columns, label})
        if left:
            notes += [f"Not used as features: {listed([self.names[at] for at in left])}."]
        for at in left[:5]:
            cell, numeric = self.columns[at].cells[0], self.columns[at].is_numeric
            if _NEARLY_NUMBER.fullmatch(cell) and not (numeric or quantity(cell)):
                notes.append(f"{quoted(cell)}, on line {self.lines[0]}, is not a number.")
        return [*self.remarks, *notes]
