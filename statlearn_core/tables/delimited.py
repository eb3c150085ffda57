"""Text whose cells are parted by tabs, semicolons, bars, commas or spaces."""

import csv
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise, repeat

import numpy as np

from statlearn_core.arrays import InputError
from statlearn_core.progress import paced, report
from statlearn_core.tables import typed
from statlearn_core.tables.cells import number, quantity
from statlearn_core.tables.grid import MOST_CELLS, Grid, Reading, blank

# On a tie the earlier wins: a comma may be a decimal comma, and a space may be padding.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "spaces"}
_PADDING = {mark: " \t'‘’“”" + ("*`" if mark == "|" else "") for mark in SEPARATORS}
_MOST_LINES_IN_A_CELL = 20
# "#N/A,1,2" and "#,x,y" are no comments.
_COMMENT = re.compile(r'[ "]*+(#(?!N/A|[A-Z/0]+[!?]|"?[,;\t])|%(?!"?[,;\t])|//|```)')
_RULE = re.compile(r"(?=.*(---|===)|\s*\|)[-=+|:\s]*+$")  # under a Markdown table's header
_QUOTED_WHOLE = re.compile(r'"((?:[^"]|"")*+)"[,;\s]*+')


def parse(lines: list[str], separator: str | None) -> Grid:
    text = "\n".join(lines)
    comments = _take_comments(lines) if _may_comment(text) else {}
    if '"' in text and _leaves_a_quote_open(text):
        _join_quoted_cells(lines)
    size = len(text)
    del text
    typed.strip_latex(lines)
    rows, numbers = lines, np.arange(len(lines)) + 1
    if not all(lines):
        rows, numbers = list(filter(None, lines)), numbers[np.fromiter(map(bool, lines), np.bool_)]
    step = len(rows) // 60 + 1
    if _mostly(_QUOTED_WHOLE.fullmatch, rows[::step]):
        inside = ((_QUOTED_WHOLE.fullmatch(row), row) for row in paced(rows))
        rows = [found[1].replace('""', '"') or " " if found else row for found, row in inside]
    if separator is None and _mostly(typed.STARTS_WITH_GROUP.match, rows[::step], share=0.3):
        rows, starts, separator = typed.without_brackets(rows)
        numbers = numbers[starts]
    sample = [row[:2000] for row in rows[::step]]
    separator = separator or max(SEPARATORS, key=lambda mark: _fitness(sample, mark))
    batch = max(1, min(2000, 200_000 * len(rows) // (size + 1)))
    blocks = []
    for start in range(0, len(rows), batch):
        report(start / len(rows))
        blocks.append(_block(rows[start : start + batch], separator))
    if not any(any(block.cells.flat) for block in blocks):
        raise InputError("It holds only comments and blank lines.")
    widths = np.concatenate([block.widths for block in blocks])
    cells = blank(len(rows), int(widths.max()), max(MOST_CELLS, size))
    for start, block in zip(range(0, len(rows), batch), paced(blocks, 5), strict=True):
        cells[start : start + batch, : block.cells.shape[1]] = block.cells
    return Grid(cells, numbers, widths, Reading(separator=separator), comments=comments)


def _mostly(matches: Callable[[str], object], sample: list[str], share: float = 0.6) -> bool:
    return sum(map(bool, map(matches, sample))) > share * len(sample)


def _may_comment(text: str) -> bool:
    return any(mark in text for mark in "#%/`|=") or "---" in text[:100_000] + text[-10_000:]


def _take_comments(lines: list[str]) -> dict[int, str]:
    """Blanks them in `lines`, and the rules of a drawn table too."""
    comments = {}
    for start in range(0, len(lines), 2000):
        report()
        if _may_comment("".join(some := lines[start : start + 2000])):
            for at, line in enumerate(some, start):
                if _COMMENT.match(line):
                    comments[at + 1], lines[at] = line.strip(), ""
                elif _RULE.match(line):
                    lines[at] = ""
    return comments


def _leaves_a_quote_open(text: str) -> bool:
    quotes = text.encode(errors="ignore").translate(None, bytes({*range(256)} - {*b'"\n'}))
    return b'"' in quotes.replace(b'""', b"")


def _join_quoted_cells(lines: list[str]) -> None:
    """A cell's further lines move up to its first, so that every line keeps its number."""
    odd = np.flatnonzero(np.fromiter(map(str.count, lines, repeat('"')), np.int64) % 2).tolist()
    for first, last in paced(pairwise(odd)):
        if last - first < _MOST_LINES_IN_A_CELL and re.search('(^|[,;\t]) *"[^"]*$', lines[first]):
            joined = " ".join(lines[first : last + 1])
            lines[first : last + 1] = [joined, *[""] * (last - first)]


def _block(rows: list[str], separator: str) -> Grid:
    """Rows of one width are split all at once, several times faster than by the csv module."""
    text, mark = f"{separator}\0{separator}".join([*rows, ""]), separator.strip(" ") or None
    cells = None
    if '"' not in text:
        flat = text[:-1].split(mark)
        step = flat.index("\0") + 1
        if len(flat) == step * len(rows) and flat[step - 1 :: step].count("\0") == len(rows):
            cells = np.fromiter(flat, object, len(flat)).reshape(-1, step)[:, :-1]
    elif not (mark and ' "' in text):
        with suppress(ValueError):
            cells = np.loadtxt(rows, object, None, mark, quotechar='"', ndmin=2)
    if cells is None or len(cells) != len(rows) or not cells.size:
        return Grid.of([split(row, separator) for row in paced(rows, 200)], range(len(rows)))
    padding = _PADDING[separator]
    if any(pad in text for pad in padding if pad != separator):
        cells = np.frompyfunc(str.strip, 2, 1)(cells, np.array(padding, dtype=object))
    return Grid(cells, np.arange(len(rows)), np.full(len(rows), cells.shape[1]))


def split(row: str, separator: str) -> list[str]:
    row = " ".join(row.split()) if separator == " " else row
    try:
        cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a cell of more than 128 kB
        cells = row.split(separator)
    return [cell.strip(_PADDING[separator]) for cell in cells]


def _fitness(sample: list[str], separator: str) -> float:
    """How well the lines of the commonest width fall apart into numbers."""
    report()
    scores: dict[int, float] = {}
    for row in (row for row in sample if separator in row):
        cells = split(row, separator)
        filled = [cell for cell in cells if cell][:30]
        if len(filled) > 1:
            numbers = sum(quantity(cell) is not None for cell in filled)
            # A separator that leaves another inside a cell, as in "1,5 2,5", is the wrong one.
            torn = any(_is_torn(cell) for cell in filled[:-1])
            scores[len(cells)] = scores.get(len(cells), 0) + min(numbers, 2) + 0.1 - 2 * torn
    return max(scores.values(), default=0)


def _is_torn(cell: str) -> bool:
    parts = cell.replace(";", " ").split()
    return len(parts) > 1 and not quantity(cell) and all(number(p) is not None for p in parts[:2])
