"""What a page can ask its view to do, in answer to a click, a drag or a key."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from statlearn_app.drawing.points import PointSet


@dataclass(frozen=True)
class Edit:
    """An undoable change of the state. Edits that belong to one drag are one step."""

    state: msgspec.Struct
    text: str  # for the Undo menu
    gesture: object = None  # joins edits that no drag joins, such as repeated presses of a key
    framing: Literal["as it is", "keep in view", "fit"] = "as it is"
    loss: str = ""  # a sentence on what it takes away, for a notice that also names Undo


@dataclass(frozen=True)
class Browse:
    """A change of what is looked at, which is no edit."""

    fields: Mapping[str, object]


@dataclass(frozen=True)
class Seek:
    """Moves the page's playback to one of its marks."""

    mark: int


@dataclass(frozen=True)
class LoadPoints:
    """Replaces all the points, and fits the canvas to them."""

    points: PointSet
    text: str


@dataclass(frozen=True)
class TogglePointTable:
    """Opens or closes the table in which points are typed."""


@dataclass(frozen=True)
class ClearPoints:
    """Takes all the points away."""


@dataclass(frozen=True)
class HandOver:
    """Sends one of the values in `contract.handover` to the lab that takes it."""

    value: object


@dataclass(frozen=True)
class Notify:
    text: str
    is_problem: bool = False


@dataclass(frozen=True)
class CopyText:
    text: str


@dataclass(frozen=True, eq=False)
class Export:
    """A file that a page offers in the Export menu. As a command, it asks where to save it.

    Pages whose exports have the same text share one entry of the menu.
    """

    text: str
    file_name: str
    make: Callable[[Any], bytes]  # of a Showing
    is_ready: Callable[[Any], bool] = lambda now: now.result is not None
    rank: int = 0  # its place in the menu, where equal ranks follow the order of the pages


# None does nothing but draw the page again, as is needed after an unsaved value was set.
Command = (
    Edit
    | Browse
    | Seek
    | LoadPoints
    | TogglePointTable
    | ClearPoints
    | HandOver
    | Notify
    | CopyText
    | Export
    | tuple["Command", ...]
    | None
)
