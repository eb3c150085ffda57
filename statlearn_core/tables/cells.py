"""What one cell means, and how messages refer to it."""

import math
import re
import unicodedata
from collections.abc import Sequence

from statlearn_core.arrays import Ints

MISSING = frozenset(["", *"?-.,~", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"])
YES = frozenset(["yes", "y", "true", "t", "ja", "oui", "si", "sí", "sì", "sim", "да", "是", "wahr"])
NO = frozenset(["no", "n", "false", "f", "nein", "non", "não", "нет", "否", "falsch"])

_MONEY = r"[A-Z]{0,2}[$¢-¥₠-₿]|USD|EUR|GBP|CHF"
UNIT = rf"{_MONEY}|[%‰]|°[CF]?|[℃K]|[kcmµμn]?[mgslLVW][²³23]?|k?m/[hs]|in|ft|lbs?|oz|min|h|k?Hz"
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-", "^")
_POWER = r"[⁺⁻]?[⁰¹²³⁴-⁹]{1,3}|\^[+-]?\d{1,3}"
_NUMBER = re.compile(
    rf"(?P<sign>[+-]?)(?:(?P<before>{_MONEY}) ?(?P<late_sign>[+-]?))?"
    r"(?:(?P<grouped>[1-9]\d{0,2}(?P<mark>[, .'’])(?:(?<=,)\d\d,(?=\d\d))*\d{3}(?:(?P=mark)\d{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<fraction>\d+))?"
    r"|(?P<plain>(?:\d++(?:[.,]\d*+)?|[.,]\d++)(?:[eE][+-]?\d++|[dD][+-]\d\d)?)"
    r"|(?P<ratio>[1-9]/[2-9]|[¼-¾⅓⅔]))"
    rf"(?:(?P<times> ?[×x·*] ?10)?(?P<power>{_POWER}))?"
    rf"(?: ?(?P<unit>{UNIT})| (?P<word>[^\W\d]++))?"
)


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING or (cell.startswith("#") and cell.endswith(("!", "?")))


def quantity(cell: str, decimal: str = ".") -> tuple[float, str] | None:
    """The value and its unit. `decimal` decides only whether 1,200 and 1.200 are thousands."""
    if not (found := _NUMBER.fullmatch(cell)):
        return None
    digits, mark = found["plain"] or found["grouped"], found["mark"]
    if found["ratio"]:
        above, below = re.split("[/⁄]", unicodedata.normalize("NFKC", found["ratio"]))
        digits = str(int(above) / int(below))
    if mark and (mark != decimal or found["fraction"] or digits.count(mark) > 1):
        digits = f"{''.join(filter(str.isdecimal, digits))}.{found['fraction'] or 0}"
    digits = digits.replace(",", ".").lower().replace("d", "e")  # Fortran writes 1.0D+02
    value = float(digits)
    if power := (found["power"] or "").translate(_RAISED):
        try:
            value = float(f"{digits}e{power}") if found["times"] else value ** int(power)
        except (ArithmeticError, ValueError):
            return None
    if math.isinf(value):
        return None
    unit = (found["before"] or "") + (found["unit"] or found["word"] or "")
    return -value if "-" in (found["sign"], found["late_sign"]) else value, unit


def number(cell: str) -> float | None:
    """The value of a cell that has no unit."""
    found = quantity(cell)
    return found[0] if found and not found[1] else None


def is_computed(cell: str) -> bool:
    return bool((found := _NUMBER.fullmatch(cell)) and (found["power"] or found["ratio"]))


def spelled(value: object) -> str:
    """A cell of a sheet or an array. A last 0 keeps 1.234 from looking like thousands."""
    if not isinstance(value, float):
        return "" if value is None else str(value)
    text = repr(value).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." and math.isfinite(value) and "e" not in text else text


def folded(word: str) -> str:
    """The same for words that differ only in case, spacing, a full stop or how accents are kept."""
    shown = "".join(c for c in word if c.isprintable() or c.isspace())
    return " ".join(unicodedata.normalize("NFKC", shown).casefold().split()).removesuffix(".")


def quoted(cell: str) -> str:
    return f"“{cell[:40]}{'…' if len(cell) > 40 else ''}”"


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, names[:5])) + (
        f" and {len(names) - 5:,} more" if len(names) > 5 else ""
    )


def listed_lines(numbers: Sequence[int] | Ints) -> str:
    some = ", ".join(map(str, numbers[:5])) + (", …" if len(numbers) > 5 else "")
    return f"line {some}" if len(numbers) == 1 else f"lines {some}"
