"""How many digits a result is written with.

The user's choice holds only within `following`, which a lab enters to analyse and to draw a page.
So a goal, a mark, a file and a lesson's words, which are made outside it, never depend on it.
"""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace

USUAL = 4  # significant digits, unless a sentence asks for others
MOST = 12  # significant digits, to which a result is taken on request
DECIMALS = 4, 5, 6, 8, 10, 12  # that can be asked for


class Fixed(int):
    """A count of significant digits that is not raised when the user asks for more.

    It is for an estimate from a sample or a grid, for advice, and for a number that is rounded
    already.
    """


class Rough(float):
    """A number that may be off by `error`, and so gets only such further digits as are known."""

    error: float

    def __new__(cls, value: float, error: float) -> "Rough":
        number = super().__new__(cls, value)
        number.error = error
        return number

    def __neg__(self) -> "Rough":
        return Rough(-float(self), self.error)

    def __abs__(self) -> "Rough":
        return Rough(abs(float(self)), self.error)


@dataclass(frozen=True)
class Precision:
    decimals: int = 0  # 0 leaves every number as it usually is
    most: int = MOST  # significant digits
    error: float = 0  # by which any number may be off
    dust: float = 0  # where an input such as √2 is rounded: results below this are written as 0
    is_rough: bool = False  # whether every sign is ≈, so that texts differ only if numbers do


@dataclass
class Use:
    """One stretch of work under a precision."""

    precision: Precision = field(default_factory=Precision)
    has_written: bool = False  # whether it has written a number that depends on the precision


_use: ContextVar[Use | None] = ContextVar("use", default=None)


@contextmanager
def following(use: Precision | Use) -> Iterator[None]:
    """Write this thread's numbers with that precision."""
    token = _use.set(use if isinstance(use, Use) else Use(use))
    try:
        yield
    finally:
        _use.reset(token)


def present() -> Precision:
    """The precision in force. A cache of finished words needs it in its key."""
    if (use := _use.get()) is None:
        return Precision()
    use.has_written = True
    return use.precision


def off_by(error: float) -> AbstractContextManager[None]:
    """Give the numbers that are written within it only such further digits as `error` leaves."""
    return following(replace(present(), error=error))


def raised(usual: int, size: int) -> Fixed:
    """The significant digits for a number with `size` digits before its point, or −2 for 0.001."""
    if isinstance(usual, Fixed) or not (asked := present()).decimals:
        return Fixed(usual)
    return Fixed(max(usual, min(asked.decimals + size, asked.most)))


def within(value: float, error: float) -> int:
    """How many significant digits of a value are known, if it may be off by `error`.

    Two more are kept in hand, so that the error hardly ever changes how the last one is rounded.
    """
    if not error:
        return MOST
    ratio = abs(value) / error
    return math.floor(math.log10(ratio)) - 2 if 0 < ratio < math.inf else 0
