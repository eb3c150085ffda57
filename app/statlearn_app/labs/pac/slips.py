"""The wrong answers that the usual slips lead to. Each bound's file says which apply to it."""

from collections.abc import Callable, Iterator
from decimal import Decimal as D

from statlearn_app.labs.pac.solution import Quantities
from statlearn_app.text.markup import Markup

Slips = Iterator[tuple[D, Markup]]  # a wrong value, not rounded, and its words
SlipsOf = Callable[[Quantities], Slips]


def none(_values: Quantities) -> Slips:
    return iter(())


def other_bases(logarithms: D) -> Slips:
    """What becomes of a sum of natural logarithms."""
    for base, digits in ((2, "₂"), (10, "₁₀")):
        words = Markup(f"That is what log{digits} gives. ln is the logarithm to base e.")
        yield logarithms / D(base).ln(), words


def in_numerator(values: Quantities, sides: int = 1) -> Slips:
    """In ln|H| + ln(sides/δ), which every bound for a finite class divides by something."""
    rest = values.capacity + D(sides).ln()
    yield from other_bases(rest - values.ln_delta)
    yield rest + values.ln_delta, Markup("That has ln δ in place of ln(1/δ).")
    yield rest, Markup("That leaves out δ.")
    if sides > 1:
        yield (
            values.capacity - values.ln_delta,
            Markup(f"That leaves out the {sides} in front of |H|."),
        )


def divided(slips: Slips, divisor: D) -> Slips:
    return ((value / divisor, words) for value, words in slips)


def roots(slips: Slips) -> Slips:
    return ((value.sqrt(), words) for value, words in slips if value > 0)
