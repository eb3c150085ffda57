"""From rows of cells, as a text file or a sheet has them, to a table."""

from collections import Counter

from statlearn_core.arrays import InputError
from statlearn_core.progress import paced
from statlearn_core.tables.cells import is_missing, listed_lines, number, quoted
from statlearn_core.tables.table import CellTable, Table

# Not a list: the garbage collector would stop everything to look through millions of those.
Cells = tuple[str, ...]
Row = tuple[int, Cells]  # its line in the file, from 1, and its cells

_MOST_TITLE_LINES = 100
_MOST_COLUMNS = 20_000
_CELLS_BETWEEN_REPORTS = 20_000


def table_from_rows(rows: list[Row], notes: list[str]) -> Table:
    """Data begin at the first line with numbers; the last full line above names the columns."""
    rows = _without_empty_columns(rows)
    first = first_data_row(rows)
    above, data = rows[:first], rows[first:]
    width = Counter(len(cells) for _, cells in paced(data)).most_common(1)[0][0]
    names = None
    # R writes no name above its column of row names.
    if above and len(above[-1][1]) in (width, width - 1) and sum(map(bool, above[-1][1])) > 1:
        header = above.pop()[1]
        names = [""] * (width - len(header)) + list(header)
    if above:
        notes = [*notes, f"Skipped the text on {listed_lines([line for line, _ in above])}."]
    table = rectangular(data, names, notes, width)
    if names is None and _runs_sideways(data):
        return table.transposed()
    return table


def rectangular(
    rows: list[Row], names: list[str] | None, notes: list[str], width: int, label: int | None = None
) -> CellTable:
    if not rows:
        raise InputError("It has no data rows.")
    for line, cells in paced(rows):
        if len(cells) != width:
            raise InputError(f"Line {line}: expected {width} values, found {len(cells)}.")
    if width > _MOST_COLUMNS:
        raise InputError(f"It has {width:,} columns; the limit is {_MOST_COLUMNS:,}.")
    if width < 2:
        raise InputError(f"Line {rows[0][0]}: expected at least 2 values, found {width}.")
    columns = [[cells[column] for _, cells in paced(rows)] for column in paced(range(width), 10)]
    return CellTable(columns, names, [line for line, _ in paced(rows)], notes, label)


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    widest = max(len(cells) for _, cells in paced(rows))
    if all(rows[-1][1]) and len(rows[-1][1]) == widest:
        return rows
    every = _CELLS_BETWEEN_REPORTS // widest + 1
    used = {at for _, cells in paced(rows, every) for at, cell in enumerate(cells) if cell}
    return [
        (line, tuple([cell for at, cell in enumerate(cells) if at in used]))
        for line, cells in paced(rows, every)
    ]


def _kinds(cells: Cells) -> list[bool | None]:
    """True for a number, False for a word, None for a gap."""
    return [None if is_missing(cell) else number(cell) is not None for cell in cells[:200]]


def first_data_row(rows: list[Row]) -> int:
    """The first row that is like those after it: of their width, with numbers in their places."""
    sample = rows[len(rows) // 2 :][:50]
    width = Counter(len(cells) for _, cells in reversed(sample)).most_common(1)[0][0]
    alike = [_kinds(cells) for _, cells in sample if len(cells) == width]
    columns = enumerate(zip(*alike, strict=True))
    numeric = [at for at, kinds in columns if kinds.count(True) > kinds.count(False)]
    for at, (_, cells) in enumerate(rows[:_MOST_TITLE_LINES]):
        kinds = _kinds(cells)
        placed = [kinds[column] for column in numeric if column < len(kinds)]
        # One bad cell or a missing one must be reported as such, not taken for a title.
        fitting = len(cells) == width and True in placed and placed.count(False) <= 1
        is_data = fitting or (len(cells) > 1 and all(kinds))
        if is_data and not _is_numbered_header(cells, rows[at + 1 : at + 2]):
            return at
    line, cells = rows[min(1, len(rows) - 1)]
    raise InputError(f"Line {line}: expected numbers, found {quoted(', '.join(cells))}.")


def _is_numbered_header(cells: Cells, below: list[Row]) -> bool:
    """pandas names columns 0, 1, 2, … and leaves the one above its index empty."""
    named = cells[1:] if cells[:1] == ("",) else cells
    counts = len(named) > 2 and all(name == str(k) for k, name in enumerate(paced(named)))
    decimals_below = any("." in cell for _, following in below for cell in following)
    return counts and decimals_below and cells[0] == ""


def _runs_sideways(rows: list[Row]) -> bool:
    """Two long lines are x and y; three, of which one has two values, are labelled points."""
    if len(rows) not in (2, 3) or len(rows[0][1]) <= 3 * (len(rows) - 1):
        return False
    numeric = all(False not in _kinds(cells) for _, cells in rows[:2])
    return numeric and (len(rows) == 2 or any(len(set(cells)) == 2 for _, cells in rows))
