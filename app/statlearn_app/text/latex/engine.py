"""The one call of the typesetter, mathra."""

import html
import json
import re
from functools import lru_cache
from typing import Any

from statlearn_core import InputError

Node = dict[str, Any]  # of mathra's tree, whose "type" says what else it holds
TOO_DEEP = "formula nested too deeply"


def engraved(respelled: str, inline: bool = False) -> str:
    """Mathra's own SVG."""
    import mathra

    try:
        return mathra.tex_to_svg(respelled, display=not inline, strict=True)
    except ValueError as error:
        raise InputError(_plain(re.sub(r"^column \d+: ", "", str(error)))) from None


def tree_of(respelled: str) -> Node:
    """It is read from the SVG, since mathra.render panics on a tree that is deep."""
    written = re.split("</?mathra:tree>", engraved(respelled))[1]
    tree: Node = json.loads(html.unescape(written))
    return tree


@lru_cache(2000)
def symbol(token: str) -> Node | None:
    """What a command or character stands for, if that is one letter, sign or function's name."""
    try:
        match tree_of(token)["children"]:
            case [{"type": "identifier" | "operator" | "function" | "large-operator"} as node]:
                return dict(node)
    except (InputError, KeyError):
        pass
    return None


def _plain(cause: str) -> str:
    if found := re.search(r"font has no .*\(U\+(\w+)\)", cause):
        return lacking(chr(int(found[1], 16)))
    return TOO_DEEP if cause.startswith("nesting deeper") else cause


def lacking(character: str) -> str:
    shown = character if character.isprintable() else f"U+{ord(character):04X}"
    return f"the formulas' typeface has no {shown}"
