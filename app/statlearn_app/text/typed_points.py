"""Points as a problem sheet writes them, whose coordinates may be expressions: (1/3, −√3/2)."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from statlearn_app.text.numbers import parse, require_one_number
from statlearn_core import InputError

LONGEST_LIST = 20_000  # characters, in which expressions are worked out

_COMPUTED = re.compile(r"√|π|sqrt|(?<![a-z])pi(?![a-z])|[\d)] */ *[\d(]")
_ARITHMETIC = re.compile(r"(?:sqrt|pi|[-−+*/^·×(){}√π\d.\s])+")
_CELL = re.compile(r"[^\s,;|&$\[\]]+")


def bracketed(text: str) -> Iterator[list[tuple[int, int]]]:
    """For each pair of brackets that holds commas or semicolons, where its entries lie."""
    opened: list[list[int]] = []  # for each, the places of its bracket and of its separators
    for mark in re.finditer(r"[()\[\],;]", text):
        if mark[0] in "([":
            opened.append([mark.start()])
        elif opened and mark[0] in ",;":
            opened[-1].append(mark.start())
        elif opened and len(marks := opened.pop()) > 1:
            semicolons = [at for at in marks if text[at] == ";"]
            if semicolons and mark[0] == "]":  # they part the rows of a matrix
                continue
            marks = [marks[0], *(semicolons or marks[1:])]
            ends = [*marks[1:], mark.start()]
            yield [(start + 1, end) for start, end in zip(marks, ends, strict=True)]


def entries_of(text: str) -> tuple[list[str], str]:
    """The entries of the point with which the text begins, if it does, and what follows it."""
    for spans in bracketed(text):
        if spans[0][0] == 1:
            return [text[start:end].strip() for start, end in spans], text[spans[-1][1] + 1 :]
    return [], text


def in_decimals(text: str) -> str:
    """A pasted list, with each fraction, root and π in it written as a decimal."""
    if len(text) > LONGEST_LIST or not _COMPUTED.search(text):
        return text
    text = re.sub(r"(?:\\|\b(?:np|numpy|math)\.)(?=sqrt|pi\b)", "", text)
    entries = [span for spans in bracketed(text) for span in spans]
    innermost = [(start, end) for start, end in entries if _is_coordinate(text[start:end])]
    for start, end in sorted(innermost, reverse=True):
        entry = text[start:end].strip()
        try:
            text = text[:start] + text[start:end].replace(entry, _decimal(entry)) + text[end:]
        except InputError as error:
            raise InputError(f"It has the coordinate “{entry[:40]}”. {error}") from None
    return "\n".join(map(_with_cells, text.split("\n")))


def _is_coordinate(entry: str) -> bool:
    return bool(_COMPUTED.search(entry) and _ARITHMETIC.fullmatch(entry))


def _with_cells(line: str) -> str:
    """Cells outside brackets, which may be words: a column or a class can be called pi."""

    def worked_out(cell: re.Match[str]) -> str:
        is_word = cell[0] == "pi" and not re.search(r"[\d+-]", line[cell.end() :])
        is_date = re.search(r"/.*/|(?<![\d.])0\d", cell[0])
        with suppress(InputError):
            if _is_coordinate(cell[0]) and not (is_word or is_date or _is_header(line)):
                return _decimal(cell[0])
        return cell[0]

    return _CELL.sub(worked_out, line)


def _is_header(line: str) -> bool:
    return not re.search(r"(?<![^\W\d])\d|[√+-]", line)


def _decimal(text: str) -> str:
    require_one_number(text)
    if not math.isfinite(value := float(parse(text))):
        raise InputError("That is too large.")
    return repr(value)
