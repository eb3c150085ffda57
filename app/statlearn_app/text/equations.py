"""Linear expressions as text."""

from collections.abc import Sequence

from statlearn_app.text.numbers import Number, short, subscript


def feature_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{subscript(at + 1)}" for at in range(count))


def linear(w: Sequence[Number], b: Number, digits: int = 4, names: Sequence[str] = ()) -> str:
    """Such as 2x₁ − x₂ + 0.5."""
    text = ""
    for value, name in (*zip(w, names or feature_names(len(w)), strict=True), (b, "")):
        if value:
            size = short(value, digits).lstrip("−").replace(",", "")
            if name:
                size = "" if size == "1" else size if size.isascii() else f"{size}·"
            sign = (" − " if value < 0 else " + ") if text else "−" if value < 0 else ""
            text += f"{sign}{size}{name}"
    return text or "0"
