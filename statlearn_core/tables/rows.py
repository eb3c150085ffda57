"""Which rows of a grid are the header, which are data, and which only sum up or comment."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from statlearn_core.arrays import Bools, Floats, InputError, Ints
from statlearn_core.progress import paced
from statlearn_core.tables.cells import NO, UNIT, YES, is_missing, quantity, quoted
from statlearn_core.tables.column import Column
from statlearn_core.tables.grid import Cells

_TOTAL = (
    r"(?:grand |sub-?)?tota(?:ls?|le|al)|sum(?:me|a|s)?|somme|overall|gesamt"
    r"|итого|всего|[合总總][计計]"
)
_STATISTIC = r"mean|average|avg|mittelwert|moyenne|media|median|sd|std|stdev|min|max|count|平均"
SUMMARY = re.compile(rf"(?:{_TOTAL}|{_STATISTIC}|Σ)(?:[ :.(].{{0,30}})?$", re.I)
_SPELLED_UNIT = r"\w*(metre|meter|gram|litre|liter|second)|minute|hour|day|year|dollar|euro|unit"
_UNIT = re.compile(rf"[(\[].*[)\]]|{UNIT}|(?:{_SPELLED_UNIT})s?|percent|inch(es)?|degrees")
_MOST_TITLE_LINES, _MOST_CELLS_SEEN = 100, 200

_Row = Sequence[str]


def _kind(cell: str) -> bool | None:
    """True for a number, False for a word, None for a gap."""
    return None if is_missing(cell) else quantity(cell) is not None


def _filled(row: _Row) -> int:
    return sum(map(bool, row[:_MOST_CELLS_SEEN]))


def commonest(values: Ints | list[int]) -> int:
    """On a tie the later, since titles come first."""
    return int(Counter(values[::-1][:: len(values) // 1000 + 1]).most_common(1)[0][0])


@dataclass(frozen=True)
class Pattern:
    """What the data rows look like, judged from the middle of the grid."""

    numeric: list[int]
    filled: int
    only_yes_or_no: bool

    @classmethod
    def of(cls, cells: Cells, lines: Ints) -> "Pattern":
        rows = cells[len(cells) // 4 :][:200, :_MOST_CELLS_SEEN].tolist()
        filled = commonest([count for row in rows if (count := _filled(row)) > 1] or [1])
        rows = [row for row in rows if _filled(row) >= min(filled, 2)][-30:]
        for only_yes_or_no in (False, True):
            probe = cls(list(range(len(rows[0]))), filled, only_yes_or_no)
            kinds = enumerate(zip(*map(probe.kinds, rows), strict=True))
            numeric = [at for at, seen in kinds if seen.count(True) >= (seen.count(False) or 1)]
            if numeric:
                return cls(numeric, filled, only_yes_or_no)
        raise no_feature(cells, lines, min(1, len(cells) - 1))

    def kinds(self, row: _Row) -> list[bool | None]:
        """Of its cells in the numeric columns."""
        if self.only_yes_or_no:
            return [row[at].lower() in YES | NO or _kind(row[at]) for at in self.numeric]
        return [_kind(row[at]) for at in self.numeric]

    def is_remark(self, row: _Row) -> bool:
        """Words where a data row would have numbers, or too few cells."""
        kinds, first = self.kinds(row), next(filter(None, row), "")
        if _kind(first) is not False or (SUMMARY.match(first) and True in kinds):
            return False
        misshapen = _filled(row) != self.filled
        if True in kinds:
            return False in kinds and (misshapen or ":" in first or kinds.count(False) > 1)
        return False in kinds or _filled(row) == 1


def no_feature(cells: Cells, lines: Ints, first: int = 0) -> InputError:
    """Names the cell that is nearest to a number."""
    seen = [(at, cell) for at, row in enumerate(cells[first:][:20, :50], first) for cell in row]
    words = [(at, cell) for at, cell in seen if _kind(cell) is False]
    if len(cells) == 1 < len(words) and not any(re.match(r"\W*\d", cell) for _, cell in words):
        word = quoted(words[0][1])
        return InputError(f"It has only one line, of words like {word}, and no data.")
    if not words:
        return InputError("It has no column of numbers besides the label.")
    at, cell = next((word for word in words if re.search(r"\d", word[1])), words[0])
    return InputError(f"Line {lines[at]}: {quoted(cell)} is not a number, and no feature is left.")


def data_rows(cells: Cells, lines: Ints, pattern: Pattern, start: int = 0) -> range:
    """From the first row that is like those after it, to the last above any remarks."""
    head = [pattern.kinds(row) for row in paced(cells[start:][:_MOST_TITLE_LINES], 10)]
    clean = [0 if False in kinds else kinds.count(True) for kinds in head]
    if not any(clean):
        clean = [kinds.count(True) for kinds in head]
    if not any(clean):
        raise no_feature(cells, lines, min(start + 1, len(cells) - 1))
    first = next(at for at, count in enumerate(clean) if count >= min(2, max(clean)))
    # One bad or missing cell must be reported as such, and not be taken for a title.
    while first and not pattern.is_remark(row := cells[start + first - 1]):
        kinds = head[first - 1]
        gaps = _filled(row) >= pattern.filled and False not in kinds
        if not (gaps or (True in kinds and _filled(row) > 1)) or kinds.count(False) > 1:
            break
        if pattern.only_yes_or_no and False in kinds:
            break
        first -= 1
    end = len(cells)
    while end > max(start + first + 1, len(cells) - _MOST_TITLE_LINES):
        if not pattern.is_remark(cells[end - 1]):
            break
        end -= 1
    return range(start + first, end)


def numbers_the_columns(cells: Cells, pattern: Pattern) -> bool | None:
    """Whether the first row is pandas' 0, 1, 2 or a row of years. None where it may be."""
    row, below = cells[0].tolist(), cells[1:200]
    places = [at for at, cell in enumerate(row[:_MOST_CELLS_SEEN]) if quantity(cell)]
    if len(places) < 2 or not len(below) or not re.fullmatch(r"[01]|(19|20)\d\d", row[places[0]]):
        return False
    start = int(row[places[0]])
    if any(row[at] != str(start + k) for k, at in enumerate(places)):
        return False
    if False in pattern.kinds(row) or (places[0] == 1 and (start > 1 or not row[0])):
        return True
    if start > 1 or (start and len(places) < 3):
        return False
    pointed = [at for at in places if all(re.search("[.,]|^$", cell) for cell in below[:, at])]
    # A program that writes 2.0 below would not have written 0 and 1 as data.
    if any(cell.endswith((".0", ",0")) for cell in below[:, pointed].ravel()):
        return True
    for at, cell in enumerate(row[:_MOST_CELLS_SEEN]):  # a label that no other row has
        seen = set(below[:, at].tolist())
        few = 2 <= len(seen) <= len(below) / 3 or (len(seen) == 2 < min(len(below), len(places)))
        if few and cell not in cells[1:, at]:
            return True
    if start:
        return False
    return True if len(pointed) > 2 else None if pointed or len(places) > 2 else False


def header_rows(above: Cells) -> tuple[int | None, int | None]:
    """Of the rows above the data: the one with the names, and one with units under it."""
    last = len(above) - 1
    if last > 0 and (names := _filled(above[-2])) > 1:
        units = [cell for cell in above[-1, :_MOST_CELLS_SEEN] if cell]
        named = all(name for name, unit in zip(*above[-2:, 1:], strict=True) if unit)
        known = sum(map(bool, map(_UNIT.fullmatch, units)))
        if named and (len(units) < names or 2 * known >= len(units)):
            return last - 1, last
    return next((at for at in (last, last - 1) if at >= 0 and _filled(above[at]) > 1), None), None


def without_footnote_marks(cells: Cells, notes: Cells) -> tuple[Cells, str]:
    """Where a note starts with ² or *, 14² is 14. Also the first cell that had a mark."""
    starts = {next(filter(None, row), "")[:1] for row in notes}
    marks, example = "".join(starts.intersection("¹²³⁴⁵⁶⁷⁸⁹*†‡")), ""
    if marks:
        cells = cells.copy()
        for at, cell in paced(enumerate(cells.ravel())):
            if (bare := cell.rstrip(marks)) != cell and quantity(bare.strip()):
                cells.flat[at], example = bare.strip(), example or cell
    return cells, example


def totals(columns: list[Column]) -> tuple[Bools, list[int]]:
    """The rows that sum up others, and those that are called so but do not."""
    count, numeric = len(columns[0].cells), [c for c in paced(columns, 10) if c.is_numeric]
    found, called = np.zeros(count, dtype=np.bool_), set[int]()
    for column in paced(columns, 10):
        if column.is_numeric:  # a word here can be nothing else
            found[[at for at in paced(column.odd_rows) if SUMMARY.match(column.cells[at])]] = True
        else:
            called.update(column.rows_like(SUMMARY))
    if not numeric or found.all() or len(called) > min(count / 2 + 2, 1000):
        return found, []
    first = numeric[0].values[~found] if found.any() else numeric[0].values
    with np.errstate(all="ignore"):
        if not called and abs(np.nansum(first[:-1]) - first[-1]) > 1e-5 * abs(first[-1]):
            return found, []
    values = np.column_stack([column.values for column in numeric[:20]])
    ordinary = ~found
    ordinary[list(called)] = False
    previous = 0
    for at in paced(sorted(called), 1):
        spans = values[ordinary], values[previous:at][ordinary[previous:at]]
        found[at] |= any(_sums_up(values[at], rows, loosely=True) for rows in spans)
        previous = at
    tail = count - int(np.argmax(ordinary[::-1]))  # Min and Max go with the Mean beside them
    found[tail:] = found[tail:].any()
    if count > 4 and ordinary[-1] and _sums_up(values[-1], values[:-1][ordinary[:-1]], False):
        words = [column.cells for column in columns if not column.is_numeric]
        enough = np.count_nonzero(~np.isnan(values[-1])) > 1 or "" in (c.cells[-1] for c in columns)
        found[-1] = enough and not any(cells[-1] and cells[-1] in cells[:-1] for cells in words)
    if count - 1 in called and count > 2:  # the total of more rows than are here exceeds them all
        named = any(re.match(_TOTAL, column.cells[-1], re.I) for column in columns)
        above = np.count_nonzero(values[-1] > np.fmax.reduce(values[:-1]))
        found[-1] |= named and 2 * above >= np.count_nonzero(~np.isnan(values[-1]))
    last_is_called = count - 1 in called and len(called) == 1 and not found[-1]
    return found, [count - 1] if last_is_called else []


def _sums_up(row: Floats, rows: Floats, loosely: bool) -> bool:
    """Loosely, its numbers may be rounded, be means, and a few may be something else."""
    known = ~np.isnan(row) & ~np.isnan(rows).all(axis=0)
    if len(rows) < 2 or not known.any():
        return False
    row, rows = row[known], rows[:, known]
    with np.errstate(all="ignore"):
        if not loosely:
            return bool(row.any() and np.allclose(row, np.nansum(rows, axis=0), 1e-6, 0))
        is_sum = np.isclose(row, np.nansum(rows, axis=0), 0.005, 0)
        off = np.abs(row - np.nanmean(rows, axis=0))
        rounding = np.select([row.round(places) == row for places in (0, 1, 2)], [0, 0.05, 0.005])
        # Every year is within half a percent of their mean, so the spread counts too.
        near = np.minimum(0.005 * np.abs(row), np.maximum(0.1 * np.nanstd(rows, axis=0), 0.5))
    return bool((is_sum | (off <= np.maximum(near, rounding))).mean() > 0.5 or is_sum.mean() >= 0.5)
