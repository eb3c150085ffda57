"""A field for several numbers at once."""

import re
from typing import Any

from statlearn_app.text.numbers import typed
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_core import InputError


class VectorField(NumberField):
    """Its value is a tuple of `dimension` numbers."""

    dimension = 2

    def _parsed(self, text: str) -> Any:
        return tuple(map(self.allowed.read, _split(text, self.dimension)))

    def _written(self, value: Any) -> str:
        return ", ".join(map(typed, value))


def _split(text: str, count: int) -> list[str]:
    """At semicolons, commas or spaces. Beside the first or last of these, 0,5 is a half."""
    text = text.strip().strip("()[]").strip()
    for separator in (r"\s*;\s*", r"\s*,\s*", r",?\s+"):
        parts = re.split(separator, text)
        if len(parts) == count and all(re.fullmatch(r"[^\s;]+", part) for part in parts):
            return parts
    if text == "0":
        return ["0"] * count
    raise InputError(
        f"Type {count:,} numbers, with commas between them." if count > 1 else "Type a number."
    )
