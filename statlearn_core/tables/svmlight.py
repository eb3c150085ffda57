"""LIBSVM and SVMlight: a label, then index:value for each feature that is not 0."""

import re
from array import array
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from statlearn_core.arrays import Floats, InputError, Ints
from statlearn_core.progress import paced, report
from statlearn_core.tables.cells import Classes, is_missing, number, plain, quoted
from statlearn_core.tables.table import Table, classes_of
from statlearn_core.tables.text import LONG_LINE

_START = re.compile(r"[^\s,;:]+(\s+qid:\S+)?(\s+[0-9]+:[^\s:;]+)+")
_LARGEST_INDEX = 2**31 - 1


def _content(line: str) -> str:
    return plain(line).partition("#")[0].strip()


def recognises(lines: list[str]) -> bool:
    starts = (
        " ".join(text.split(None, 4)[:4])
        for text in map(_content, paced(lines[:1000], 1))
        if len(text.split(None, 1)) > 1
    )
    return any(_START.fullmatch(start) for start in islice(starts, 3))


class _Names(Sequence[str]):
    """Made on demand, since an index may be in the millions."""

    def __init__(self, count: int, shift: int) -> None:
        self._columns, self._shift = range(count), shift

    def __len__(self) -> int:
        return len(self._columns)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self[column] for column in self._columns[at]]
        return f"feature {self._columns[at] - self._shift}" if self._columns[at] else "label"

    def __contains__(self, name: object) -> bool:
        return self._position(name) is not None

    def index(self, name: Any, start: int = 0, stop: int | None = None) -> int:
        if (position := self._position(name)) is None:
            raise ValueError(f"{name!r} is no column")
        return position

    def _position(self, name: object) -> int | None:
        digits = str(name).removeprefix("feature ")
        position = int(digits) + self._shift if digits.isdecimal() and len(digits) < 11 else 0
        return position if position < len(self) and self[position] == name else None


class SparseTable(Table):
    """Column 0 is the label. Only the column that is asked for is ever filled out."""

    def __init__(
        self,
        labels: list[str],
        lines: list[int],
        entries: tuple["array[int]", "array[int]", "array[float]"],
        notes: list[str],
    ) -> None:
        self._labels, self.lines, self.notes = labels, lines, notes
        self.label_column = 0
        self._rows, self._columns, self._values = map(np.array, entries)
        report()
        shift = int(self._columns.min() == 0)
        self._columns += shift
        self.notes += ["Its indices count from 0."] * shift
        self.names = _Names(int(self._columns.max()) + 1, shift)

    @cached_property
    def _by_column(self) -> tuple[Ints, Ints]:
        """The order that sorts the entries by column, and their columns in that order."""
        report()
        order = np.argsort(self._columns, kind="stable")
        report()
        return order, self._columns[order]

    @cached_property
    def feature_columns(self) -> list[int]:  # type: ignore[override]
        """Those that occur."""
        ordered = self._by_column[1]  # np.unique takes seconds over millions of integers
        columns: list[int] = ordered[np.diff(ordered, prepend=0) > 0].tolist()
        return columns

    def _numbers(self, column: int) -> Floats:
        if column == 0:
            return np.array(list(map(number, paced(self._labels))), dtype=np.float64)
        report()
        order, ordered = self._by_column
        values = np.zeros(len(self))
        given = order[slice(*ordered.searchsorted([column, column + 1]))]
        values[self._rows[given]] = self._values[given]
        return values

    def classes(self, column: int) -> Classes:
        cells = list(map(repr, paced(self.numbers(column).tolist()))) if column else self._labels
        return classes_of(cells)


def parse(lines: list[str]) -> Table:
    labels, kept, notes = list[str](), list[int](), list[str]()
    rows, columns, values = array("q"), array("q"), array("d")
    for line, text in enumerate(map(_content, lines), start=1):
        if line % 100 == 0 or len(text) > LONG_LINE:
            report(line / len(lines))
        if not text:
            continue
        label, *pairs = text.split()
        if ":" in label:
            raise InputError(f"Line {line}: expected a label first, found {quoted(label)}.")
        if pairs and pairs[0].startswith("qid:"):
            pairs, notes = pairs[1:], ["The qid values are left out."]
        for pair in paced(pairs) if len(text) > LONG_LINE else pairs:
            index, _, cell = pair.partition(":")
            value = np.nan if cell and is_missing(cell) else number(cell)
            is_index = index.isdecimal() and len(index) <= 10 and int(index) <= _LARGEST_INDEX
            if value is None or not is_index:
                raise InputError(f"Line {line}: expected index:value, found {quoted(pair)}.")
            columns.append(int(index))
            values.append(value)
        if pairs and len(set(columns[-len(pairs) :])) < len(pairs):
            raise InputError(f"Line {line}: an index occurs twice.")
        rows.extend([len(labels)] * len(pairs))
        labels.append(label)
        kept.append(line)
    return SparseTable(labels, kept, (rows, columns, values), notes)
