"""Sums of products, written out as far as a line has room."""

from collections.abc import Sequence
from fractions import Fraction

from statlearn_app.text.numbers import counted, factor, short

Value = float | Fraction


def _signed(value: Value, digits: int) -> str:
    return f" − {short(-value, digits)}" if value < 0 else f" + {short(value, digits)}"


def products(terms: Sequence[tuple[Value, Value]], constant: Value, most: int, digits: int) -> str:
    """Such as 2·3 − 1·(−4) + 5. Past `most` terms, the rest are given as one number."""
    shown = terms if len(terms) <= most else terms[: most - 1]
    text = "".join(f"{_signed(first, digits)}·{factor(second, digits)}" for first, second in shown)
    if rest := terms[len(shown) :]:
        total = sum(first * second for first, second in rest)
        text += f"{_signed(total, digits)} (from {counted(len(rest), 'more term')})"
    text += _signed(constant, digits)
    return f"−{text[3:]}" if text[1] == "−" else text[3:]
