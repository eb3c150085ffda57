"""From a grid to a table, with a remark on all that is left out or assumed."""

import re
from dataclasses import replace

import numpy as np

from statlearn_core.arrays import InputError
from statlearn_core.progress import paced
from statlearn_core.tables import orange, rows
from statlearn_core.tables.cells import folded, is_missing, listed_lines, number, quantity, quoted
from statlearn_core.tables.column import Column, choose_decimals
from statlearn_core.tables.delimited import split
from statlearn_core.tables.grid import MOST_COLUMNS, Cells, Declared, Grid, Reading
from statlearn_core.tables.guessing import is_label_name
from statlearn_core.tables.table import CellTable

_VARIABLE = re.compile(r"[xX]_?[\d₀-₉]?|[yYt]|f\(x\)|[Ll]abel|[Cc]lass")


def table_from(grid: Grid, how: Reading, labels: Grid | None = None) -> CellTable:
    grid = _without_blank_rows(grid)
    if sideways := _runs_sideways(grid) if how.sideways is None else how.sideways:
        grid = _transposed(grid)
    if grid.cells.shape[1] > MOST_COLUMNS:
        raise InputError(f"It has {grid.cells.shape[1]:,} columns; the limit is {MOST_COLUMNS:,}.")
    grid.read_as = replace(grid.read_as, sideways=sideways)
    typed = grid.declared is None
    if grid.declared:
        declared, data = replace(grid.declared), range(len(grid.cells))
    elif how.header is None and (found := orange.header(grid)):
        declared, data, typed = found[0], range(found[1], len(grid.cells)), False
        grid.read_as = replace(grid.read_as, header=int(grid.lines[0]))
        grid.header_lines = grid.lines[: data.start].tolist()
    else:
        declared, data = _search(grid, how.header)
    if not data:
        raise InputError("It has no data rows.")
    cells, lines = grid.cells[data.start : data.stop], grid.lines[data.start : data.stop]
    cells, marked = rows.without_footnote_marks(cells, grid.cells[data.stop :])
    if marked:
        grid.remarks += [f"Footnote marks, as in {quoted(marked)}, are left off."]
    used = _used_columns(grid, data, declared.names)
    if len(used) < (1 if labels else 2):
        raise InputError(
            f"Line {lines[0]} has only one value. A point needs a feature and a label: "
            "if they are in two files, drop both together."
        )

    def read(cells: Cells) -> list[Column]:
        columns = Column.of_each(cells, used, declared.nominal)
        choose_decimals(columns, lines, grid.read_as.separator, grid.read_as.decimal or how.decimal)
        return columns

    columns = read(cells)
    if typed:
        summing, doubtful = rows.totals(columns)
        if summing.any():
            grid.read_as = replace(grid.read_as, keeps_totals=bool(how.keeps_totals))
        if summing.any() and not (how.keeps_totals or summing.all()):
            grid.remarks.append(f"Left out the totals on {listed_lines(lines[summing])}.")
            lines = lines[~summing]
            columns = read(cells[~summing])
        for at in doubtful:
            line = grid.lines[data.start + at]
            grid.remarks.append(f"Line {line} is kept, as it is no sum or mean of the others.")
    names = [declared.names[at] for at in used] if declared.names else None
    label = used.index(declared.label) if declared.label in used else None
    if labels:
        name, column = _labels(_without_blank_rows(labels), columns[0], grid.remarks, how.decimal)
        columns, names, label = [*columns, column], names and [*names, name], len(columns)
    ignored = {at for at, place in enumerate(used) if place in declared.ignored}
    table = CellTable(columns, Declared(names, label, ignored), lines, grid, used)
    if not table.feature_columns:
        others = [column.cells for at, column in enumerate(columns) if not column.is_numeric]
        raise rows.no_feature(np.column_stack(others or [cells[:, 0]]), lines)
    return table


def _without_blank_rows(grid: Grid) -> Grid:
    """A copy, which the later steps may change."""
    grid = replace(grid, remarks=list(grid.remarks))
    kept = grid.cells[:, 0] != ""
    kept[~kept] = (grid.cells[~kept] != "").any(axis=1)
    if not kept.all():
        grid.cells, grid.lines, grid.widths = grid.cells[kept], grid.lines[kept], grid.widths[kept]
    if not len(grid.cells):
        raise InputError("It has no data rows.")
    return grid


def _runs_sideways(grid: Grid) -> bool:
    """Two long lines are x and y; three, of which one has two values, are labelled points."""
    count, width = grid.cells.shape
    if 1 < count < 10:  # or each line starts with its variable's name
        starts = [[*filter(None, row), ""] for row in grid.cells[:, :200].tolist()]
        names = {row[0] for row in starts if _VARIABLE.fullmatch(row[0])}
        if len(names) == count and len(starts[0]) > 3 and all(map(quantity, starts[0][1:-1])):
            return True
    if count not in (2, 3) or width <= 3 * (count - 1) or (grid.declared and grid.declared.label):
        return False
    lines = grid.cells[:, :200].tolist()
    numeric = all(quantity(cell) or not cell for line in lines[:2] for cell in line)
    full = lines[0][0] and len(set(grid.widths.tolist())) == 1
    return bool(numeric and full and (count == 2 or any(len(set(line)) == 2 for line in lines)))


def _transposed(grid: Grid) -> Grid:
    whole = grid.widths >= rows.commonest(grid.widths)
    left = sorted([*grid.comments, *grid.lines[~whole].tolist()])
    remarks = [*grid.remarks, *([f"Skipped {listed_lines(left)}."] if left else [])]
    remarks.append("Each line is read as a column, so line numbers count the file's columns.")
    cells = grid.cells[whole].T
    lines, widths = np.arange(len(cells)) + 1, np.full(len(cells), cells.shape[1])
    declared = Declared() if grid.declared and not grid.declared.names else None
    turned = Grid(cells, lines, widths, grid.read_as, remarks, {}, grid.parts, declared)
    return _without_blank_rows(turned)


def _search(grid: Grid, header: int | None) -> tuple[Declared, range]:
    """The names and the data rows, where the format does not declare them."""
    cells, lines, said = grid.cells, grid.lines, grid.remarks
    pattern = rows.Pattern.of(cells, lines)
    data = rows.data_rows(cells, lines, pattern, int(lines.searchsorted(header or 0, "right")))
    at, units = rows.header_rows(cells[: data.start])
    if header is not None:
        chosen = int(lines.searchsorted(header)) if header in lines else None
        at, units = chosen, units if chosen == at else None
    elif at is None or data.start == 0:
        numbered = rows.numbers_the_columns(cells[data.start : data.stop], pattern)
        if numbered:
            at, data = data.start, data[1:]
            said.append(f"The numbers on line {lines[at]} are read as the columns' names.")
        elif numbered is None:
            top = lines[data.start]
            said.append(f"Line {top} is read as data, though it may number the columns.")
        elif pattern.filled == 1 and data.start:
            at = data.start - 1
    width = rows.commonest(grid.widths[data.start : data.stop])
    names = None if at is None else _aligned(grid, at, data, width, insisted=bool(header))
    line = int(lines[at]) if names and at is not None else 0
    if names and units is not None:
        pairs = zip(names, (unit.strip("()[]") for unit in cells[units]), strict=True)
        names = [f"{n} ({u})" if n and u.strip("-") else n or u for n, u in pairs]
        said.append(f"Line {lines[units]} is read as the columns' units.")
    if not names and header != 0:
        line = header or max((n for n in grid.comments if n < lines[data.start]), default=0)
        names = _names_in(grid.comments.get(line, ""), width, cells.shape[1])
        if names:
            said += [f"The comment on line {line} is read as the columns' names."]
    grid.read_as = replace(grid.read_as, header=line if names else 0)
    grid.header_lines = [line, *([] if units is None else [lines[units]])] if names else []
    around = [*lines[: data.start], *lines[data.stop :]]
    for what, skipped in (("text", around), ("comments", grid.comments)):
        if left := [line for line in skipped if line not in grid.header_lines]:
            said.append(f"Skipped the {what} on {listed_lines(left)}.")
    return Declared(names), data


def _aligned(grid: Grid, at: int, data: range, width: int, insisted: bool) -> list[str] | None:
    """The names over their columns, or None if the row is only a title."""
    names, count = grid.cells[at].tolist(), grid.widths[at]
    sample = grid.cells[data.start : data.stop][:200]
    if grid.read_as.separator == " " and count > width:  # "size (cm)" is one name
        names = re.split(r" (?![(\[])", " ".join(names[:count]))
        count, names = len(names), names + [""] * (sample.shape[1] - len(names))
    if count >= width or not any(sample[:, count:].flat):
        return None if grid.read_as.separator == " " and count > width and not insisted else names
    first = sample[:, 0].tolist()
    counts = all(cell.isdecimal() for cell in first) and first[0] in ("0", "1")
    row_names = len(set(first)) == len(first) and (counts or not any(map(quantity, first)))
    row_names = row_names and count == width - 1  # R gives their column no name
    if grid.read_as.separator == "," and not insisted:
        full = sample[sample[:, width - 1] != ""]
        pairs = zip(full.T[:200], full.T[1:], strict=False)
        torn = any(all(map(_is_thousands, left, right)) for left, right in pairs)
        if torn or not (row_names or "." in "".join(sample.ravel())):
            raise InputError(
                f"Line {grid.lines[at]} names {count} columns, but the rows have {width} values. "
                "If the numbers hold commas, save the file with semicolons or tabs."
            )
    if row_names:
        return ["", *names[:-1]]
    return names if insisted or (count == width - 1 and grid.read_as.separator != " ") else None


def _is_thousands(left: str, right: str) -> bool:
    return bool(re.fullmatch(r"\D{0,2}\d{1,3},\d{3}(\.\d+)?", f"{left},{right}"))


def _names_in(comment: str, width: int, padded: int) -> list[str] | None:
    """numpy.savetxt writes its header as a comment."""
    for separator in "\t;, ":
        names = split(comment.lstrip("#%/ "), separator)
        if len(names) == width > 1 and all(name and number(name) is None for name in names):
            return names + [""] * (padded - width)
    return None


def _used_columns(grid: Grid, data: range, names: list[str] | None) -> list[int]:
    """Those that hold anything. A row may end early, but never run on."""
    span = slice(data.start, data.stop)
    cells, widths, lines = grid.cells[span], grid.widths[span], grid.lines[span]
    named = max((at + 1 for at, name in enumerate(names or []) if name), default=0)
    width = max(rows.commonest(widths), named)
    for at in paced(np.flatnonzero(widths > width)):
        if any(cells[at, width:]) or (cells[at, width - 1] and not any(cells[:at, width - 1][:50])):
            raise InputError(f"Line {lines[at]}: expected {width} values, found {widths[at]}.")
    used = [at for at in paced(range(width), 10) if (names and names[at]) or any(cells[:, at])]
    if used and len(short := lines[widths <= used[-1]]):
        where = listed_lines(short)
        grid.remarks.append(f"The cells that are missing at the end of {where} are empty.")
    return used


def _labels(grid: Grid, beside: Column, said: list[str], decimal: str | None) -> tuple[str, Column]:
    """The name and the column of a second file: one label a line, or all on one line."""
    cells, count = grid.cells.T if len(grid.cells) == 1 else grid.cells, len(beside.cells)
    if grid.read_as.separator == " " and cells.shape[1] > 1 and not quantity(cells[-1, 0]):
        cells = np.array([[" ".join(row).strip()] for row in paced(cells.tolist())], dtype=object)
    index = cells[-count:, 0].tolist()
    indices = beside.cells.tolist(), *(list(map(str, range(k, count + k))) for k in (0, 1))
    if cells.shape[1] > 2 or (cells.shape[1] == 2 and index not in indices):
        raise InputError(f"The file of labels has {cells.shape[1]} columns, where 1 is expected.")
    first, rest = cells[0, -1], cells[1:, -1]
    if quantity(first):
        headed = first == "0" and len(rest) == count and not grid.declared  # as pandas writes it
    else:
        odd = len(rest) == count or all(map(quantity, rest[:20])) or is_label_name(folded(first))
        headed = bool(odd) and first not in rest and not (is_missing(first) and len(rest) < count)
    column = Column(rest if headed else cells[:, -1])
    if len(column.cells) != count:
        raise InputError(f"There are {count:,} rows of features but {len(column.cells):,} labels.")
    if headed:
        said += [f"In the file of labels, {quoted(first)} is read as their name."]
    said += [f"In the file of labels: {remark}" for remark in grid.remarks]
    lines = np.arange(count) + 1 + headed
    choose_decimals([column], lines, grid.read_as.separator, grid.read_as.decimal or decimal)
    return first if headed else "label", column
