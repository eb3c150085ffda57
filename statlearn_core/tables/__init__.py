"""Reading data files: delimited text, SVMlight, ARFF, Orange .tab and .xlsx."""

import os
from pathlib import Path

from statlearn_core.arrays import InputError
from statlearn_core.tables import arff, delimited, orange, svmlight, text
from statlearn_core.tables.grid import table_from_rows
from statlearn_core.tables.table import Table

__all__ = ["read_table"]


def read_table(path: "str | os.PathLike[str]") -> Table:
    """Read a file in any of the formats, which is told by its content and not by its name.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "pets").write_text("width;height;kind\\n1,5;2;cat\\nNA;3;dog")
    ...     read_table(Path(folder, "pets")).numbers("width").tolist()
    [1.5, nan]
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path must be a string or a path, got {type(path).__name__}")
    return table_from_bytes(text.read_bytes(Path(path)))


def table_from_bytes(data: bytes) -> Table:
    if data.startswith(b"PK\x03\x04"):
        from statlearn_core.tables import xlsx

        return xlsx.parse(data)
    return parse_table(text.decode(data))


def parse_table(content: str) -> Table:
    lines = text.split_lines(content)
    if arff.recognises(lines):
        return arff.parse(lines)
    if svmlight.recognises(lines):
        return svmlight.parse(lines)
    rows, notes = delimited.split(lines)
    return orange.parse(rows, notes) if orange.recognises(rows) else table_from_rows(rows, notes)
