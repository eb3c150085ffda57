"""Which column is the label, and which are features."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from statlearn_core.arrays import Floats
from statlearn_core.progress import report
from statlearn_core.tables.cells import Classes

MOST_CLASSES = 30

_LABEL_NAMES = frozenset(["label", "labels", "class", "target", "category", "species", "outcome"])
_ROW_NAMES = frozenset(["id", "#", "no", "no.", "nr", "row", "rownames", "index", "unnamed: 0"])
_DATE_NAMES = frozenset(["year", "month", "day", "date"])


class Columns(Protocol):
    names: Sequence[str]
    given_names: list[str]
    named: bool
    ignored: set[int]

    def __len__(self) -> int: ...
    def is_numeric(self, column: int) -> bool: ...
    def numbers(self, column: int) -> Floats: ...
    def classes(self, column: int) -> Classes: ...


def _distinct(table: Columns, column: int) -> int:
    report()
    if not table.is_numeric(column):
        return len(table.classes(column).names)
    values = table.numbers(column)
    return len(np.unique(values[~np.isnan(values)]))


def _names_rows(table: Columns, column: int) -> bool:
    """Only with columns to spare: 1, 2, 3, … may well be the x of a regression."""
    if len(table.names) < 3:
        return False
    report()
    name, values = table.given_names[column].casefold(), table.numbers(column)
    if name in _ROW_NAMES or (column == 0 and table.named and not name):
        return True
    counts = len(table) > 2 and values[0] in (0, 1) and (np.diff(values) == 1).all()
    return bool(column == 0 and len(table.names) > 3 and counts)


def _is_discrete(table: Columns, column: int) -> bool:
    count = _distinct(table, column)
    if count == 2:
        return True
    if not table.is_numeric(column):
        return 2 < count <= min(MOST_CLASSES, len(table) - 1)
    whole = not (np.nan_to_num(table.numbers(column), posinf=0, neginf=0) % 1).any()
    return whole and 2 < count <= min(MOST_CLASSES, len(table) // 2)


def _usable(table: Columns) -> list[int]:
    columns = range(len(table.names))
    return [c for c in columns if c not in table.ignored and not _names_rows(table, c)]


def guess_label(table: Columns) -> int:
    """By its name; else the likeliest column of few values; else the last."""
    usable = _usable(table) or [len(table.names) - 1]
    names = {column: table.given_names[column].casefold() for column in usable}
    for column in usable:
        if names[column] in _LABEL_NAMES:
            return column
    last = usable[-1]
    discrete = [c for c in usable if names[c] not in _DATE_NAMES and _is_discrete(table, c)]
    words = [column for column in discrete if not table.is_numeric(column)]
    two_valued = [column for column in discrete if _distinct(table, column) == 2]
    preferences = (
        [last] if last in words else [],
        [column for column in discrete if names[column] == "y" and "x" not in names.values()],
        [last] if last in two_valued and len(table) > 2 else [],
        words,
        [last] if last in discrete else [],
        [usable[0]] if usable[0] in discrete and len(usable) > 2 else [],
        two_valued[-1:] if len(usable) > 2 else [],
    )
    fallback = next((column for column in reversed(usable) if _distinct(table, column) > 1), last)
    if len(usable) == 3 and (not table.is_numeric(last) or _distinct(table, last) == 1):
        fallback = last  # two features and one class
    return next((found[0] for found in preferences if found), fallback)


def guess_features(table: Columns, label: int) -> list[int]:
    """The numeric columns, less constants and dates while enough others remain."""
    features = [c for c in _usable(table) if c != label and table.is_numeric(c)]
    needed = 1 if table.is_numeric(label) and _distinct(table, label) > 2 else 2
    varying = [column for column in features if _distinct(table, column) > 1]
    timeless = [c for c in varying if table.given_names[c].casefold() not in _DATE_NAMES]
    return next((kept for kept in (timeless, varying) if len(kept) >= needed), features)
