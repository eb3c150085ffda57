"""A file of x and y values, for regression."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from statlearn_core._arrays import Floats
from statlearn_core._checks import InputError
from statlearn_core.tables import delimited, labelled
from statlearn_core.tables.text import read_lines


@dataclass(frozen=True, eq=False)
class Pairs:
    xy: Floats
    names: tuple[str, str] | None
    notes: tuple[str, ...]


def read_pairs(path: str | Path) -> Pairs:
    grid = delimited.parse(read_lines(Path(path)))
    rows, names, notes = grid.rows, grid.names, labelled.title_notes(grid)
    labelled.require_equal_widths(rows, names)
    if len(rows) == 2 and len(rows[0][1]) > 3:
        columns = zip(*(cells for _, cells in rows), strict=True)
        rows, names = [(rows[0][0], list(cells)) for cells in columns], None
        notes.append("The first line is read as x, and the second as y.")
    used = list(range(len(rows[0][1])))
    if len(used) > 2:
        used = [column for column in used if len({cells[column] for _, cells in rows}) > 1]
        notes.append("Constant columns are left out.")
    if len(used) != 2:
        raise InputError(
            f"Line {rows[0][0]}: expected 2 values (x and y), found {len(rows[0][1])}."
        )
    rows = labelled.complete_rows(
        [(line, [cells[c] for c in used]) for line, cells in rows], None, notes
    )
    return Pairs(
        np.array(labelled.coordinates(rows, (0, 1))),
        (names[used[0]], names[used[1]]) if names else None,
        tuple(notes),
    )
