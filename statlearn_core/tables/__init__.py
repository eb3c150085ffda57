"""Reading data files: bytes become a grid of cells, and the grid a table.

The module of each format is imported when a file is first read, which spares the app's launch.
"""

import os
from dataclasses import replace
from pathlib import Path

from statlearn_core.arrays import InputError
from statlearn_core.tables import text
from statlearn_core.tables.grid import GUESS, Grid, Reading
from statlearn_core.tables.table import Table

__all__ = ["read_table"]

_Path = str | os.PathLike[str]


def read_table(path: _Path, *, encoding: str | None = None, labels: _Path | None = None) -> Table:
    """Read a file in any of the formats, which is told by its content and not by its name.

    `encoding` replaces the guess for a text file. `labels` is a second file with one label a row.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "pets").write_text("width;height;kind\\n1,5;2;cat\\nNA;3;dog")
    ...     read_table(Path(folder, "pets")).numbers("width").tolist()
    [1.5, nan]
    """
    for name, given in (("path", path), ("labels", "" if labels is None else labels)):
        if not isinstance(given, str | os.PathLike):
            raise InputError(f"{name} must be a string or a path, got {type(given).__name__}")
    second = None if labels is None else text.read_bytes(Path(labels))
    return parse_table(text.read_bytes(Path(path)), Reading(encoding=encoding), second)


def parse_table(content: bytes | str, how: Reading = GUESS, labels: bytes | None = None) -> Table:
    return table_of(cells_of(content, how), how, labels)


def cells_of(content: bytes | str, how: Reading = GUESS) -> Grid | Table:
    """The first step. A sparse file has no grid, and is a table at once."""
    from statlearn_core.tables import arrays, sheets

    if isinstance(content, str):
        return _cells_of_text(content, how)
    data = text.unpacked(content)
    if arrays.recognises(data):
        return arrays.parse(data, how.part)
    if sheets.recognises(data):
        return sheets.parse(data, how.part)
    decoded, encoding = text.decode(data, how.encoding)
    found = _cells_of_text(decoded, how)
    found.read_as = replace(found.read_as, encoding=encoding)
    if how.encoding is None and encoding in text.CODE_PAGES:
        found.remarks.insert(0, f"The encoding is taken to be {text.ENCODINGS[encoding]}.")
    return found


def _cells_of_text(content: str, how: Reading) -> Grid | Table:
    from statlearn_core.tables import arff, arrays, delimited, svmlight

    lines = text.split_lines(content)
    if content.startswith("# Created by Octave"):
        return arrays.parse_octave(content, how.part)
    if arff.recognises(lines):
        return arff.parse(lines)
    if how.separator is None and svmlight.recognises(lines):
        return svmlight.parse(lines)
    return delimited.parse(lines, how.separator)


def table_of(found: Grid | Table, how: Reading = GUESS, labels: bytes | None = None) -> Table:
    from statlearn_core.tables import layout

    if isinstance(found, Table):
        if labels is not None:
            raise InputError("It is an SVMlight file, which has labels of its own.")
        return found
    text.require_legible(found, how)
    if labels is None:
        return layout.table_from(found, how)
    # Beside semicolons, a comma in a label is a decimal comma.
    own = Reading(how.encoding, separator=";" if found.read_as.separator == ";" else None)
    try:
        second = cells_of(labels, own)
    except InputError as error:
        raise InputError(f"The file of labels: {error}") from None
    if isinstance(second, Table):
        raise InputError("The file of labels is an SVMlight file, with features of its own.")
    text.require_legible(second, how)
    return layout.table_from(found, how, second)
