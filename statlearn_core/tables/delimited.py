"""Text whose cells are separated by tabs, semicolons, commas, bars or spaces."""

import csv
from collections import Counter
from dataclasses import dataclass

from statlearn_core._checks import InputError
from statlearn_core.progress import report
from statlearn_core.tables.cells import is_missing, number, plain

# On a tie the earlier wins: a comma may be a decimal comma, and a space may be padding.
_DELIMITERS = ("\t", ";", "|", ",", " ")
_COMMENT_MARKS = ("#", "%", "//")
_SAMPLE_LINES = 200

Line = tuple[int, list[str]]  # its number in the file, from 1, and its cells


@dataclass(frozen=True)
class Grid:
    names: list[str] | None
    rows: list[Line]
    title_lines: list[int]


def parse(lines: list[str]) -> Grid:
    kept = [
        (line_number, text)
        for line_number, text in enumerate(map(plain, lines), start=1)
        if text.strip(' \t,;"') and not text.lstrip(' "').startswith(_COMMENT_MARKS)
    ]
    sample = kept[:: len(kept) // _SAMPLE_LINES + 1]
    delimiter = max(_DELIMITERS, key=lambda candidate: _fitness(sample, candidate))
    rows = []
    for done, (line_number, text) in enumerate(kept):
        if done % 2000 == 0:
            report(done / len(kept))
        rows.append((line_number, _split(line_number, text, delimiter)))
    return _find_header(_without_empty_columns(rows))


def _split(line_number: int, text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        text = " ".join(text.split())
    if '"' not in text:
        cells = text.split(delimiter)
    else:
        try:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"Line {line_number}: {error}.") from None
    return [cell.strip().strip("'‘’“”") for cell in cells]


def _fitness(sample: list[tuple[int, str]], delimiter: str) -> float:
    """The share of numbers among the cells, summed over the lines of the commonest width."""
    shares: dict[int, float] = {}
    for line_number, text in sample:
        cells = [cell for cell in _split(line_number, text[:2000], delimiter) if cell]
        if len(cells) > 1:
            numbers = sum(number(cell) is not None for cell in cells)
            # A delimiter that leaves another inside a cell, as in "1,5 2,5", is the wrong one.
            torn = any(" " in cell and number(cell.split()[0]) is not None for cell in cells[:-1])
            shares[len(cells)] = shares.get(len(cells), 0) + min(numbers, 2) + 0.1 - torn
    return max(shares.values(), default=0)


def _without_empty_columns(rows: list[Line]) -> list[Line]:
    used = sorted({column for _, cells in rows for column, cell in enumerate(cells) if cell})
    if all(len(cells) == len(used) for _, cells in rows):
        return rows
    return [(line, [cells[i] for i in used if i < len(cells)]) for line, cells in rows]


def _find_header(rows: list[Line]) -> Grid:
    """Data begin at the first line with a number; the last full line above names the columns."""
    if not rows:
        raise InputError("It holds only comments and blank lines.")
    width = Counter(len(cells) for _, cells in reversed(rows)).most_common(1)[0][0]
    first = next((at for at, (_, cells) in enumerate(rows) if _is_data(cells, width)), None)
    if first is None:
        line, cells = rows[min(1, len(rows) - 1)]
        raise InputError(f"Line {line}: expected numbers, found “{', '.join(cells)[:60]}”.")
    while first and _is_damaged_data(rows[first - 1][1], rows[first][1]):
        first -= 1
    above, data = rows[:first], rows[first:]
    width = Counter(len(cells) for _, cells in data).most_common(1)[0][0]
    names = None
    # R writes no name above its column of row names.
    if above and len(above[-1][1]) in (width, width - 1) and sum(map(bool, above[-1][1])) > 1:
        names = above.pop()[1]
        names = [""] * (width - len(names)) + names
    return Grid(names, data, [line for line, _ in above])


def _is_damaged_data(cells: list[str], below: list[str]) -> bool:
    """A row with one bad cell must be reported as such, not taken for a header."""
    if len(cells) != len(below):
        return False
    kinds = [
        (number(a) is not None, number(b) is not None) for a, b in zip(cells, below, strict=True)
    ]
    return (True, True) in kinds and sum(a != b for a, b in kinds) <= 1


def _is_data(cells: list[str], width: int) -> bool:
    numbers = sum(number(cell) is not None for cell in cells)
    words = sum(not is_missing(cell) for cell in cells) - numbers
    return numbers > 0 and (numbers >= words or (len(cells) == width and numbers > 1))
