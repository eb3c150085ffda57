"""A file of two features and a two-valued label, as points."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from statlearn_core._arrays import Floats, Ints
from statlearn_core._checks import InputError
from statlearn_core.tables import delimited
from statlearn_core.tables.cells import doubtful, is_missing, label_key, number
from statlearn_core.tables.delimited import Line
from statlearn_core.tables.text import read_lines

MOST_POINTS = 100_000
LARGEST_COORDINATE = 1e12

_LABEL_NAMES = frozenset(["label", "class", "target", "category"])
_POSITIVE_WORDS = frozenset(["+", "yes", "y", "true", "t", "pos", "positive", "pass"])
_NEGATIVE_WORDS = frozenset(["-", "no", "n", "false", "f", "neg", "negative", "fail"])


@dataclass(frozen=True, eq=False)
class LabelledPoints:
    points: Floats
    labels: Ints
    feature_names: tuple[str, str] | None
    class_names: tuple[str, str]  # of −1 and of +1
    notes: tuple[str, ...]


def read_points(path: str | Path) -> LabelledPoints:
    grid = delimited.parse(read_lines(Path(path)))
    notes = title_notes(grid)
    rows, names = grid.rows, grid.names
    require_equal_widths(rows, names)
    if len(rows[0][1]) == 4 and _starts_with_row_names(rows, names):
        rows, names = [(line, cells[1:]) for line, cells in rows], names and names[1:]
        notes.append("The first column only names the rows.")
    if len(rows[0][1]) != 3:
        raise InputError(
            f"Line {rows[0][0]}: expected 3 values (two features and a label), "
            f"found {len(rows[0][1])}."
        )
    label = _label_column(rows, names)
    first, second = (column for column in range(3) if column != label)
    if label != 2:
        notes.append(f"Column {label + 1} is the label.")
    rows = complete_rows(rows, label, notes)
    points = coordinates(rows, (first, second))
    labels, class_names = _signs(rows, label)
    feature_names = (names[first], names[second]) if names else None
    return LabelledPoints(np.array(points), labels, feature_names, class_names, tuple(notes))


def title_notes(grid: delimited.Grid) -> list[str]:
    return [f"Skipped the text on {_lines(grid.title_lines)}."] if grid.title_lines else []


def _lines(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:5])) + (", …" if len(numbers) > 5 else "")
    return f"line {listed}" if len(numbers) == 1 else f"lines {listed}"


def require_equal_widths(rows: list[Line], names: list[str] | None) -> None:
    widths = [len(cells) for _, cells in rows]
    width = len(names) if names else 3 if 3 in widths else widths[0]
    for line, cells in rows:
        if len(cells) != width:
            raise InputError(f"Line {line}: expected {width} values, found {len(cells)}.")


def _starts_with_row_names(rows: list[Line], names: list[str] | None) -> bool:
    values = [number(cells[0]) for _, cells in rows]
    counts_up = any(values == list(range(start, start + len(rows))) for start in (0, 1))
    return (counts_up and len(rows) > 2) or (names is not None and names[0].lower() in ("", "id"))


def _label_column(rows: list[Line], names: list[str] | None) -> int:
    """The column named as a label, else the one of words, else the last with two values."""
    for column, name in enumerate(names or []):
        if name.casefold() in _LABEL_NAMES:
            return column
    spellings = [{cells[column] for _, cells in rows} for column in range(3)]
    values = [{label_key(c) for c in column if not is_missing(c)} for column in spellings]
    for column in (2, 0, 1):
        if values[column] and all(isinstance(value, str) for value in values[column]):
            return column
    if len(values[2]) <= 3:  # a third value is more likely a slip than a sign of a feature
        return 2
    return next((column for column in (0, 1) if len(values[column]) == 2), 2)


def complete_rows(rows: list[Line], label: int | None, notes: list[str]) -> list[Line]:
    signs = label is not None and {cells[label] for _, cells in rows} >= {"+", "-"}
    complete, incomplete = [], []
    for line, cells in rows:
        checked = [c for at, c in enumerate(cells) if not (signs and at == label and c == "-")]
        if any(map(is_missing, checked)):
            incomplete.append(line)
        else:
            complete.append((line, cells))
    if not complete:
        raise InputError(f"Line {rows[0][0]}: a value is missing, as on every other line.")
    if incomplete:
        notes.append(f"Skipped {len(incomplete):,} with a missing value: {_lines(incomplete)}.")
    if len(complete) > MOST_POINTS:
        raise InputError(f"It has {len(complete):,} points; the limit is {MOST_POINTS:,}.")
    return complete


def coordinates(rows: list[Line], columns: tuple[int, int]) -> list[list[float]]:
    if cell := doubtful([cells[column] for _, cells in rows for column in columns]):
        line = next(line for line, cells in rows if cell in cells)
        raise InputError(
            f"Line {line}: “{cell}” may be a decimal or thousands, as other lines use another "
            "decimal mark. Save the file without thousands separators."
        )
    return [[_coordinate(line, cells[column]) for column in columns] for line, cells in rows]


def _coordinate(line: int, cell: str) -> float:
    value = number(cell)
    if value is None:
        raise InputError(f"Line {line}: “{cell[:40]}” is not a number.")
    if abs(value) > LARGEST_COORDINATE:
        raise InputError(f"Line {line}: {cell[:40]} is beyond the limit of ±10¹².")
    return value


def _signs(rows: list[Line], column: int) -> tuple[Ints, tuple[str, str]]:
    keys = [label_key(cells[column]) for _, cells in rows]
    spelling: dict[float | str, str] = {}
    for key, (line, cells) in zip(keys, rows, strict=True):
        if key not in spelling and len(spelling) == 2:
            known = " and ".join(f"“{name[:40]}”" for name in spelling.values())
            raise InputError(
                f"Line {line}: “{cells[column][:40]}” is a third label, after {known}. "
                "The label must have two values."
            )
        spelling.setdefault(key, f"{key:.15g}" if isinstance(key, float) else cells[column])
    ranked = sorted(spelling, key=_rank)
    if len(ranked) == 1:
        only = ranked[0]
        if only in _NEGATIVE_WORDS or (isinstance(only, float) and only <= 0):
            return np.full(len(rows), -1), (spelling[only], "")
        return np.full(len(rows), 1), ("", spelling[only])
    labels = np.array([1 if key == ranked[1] else -1 for key in keys])
    return labels, (spelling[ranked[0]], spelling[ranked[1]])


def _rank(key: float | str) -> tuple[int, float, str]:
    """The label that ranks higher is +1: the larger number, a word like "yes", the later word."""
    if isinstance(key, str):
        return (key in _POSITIVE_WORDS) - (key in _NEGATIVE_WORDS), 0, key
    return 0, key, ""
