"""Text whose cells are separated by tabs, semicolons, commas, bars or spaces."""

import csv
from collections.abc import Iterator

from statlearn_core.arrays import InputError
from statlearn_core.progress import report
from statlearn_core.tables.cells import listed_lines, number, plain
from statlearn_core.tables.grid import Cells, Row, first_data_row
from statlearn_core.tables.text import LONG_LINE

# On a tie the earlier wins: a comma may be a decimal comma, and a space may be padding.
_DELIMITERS = ("\t", ";", "|", ",", " ")
_COMMENT_MARKS = ("#", "%", "//", "```")
_PADDING = " \t'‘’“”"
_SAMPLE_LINES = 200
_MOST_LINES_IN_A_CELL = 20


def split(lines: list[str]) -> tuple[list[Row], list[str]]:
    """The rows that hold anything, and notes on the rest."""
    kept: list[tuple[int, str]] = []
    comments = []
    for line_number, text in _records(lines):
        # "#N/A,1,2" and "#,x,y" are no comments.
        start = text.lstrip(' "')
        if start.startswith(_COMMENT_MARKS) and not _is_cell(start):
            comments.append(line_number)
        elif text.strip(' \t,;"'):
            kept.append((line_number, text))
            if len(kept) == _SAMPLE_LINES:  # so that a long text is refused before it is all read
                first_data_row(_rows(kept))
    if not kept:
        raise InputError("It holds only comments and blank lines.")
    return _rows(kept), [f"Skipped the comments on {listed_lines(comments)}."] if comments else []


def _rows(kept: list[tuple[int, str]]) -> list[Row]:
    sample = [(at, text[:2000]) for at, text in kept[:: len(kept) // _SAMPLE_LINES + 1]]
    delimiter = max(_DELIMITERS, key=lambda candidate: _fitness(sample, candidate))
    rows = []
    for done, (line_number, text) in enumerate(kept):
        if done % 200 == 0 or len(text) > LONG_LINE:
            report(done / len(kept))
        rows.append((line_number, _cells(line_number, text, delimiter)))
    return rows


def _is_cell(start: str) -> bool:
    return start.startswith(("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#,", "#;"))


def _records(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Lines, of which those that a quoted cell runs across are joined."""
    at = 0
    while at < len(lines):
        if at % 200 == 0 or len(lines[at]) > LONG_LINE:
            report()
        text, length = lines[at], 1
        if text.count('"') % 2 and any(f'{mark}"' in f",{text}" for mark in ",;\t"):
            following = lines[at + 1 : at + _MOST_LINES_IN_A_CELL]
            length += next((k for k, line in enumerate(following, 1) if line.count('"') % 2), 0)
            text = " ".join(lines[at : at + length])
        yield at + 1, plain(text)
        at += length


def _cells(line_number: int, text: str, delimiter: str) -> Cells:
    if delimiter == " ":
        text = " ".join(text.split())
    if '"' not in text:
        cells = text.split(delimiter)
    else:
        try:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"Line {line_number}: {error}.") from None
    return tuple([cell.strip(_PADDING) for cell in cells])


def _fitness(sample: list[tuple[int, str]], delimiter: str) -> float:
    """How well the lines of the commonest width fall apart into numbers."""
    report()
    scores: dict[int, float] = {}
    for line_number, text in sample:
        cells = _cells(line_number, text, delimiter)
        filled = [cell for cell in cells if cell][:30]
        if len(filled) > 1:
            numbers = sum(number(cell) is not None for cell in filled)
            # A delimiter that leaves another inside a cell, as in "1,5 2,5", is the wrong one.
            torn = any(_is_torn(cell) for cell in filled[:-1])
            scores[len(cells)] = scores.get(len(cells), 0) + min(numbers, 2) + 0.1 - 2 * torn
    return max(scores.values(), default=0)


def _is_torn(cell: str) -> bool:
    parts = cell.replace(";", " ").split()
    return len(parts) > 1 and number(cell) is None and all(number(p) is not None for p in parts[:2])
