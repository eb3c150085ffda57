"""What one cell of a table means, and how messages refer to it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from statlearn_core.arrays import Ints
from statlearn_core.progress import batches, paced

_MISSING = frozenset(["", "?", "-", ".", "na", "n/a", "#n/a", "nan", "null", "none", "~"])
_NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?")
# Such as 1,200.5 or 1.200,5 or 1 200. Without a second mark, "1,200" is a decimal.
_GROUPED = re.compile(r"[+-]?[0-9]{1,3}([, .'])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,][0-9]+)?")
_INVISIBLE = "\ufeff\u200b\u200e\u200f"
_PLAIN = str.maketrans("\u2212\u2013", "--", _INVISIBLE)


def plain(line: str) -> str:
    """The line with typographic signs, digits and spaces replaced by typed ones."""
    return line if line.isascii() else unicodedata.normalize("NFKC", line).translate(_PLAIN)


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING or (cell.startswith("#") and cell.endswith(("!", "?")))


def number(cell: str) -> float | None:
    """The cell's value, with a decimal point or comma."""
    if _NUMBER.fullmatch(cell):
        return float(cell.replace(",", "."))
    grouped = _GROUPED.fullmatch(cell)
    return float(cell.replace(grouped[1], "").replace(",", ".")) if grouped else None


def doubtful(cells: list[str]) -> str | None:
    """A cell such as "1,200" among others with a decimal point, or the other way round."""
    if not all(any(mark in "".join(some) for some in batches(cells)) for mark in ",."):
        return None
    for mark, other in (",.", ".,"):
        if any(
            cell.rfind(other) > cell.rfind(mark) and not _groups(cell, other)
            for cell in paced(cells)
        ):
            for cell in paced(cells):
                if _groups(cell, mark) and cell.count(mark) == 1:
                    return cell
    return None


def _groups(cell: str, mark: str) -> bool:
    match = _GROUPED.fullmatch(cell)
    return bool(match and match[1] == mark and not match[3] and cell.lstrip("+-")[0] != "0")


def label_key(cell: str) -> float | str:
    """The same for labels that differ only in case or in how a number is spelled."""
    value = number(cell)
    return " ".join(cell.casefold().split()) if value is None else value


def quoted(cell: str) -> str:
    return f"“{cell[:40]}{'…' * (len(cell) > 40)}”"


def listed_lines(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:5])) + (", …" if len(numbers) > 5 else "")
    return f"line {listed}" if len(numbers) == 1 else f"lines {listed}"


@dataclass(frozen=True, eq=False)
class Classes:
    """A column's distinct values, and each row's index among them: −1 where it is missing."""

    names: list[str]
    keys: list[float | str]
    codes: Ints
