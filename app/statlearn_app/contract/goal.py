"""What an exercise asks for, and how an attempt is judged."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

import msgspec
import numpy as np

from statlearn_app.contract.model import R, S
from statlearn_app.contract.point_edits import EDITS
from statlearn_app.drawing.points import PointState
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range

MOST_ASKED = 3  # numbers to type, for one of a lab's goals
ANY_NUMBER = Range("The answer", -1e300, 1e300)
ANY_COUNT = Range("The answer", 0, 10**330, whole=True)


@dataclass(frozen=True)
class Attempt(Generic[S, R]):
    given: S
    state: S
    result: R  # complete, and of `state`
    target: float
    typed: tuple[float, ...] = ()


@dataclass(frozen=True)
class Judgement:
    passed: bool
    reason: Markup
    remark: Markdown = Markdown("")  # to go below it


@dataclass(frozen=True)
class Solution(Generic[S]):
    working: Markdown
    state: S | None = None
    typed: tuple[float, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Goal(Generic[S, R]):
    """A student may change the fields in `free` and the scene's controls, and nothing else.

    Points count as two fields, "places" and "labels". `point_edits` names smaller freedoms.
    """

    title: str
    task: Callable[[S, float], Markdown]  # from the given state and the target
    by_mouse: str = ""  # how it is done on screen, which follows the task except on paper
    hint: Markdown  # in stages that lines of \pause keep apart
    judge: Callable[[Attempt[S, R]], Judgement]
    target: Range | None = None
    usual_target: float = 0
    asks: Mapping[str, Range] = field(default_factory=dict)  # numbers to type
    free: tuple[str, ...] = ()
    controls: tuple[str, ...] = ()
    hides: tuple[str, ...] = ()  # parts of a scene that would give the answer away
    snaps: bool = False  # to the grid, where an answer may need points exactly in a row
    unfit: Callable[[S], str] = lambda _state: ""  # why a state cannot be given, if it cannot
    solve: Callable[[Attempt[S, R]], Solution[S]] | None = None  # of an untouched attempt
    vary: Callable[[S, int], S] | None = None  # the same task with a seed's numbers
    in_words: Callable[[S], str] | None = None  # an answer as plain text, if its fields say little

    def task_on_screen(self, given: S, target: float) -> Markdown:
        return Markdown("\n\n".join(filter(None, [self.task(given, target), self.by_mouse])))


AnyGoal = Goal[Any, Any]


def differing_fields(old: msgspec.Struct, new: msgspec.Struct) -> set[str]:
    return {name for name in old.__struct_fields__ if getattr(old, name) != getattr(new, name)}


def changed_fields(old: msgspec.Struct, new: msgspec.Struct) -> set[str]:
    changed = differing_fields(old, new)
    if isinstance(old, PointState) and isinstance(new, PointState):
        changed.discard("points")
        if not np.array_equal(old.points.xy, new.points.xy):
            changed.add("places")
        if not np.array_equal(old.points.labels, new.points.labels):
            changed.add("labels")
    return changed


def permits(given: msgspec.Struct, free: Collection[str], state: msgspec.Struct) -> bool:
    changed = changed_fields(given, state)
    if isinstance(given, PointState) and isinstance(state, PointState):
        edits = (EDITS[name] for name in free if name in EDITS)
        if any(is_edit(given.points, state.points) for is_edit in edits):
            changed -= {"places", "labels"}
    return changed <= set(free)


def close(typed: float, right: float, share: float = 0.005) -> bool:
    """Three significant figures are enough."""
    return abs(typed - right) <= share * abs(right)
