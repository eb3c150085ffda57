"""What one cell of a table means."""

import re

_MISSING = frozenset(["", "?", "-", ".", "na", "n/a", "#n/a", "nan", "null", "none"])
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?")
_INVISIBLE = "\ufeff\u200b\u200e\u200f"
_PLAIN = str.maketrans("\u2212\u2013\u00a0\u202f", "--  ", _INVISIBLE)


def plain(line: str) -> str:
    """The line with typographic minus signs and spaces replaced by typed ones."""
    return line if line.isascii() else line.translate(_PLAIN)


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def number(cell: str) -> float | None:
    """The cell's value, with a decimal point or comma."""
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def label_key(cell: str) -> float | str:
    """The same for labels that differ only in case or in how a number is spelled."""
    value = number(cell)
    return " ".join(cell.casefold().split()) if value is None else value
