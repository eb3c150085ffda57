"""Lengths such as 2mm, in ems of a 10-point typeface."""

import re

from statlearn_app.text.latex.tokens import Tokens, name_in
from statlearn_core import InputError

LARGEST = 300  # ems, across or up
_EMS = {
    "em": 1, "ex": 0.45, "mu": 1 / 18, "pt": 0.1, "bp": 0.1, "px": 0.1, "pc": 1.2, "mm": 0.2845,
    "cm": 2.845, "in": 7.227, r"\jot": 0.3, r"\baselineskip": 1.2, r"\arraycolsep": 0.5,
}  # fmt: skip
_LENGTH = re.compile(rf"([+-]?)(\d+\.?\d*|\.\d+|(?=\\))({'|'.join(map(re.escape, _EMS))})")


def as_length(tokens: list[str]) -> float | None:
    found = _LENGTH.fullmatch("".join(name_in(tokens).replace(",", ".").split()))
    if not found:
        return None
    ems = float(found[1] + (found[2] or "1")) * _EMS[found[3]]
    if abs(ems) > LARGEST:
        raise InputError(f"the length {found[0][:20]} is too large")
    return ems


def read_length(tokens: Tokens, owner: str) -> float:
    """In braces, or bare as after \\kern."""
    if tokens.peek() == "{":
        written = tokens.argument(owner)
    else:
        written = []
        while tokens and len(written) < 20 and as_length(written) is None:
            written.append(tokens.take())
    ems = as_length(written)
    if ems is None:
        raise InputError(f"{owner} needs a length such as 2mm, and not {name_in(written)[:20]}")
    return ems
