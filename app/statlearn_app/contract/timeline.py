"""What the playback bar needs to know about a finished run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from statlearn_app.text.markup import Markup


class Timeline(Protocol):
    """Positions run from 0 to `end`. The slider stops only at marks, from 0 to `marks`."""

    @property
    def end(self) -> int: ...

    @property
    def marks(self) -> int: ...

    def step(self, position: int, unit: str, count: int) -> int:
        """The position `count` units later, or earlier if that is negative."""

    def mark_at(self, position: int) -> int: ...

    def position_of(self, mark: int) -> int: ...

    def caption(self, position: int) -> Markup: ...


@dataclass(frozen=True)
class Stops:
    """The stops that a clicker walks through: updates, labellings, folds or trials."""

    at: int  # −1 if what is shown is none of them
    last: int
    go: Callable[[int], None]
    presses_per_step: int = 1


def resolved(position: int | None, timeline: Timeline) -> int:
    """None stands for the end, wherever an edit moves it."""
    return timeline.end if position is None else min(position, timeline.end)
