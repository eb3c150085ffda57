"""How a field of a state is declared: its caption, what it may hold, and its control.

gamma: Annotated[float, Setting("γ", Range("γ", 1e-30, 1e30), Slider(stops))] = 0.5
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import msgspec

from statlearn_app.contract.commands import Edit
from statlearn_app.contract.limits import SEED
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.drawing.points import Example
from statlearn_app.text.numbers import Range


@dataclass(frozen=True)
class Typed:
    """A field for a number."""

    width: float = 5  # in ems


@dataclass(frozen=True, eq=False)
class Slider:
    """A slider over these stops, and a field for any value in between."""

    stops: Sequence[float]


@dataclass(frozen=True, eq=False)
class Menu:
    """A list of values with their titles."""

    options: Mapping[Any, str] | Callable[[Any], Mapping[Any, str]]  # of the state
    letters: int = 6  # its least width
    placeholder: str = ""  # for a value that is not listed
    # Values that need a typed field. The stage lists them only if the scene offers that field.
    typed: Mapping[Any, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Tick:
    """A box to tick, which is labelled with the caption unless it has a `text`."""

    text: str = ""


@dataclass(frozen=True)
class Seed:
    """A field for a seed, and a die that moves on to the next."""


@dataclass(frozen=True, eq=False)
class Examples:
    """A list of point sets to load."""

    examples: Sequence[Example]


@dataclass(frozen=True)
class Custom:
    """A lab's own control: the dotted name of a widget, which is made as `Widget(view, name)`.

    For a field it has `chosen` and `show_value`. If it has `present`, that is called next, with
    the `Showing` and then the `values` of its part.
    """

    widget: str


ControlKind = Typed | Slider | Menu | Tick | Seed | Examples | Custom


@dataclass(frozen=True, eq=False)
class Setting:
    """A field without a caption has no control, and is only checked when it comes from a file."""

    caption: str = ""
    allowed: Range | Collection[Any] | None = None
    control: ControlKind | None = None  # by default, the plainest that suits `allowed`
    rank: int | None = 100  # its place among the controls that a scene can offer; None if it cannot
    shows: str = ""  # a property of the state that the control shows in the field's place
    edit: Callable[[AnyShowing, Any], msgspec.Struct | Edit] | None = None  # if more changes too
    undo_text: str = ""
    tip: str = ""
    stored: Range | None = None  # what a file may hold, if that is more than can be typed
    is_remembered: bool = False  # whether a fresh lab and Reset take the list's last choice

    @property
    def range(self) -> Range:
        assert isinstance(self.allowed, Range), f"{self.caption} is no number"
        return self.allowed

    @property
    def kind(self) -> ControlKind:
        if self.control:
            return self.control
        if isinstance(self.allowed, Range):
            return Seed() if self.allowed is SEED else Typed()
        return Menu(self.allowed) if isinstance(self.allowed, Mapping) else Tick()


@cache
def settings_of(state: type[msgspec.Struct]) -> dict[str, Setting]:
    return {
        each.name: note
        for each in msgspec.structs.fields(state)
        for note in getattr(each.type, "__metadata__", ())
        if isinstance(note, Setting)
    }
