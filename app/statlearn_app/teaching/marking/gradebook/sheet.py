"""A gradebook's CSV file, in which cells can be replaced while every other byte stays."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from statlearn_core import InputError
from statlearn_core.tables import text as table_text

MOST_BYTES, MOST_ROWS = 16 * 1024**2, 50_000
_ROWS_THAT_TELL_THE_DELIMITER = 50


class _Cell(NamedTuple):
    start: int
    end: int
    text: str


class Sheet:
    """`rows` are those below the header that hold anything, each as long as the header."""

    def __init__(self, content: bytes) -> None:
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise InputError("It is a workbook. Export the gradebook as CSV instead.")
        try:
            self._text, self._encoding = table_text.decode(content, None)
        except InputError:
            raise InputError("It is no text that can be read. Save it as CSV UTF-8.") from None
        self.delimiter = max("\t;,", key=self._regularity)
        lines = list(islice(self._lines(self.delimiter), MOST_ROWS + 1))
        if len(lines) > MOST_ROWS:
            raise InputError(f"It has more than {MOST_ROWS:,} rows.")
        filled = [sum(bool(cell.text) for cell in line) for line in lines]
        most = max(filled, default=0)
        header = next((at for at, count in enumerate(filled) if 2 * count > most), len(lines))
        self._cells = lines[header + 1 :]
        if not self._cells:
            raise InputError("It needs a row of headings, and a row for each student.")
        self.header = [cell.text for cell in lines[header]]
        if (width := len(self.header)) * len(self._cells) > MOST_BYTES:
            raise InputError("It has too many columns to be a gradebook.")
        self.rows = [
            [cell.text for cell in line] + [""] * (width - len(line)) for line in self._cells
        ]

    @classmethod
    def at(cls, path: Path) -> "Sheet":
        try:
            return cls(table_text.read_bytes(path, MOST_BYTES))
        except InputError as error:
            raise InputError(f"{path.name} cannot be read as a gradebook. {error}") from None

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]

    def with_cells(self, column: int, texts: Mapping[int, str]) -> bytes:
        """The file again, in its own encoding, with these rows' cells in that column replaced."""
        parts: list[str] = []
        done = 0
        for row, text in sorted(texts.items()):
            line = self._cells[row]
            if column < len(line):
                start, end, padding = line[column].start, line[column].end, ""
            else:  # the row ends early
                start = end = line[-1].end
                padding = self.delimiter * (column + 1 - len(line))
            is_quoted = self._text[start:end].startswith('"') or self.delimiter in text
            parts += self._text[done:start], padding, f'"{text}"' if is_quoted else text
            done = end
        return "".join([*parts, self._text[done:]]).encode(self._encoding)

    def _regularity(self, delimiter: str) -> int:
        """How many delimiters lie in those of the first rows that have the usual number."""
        lines = islice(self._lines(delimiter), _ROWS_THAT_TELL_THE_DELIMITER)
        widths = Counter(map(len, lines))
        return max(((width - 1) * rows for width, rows in widths.items()), default=0)

    def _lines(self, delimiter: str) -> Iterator[list[_Cell]]:
        """Not by the csv module, which does not say where a cell stood or how it was quoted."""
        cell = rf'( *"((?:[^"]|"")*+)")?([^{delimiter}\r\n]*+)({delimiter}|\r\n?|\n|\Z)'
        line: list[_Cell] = []
        for found in re.finditer(cell, self._text):
            text = (found[2] or "").replace('""', '"') + found[3]
            line.append(_Cell(found.start(), found.start(4), text.strip()))
            if found[4] != delimiter:
                if any(one.text for one in line):
                    yield line
                line = []
