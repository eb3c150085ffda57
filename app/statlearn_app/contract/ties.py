"""What a scene's words may quote from a lab, and what they may point at in its picture."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Generic

from statlearn_app.contract.model import R, S
from statlearn_app.contract.settings import settings_of
from statlearn_app.contract.showing import Showing
from statlearn_app.text.markup import Colour
from statlearn_app.text.notations import Latex
from statlearn_app.text.note_numbers import Shown as Shown
from statlearn_app.text.numbers import Number, is_exact, rounded, short, tex, without_noise

COMPUTING, HIDDEN = Shown("…", Latex(r"\dots")), Shown("?", Latex(r"\text{?}"))
INFINITE = Shown("∞", Latex(r"\infty"), number=math.inf)
UNDEFINED = Shown("(undefined)", Latex(r"\text{(undefined)}"))
_DIGITS, _MOST_EXACT_DIGITS, _MOST_WHOLE_DIGITS = 4, 6, 15

# A float is the outcome of rounded arithmetic, and so is never exact. None has no value.
Value = Number | Shown | None


@dataclass(frozen=True)
class Given(Generic[S]):
    """A number that is set, and so is no secret."""

    name: str
    meaning: str
    value: Callable[[S], Value]


@dataclass(frozen=True)
class Found(Generic[S, R]):
    """A number that the lab works out. It is asked of unfinished results too."""

    name: str
    meaning: str
    value: Callable[[S, R], Value]
    is_given: Callable[[S], Value] = lambda _state: None  # its value, where it is set after all


@dataclass(frozen=True)
class OfEachPoint(Generic[S, R]):
    """A number that the lab works out for every point. That of A is quoted as `name_A`."""

    name: str
    value: Callable[[S, R, int], Value]


@dataclass(frozen=True)
class Drawn:
    """The shapes that have this name."""

    name: str
    meaning: str
    colour: Colour


@dataclass(frozen=True)
class Ties(Generic[S, R]):
    """Those of one page."""

    numbers: tuple[Given[S] | Found[S, R], ...] = ()
    objects: tuple[Drawn, ...] = ()
    has_points: bool = False  # whether it shows the state's points
    walked: Callable[[S], S] = lambda state: state  # at its last stop, if it has no playback
    selected: Callable[[Showing[S, R]], tuple[int, ...]] = lambda now: now.selection  # points
    # Whole pictures that it can do without, with their meanings. A scene omits them like objects.
    panes: Mapping[str, str] = field(default_factory=dict)
    of_each_point: tuple[OfEachPoint[S, R], ...] = ()

    @property
    def numbers_by_name(self) -> dict[str, Given[S] | Found[S, R]]:
        return {number.name: number for number in self.numbers}

    @property
    def objects_by_name(self) -> dict[str, Drawn]:
        return {drawn.name: drawn for drawn in self.objects}


def setting(kind: type[S], name: str, applies: Callable[[S], object] | None = None) -> Given[S]:
    """A numeric field of a kind of state, as it was typed."""

    def value(state: S) -> Value:
        return typed(getattr(state, name)) if applies is None or applies(state) else None

    return Given(name, f"The setting “{settings_of(kind)[name].caption}”", value)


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
    return Shown(short(value, digits, rounding), tex(value, digits, rounding), exact, value)


def written_up(bound: Value) -> Shown | None:
    """An upper bound, which is rounded up so that it still holds."""
    return written(without_noise(bound) if isinstance(bound, float) else bound, ROUND_CEILING)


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
