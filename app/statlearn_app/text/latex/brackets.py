"""Brackets that stretch, respelled for mathra."""

import re

from statlearn_app.text.latex.commands import SYNONYMS
from statlearn_app.text.latex.engine import symbol
from statlearn_app.text.latex.tokens import Tokens, name_in
from statlearn_core import InputError

BETWEEN_BARS = -0.07  # ems
_DOUBLE_BARS = (r"\|", r"\Vert", r"\lVert", r"\rVert", r"\Arrowvert", "‖", "∥")
_NAMED = {r"\{": r"\lbrace", r"\}": r"\rbrace", r"\lt": "<", r"\gt": ">", "∣": "|"}
_HEIGHTS = {"big": 1.3, "Big": 1.84, "bigg": 2.64, "Bigg": 3.17}  # that call for each size
_SIDES = {"l": "open", "r": "close", "m": "rel"}


def read_bracket(tokens: Tokens, owner: str) -> str:
    name = name_in(tokens.argument(owner))
    name = name_in(SYNONYMS[name].body) if name in SYNONYMS else name
    if not re.fullmatch(r"\\[a-zA-Z]+|\\?.", name):
        raise InputError(f"{owner} needs a bracket after it, such as ( or \\{{")
    return _NAMED.get(name, name)


def stretched(command: str, bracket: str) -> str:
    """The typeface's ‖ is either one line high or two, so it is made of bars, which grow evenly."""
    if bracket not in _DOUBLE_BARS:
        return f"{command}{bracket} "
    first, second = (r"\middle", command) if command == r"\right" else (command, r"\middle")
    return rf"{first}|\hspace{{{BETWEEN_BARS}em}}{second}|"


def sized(command: str, bracket: str) -> tuple[str, str]:
    """For \\big and its like, which mathra sets a size too large: the source, and its class."""
    height = _HEIGHTS[command[1:].rstrip("lrm")]
    own = (symbol(bracket) or {}).get("class")
    kind = _SIDES.get(command[-1], own if own in ("open", "close") else "ord")
    strut = rf"\rule[{0.258 - height / 2:f}em]{{0em}}{{{height}em}}"
    source = stretched(r"\left", bracket) + strut + r"\right.\hspace{-0.12em}"
    return rf"\math{kind}{{{source}}}", kind
