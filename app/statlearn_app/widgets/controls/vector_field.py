"""A field for several numbers at once."""

import re
from itertools import accumulate
from typing import Any

from statlearn_app.text.typed_forms import as_typed
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_core import InputError


class VectorField(NumberField):
    """Its value is a tuple of `dimension` numbers."""

    dimension = 2

    def _parsed(self, text: str) -> Any:
        return tuple(map(self.allowed.read, _split(text, self.dimension)))

    def _written(self, value: Any) -> str:
        return ", ".join(map(as_typed, value))


def _is_balanced(text: str) -> bool:
    depths = [0, *accumulate((sign in "([") - (sign in ")]") for sign in text)]
    return min(depths) == depths[-1] == 0


def _without_brackets(text: str) -> str:
    """Those around the whole vector, and not those of an entry such as sqrt(2)."""
    opened = text[1:] if text.startswith(("(", "[")) else text
    bare = opened[:-1] if opened.endswith((")", "]")) else opened
    return next((one for one in (bare, opened) if _is_balanced(one)), text).strip()


def _split(text: str, count: int) -> list[str]:
    """At semicolons, commas or spaces. Beside the first or last of these, 0,5 is a half."""
    over = re.fullmatch(r"\s*[(\[](.*[,; ].*)[)\]]\s*/\s*([^\s,;]+)\s*", text)
    if over and count > 1 and _is_balanced(over[1]):  # such as (1, 2)/sqrt(5)
        return [f"({part})/{over[2]}" for part in _split(over[1], count)]
    text = _without_brackets(text.strip())
    for separator in (r"\s*;\s*", r"\s*,\s*", r",?\s+"):
        parts = re.split(separator, text)
        if len(parts) == count and all(re.fullmatch(r"[^\s;]+", part) for part in parts):
            return parts
    if text == "0":
        return ["0"] * count
    raise InputError(
        f"Type {count:,} numbers, with commas between them." if count > 1 else "Type a number."
    )
