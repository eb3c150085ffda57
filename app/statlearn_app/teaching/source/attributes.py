"""What stands in braces after a heading or a block's name: {#id .walk hide="title verdict"}."""

import re
import shlex
from collections.abc import Collection, Mapping

from statlearn_app.teaching.source.faults import unknown
from statlearn_core import InputError

_BRACES = re.compile(r"(?:^|(?<=\s)|(?=\{#))\{(\s*(?:[#.][^\s.]|[a-zA-Z]{2,}=)[^{}]*)\}$")
_BARE = re.compile(r"[\w.%~-]+")
_STRAIGHT_QUOTES = str.maketrans("“”", '""')


def split(info: str, known: Collection[str]) -> tuple[str, dict[str, str]]:
    """The words before the braces, and the attributes. A flag keeps its dot, and has no value."""
    if not (braces := _BRACES.search(info)):
        if "{#" in info:
            raise InputError("An id stands in braces at the very end of the line, as in {#name}")
        return info, {}
    written = braces[1] if '"' in braces[1] else braces[1].translate(_STRAIGHT_QUOTES)
    try:
        words = shlex.split(re.sub(r"\s(?=[#.]|[a-z]+=|$)", " ", written))
    except ValueError:
        raise InputError("A quotation mark in the braces is not closed") from None
    found: dict[str, str] = {}
    for word in words:
        key, equals, value = ("id", "=", word[1:]) if word[:1] == "#" else word.partition("=")
        if not equals and not key.startswith(".") and f".{key}" not in known:
            raise InputError(f'“{word[:40]}” has no name. Several words need quotes: hide="a b"')
        if key not in known:
            raise InputError(unknown("attribute here", key, known))
        if key in found:
            raise InputError(f"The braces give {key} twice")
        found[key] = value
    return info[: braces.start()].strip(), found


def names_in(value: str) -> tuple[str, ...]:
    return tuple(value.replace(",", " ").split())


def joined(words: str, attributes: Mapping[str, str]) -> str:
    parts = [_written(key, value) for key, value in attributes.items()]
    return f"{words} {{{' '.join(parts)}}}".strip() if parts else words


def _written(key: str, value: str) -> str:
    if key.startswith("."):
        return key
    if _BARE.fullmatch(value):
        return f"#{value}" if key == "id" else f"{key}={value}"
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'{key}="{escaped}"'
