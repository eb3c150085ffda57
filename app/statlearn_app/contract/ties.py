"""What a scene's words may quote from a lab, and what they may point at in its picture."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from operator import attrgetter
from typing import Any, Generic

from statlearn_app.contract.model import R, S
from statlearn_app.text.markup import Colour
from statlearn_app.text.notations import Latex
from statlearn_app.text.note_numbers import Shown as Shown
from statlearn_app.text.numbers import Number, is_exact, rounded, short, tex

COMPUTING, HIDDEN = Shown("…", Latex(r"\dots")), Shown("?", Latex(r"\text{?}"))
UNDEFINED = Shown("(undefined)", Latex(r"\text{(undefined)}"))
_DIGITS, _MOST_EXACT_DIGITS, _MOST_WHOLE_DIGITS = 4, 6, 15

# A float is the outcome of rounded arithmetic, and so is never exact. None has no value.
Value = Number | Shown | None


@dataclass(frozen=True)
class Given(Generic[S]):
    """A number that is set, and so is no secret."""

    name: str
    meaning: str
    pages: Collection[str]
    value: Callable[[S], Value]


@dataclass(frozen=True)
class Found(Generic[S, R]):
    """A number that the lab works out. It is asked of unfinished results too."""

    name: str
    meaning: str
    pages: Collection[str]
    value: Callable[[S, R], Value]
    is_given: Callable[[S], Value] = lambda _state: None  # its value, where it is set after all


@dataclass(frozen=True)
class Drawn:
    """The shapes that have this name."""

    name: str
    meaning: str
    pages: Collection[str]
    colour: Colour


@dataclass(frozen=True)
class Ties(Generic[S, R]):
    pages: Mapping[str, str]  # and their titles
    page_of: Callable[[S], str]
    numbers: tuple[Given[S] | Found[S, R], ...]
    objects: tuple[Drawn, ...]
    with_points: Collection[str] = ()  # the pages that show the state's points
    walked: Callable[[S], S] = lambda state: state  # once the clicker has passed all its stops

    def numbers_on(self, state: S) -> dict[str, Given[S] | Found[S, R]]:
        page = self.page_of(state)
        return {number.name: number for number in self.numbers if page in number.pages}

    def objects_on(self, state: S) -> dict[str, Drawn]:
        page = self.page_of(state)
        return {drawn.name: drawn for drawn in self.objects if page in drawn.pages}


def setting(
    field: str,
    captions: Mapping[str, str],
    pages: Collection[str],
    applies: Callable[[Any], object] = lambda _state: True,
) -> Given[Any]:
    """A numeric field of the state, as it was typed."""
    meaning, read = f"The setting “{captions[field]}”", attrgetter(field)
    return Given(
        field, meaning, pages, lambda state: typed(read(state)) if applies(state) else None
    )


def typed(value: float) -> Decimal:
    return Decimal(repr(value))


def written(value: Value, rounding: str = ROUND_HALF_UP, exact: bool = True) -> Shown | None:
    """In full if that is short, and else to four digits."""
    if value is None or isinstance(value, Shown):
        return value
    if isinstance(value, float) and not math.isfinite(value):
        return None
    digits = _MOST_WHOLE_DIGITS if value == round(value) else _MOST_EXACT_DIGITS
    exact = exact and not isinstance(value, float) and is_exact(value, digits)
    digits = digits if exact else _DIGITS
    return Shown(short(value, digits, rounding), tex(value, digits, rounding), exact)


def root(square: Fraction, negative: bool = False) -> Shown | None:
    value = (Decimal(square.numerator) / square.denominator).sqrt()
    exact = Fraction(near := rounded(value, _MOST_EXACT_DIGITS)) ** 2 == square
    return written((near if exact else value) * (-1 if negative else 1), exact=exact)


def vector(values: Collection[Number]) -> Shown | None:
    parts = [part for part in map(written, values) if part]
    if len(parts) < len(values):
        return None
    text = ", ".join(part.text.replace(",", "") for part in parts)
    latex = ", ".join(part.latex.replace(r"\text{,}", "") for part in parts)
    return Shown(f"({text})", Latex(f"({latex})"), all(part.is_exact for part in parts))
