"""Linear expressions as text."""

import math
from collections.abc import Sequence
from fractions import Fraction

from statlearn_app.text.numbers import Number, as_shown, short, subscript
from statlearn_core.arrays import Floats


def feature_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{subscript(at + 1)}" for at in range(count))


def digits_for(w: Sequence[Number], b: Number, xy: Floats) -> int:
    """How many a canonical w and b need, since far from the origin their terms nearly cancel."""
    reaches = zip(w, abs(xy).max(axis=0, initial=0).tolist(), strict=True)
    terms = [abs(Fraction(b)), *(abs(Fraction(weight) * Fraction(x)) for weight, x in reaches)]
    largest = min(max([Fraction(1), *terms]), Fraction(10**13))
    return max(4, 2 + math.ceil(math.log10(largest)))


def linear(w: Sequence[Number], b: Number, digits: int = 4, names: Sequence[str] = ()) -> str:
    """Such as 2x₁ − x₂ + 0.5."""
    text = ""
    for value, name in (*zip(w, names or feature_names(len(w)), strict=True), (b, "")):
        if as_shown(value):
            size = short(value, digits).lstrip("−").replace(",", "")
            if name:
                size = "" if size == "1" else size if size.isascii() else f"{size}·"
            sign = (" − " if value < 0 else " + ") if text else "−" if value < 0 else ""
            text += f"{sign}{size}{name}"
    return text or "0"
