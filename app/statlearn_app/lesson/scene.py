"""What a lesson is made of."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import msgspec

from statlearn_app.values.shapes import Window

V = TypeVar("V")

# "answer" hides every result until the first press. The others stay hidden.
Part = Literal["answer", "verdict", "evidence", "playback"]

MOST_SCENES, MOST_VIEWS = 500, 50
LONGEST_TITLE, LONGEST_NOTE = 120, 2000


@dataclass(frozen=True)
class SavedLab:
    state: msgspec.Struct
    window: Window | None = None  # what its canvas shows


class Exercise(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    goal: str  # one of the lab's goals
    target: float = 0
    hint: str = ""  # in place of the goal's own


class SceneOf(msgspec.Struct, Generic[V], frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`views` are shown one after another. In an exercise, a second view is the solution."""

    title: str
    lab: str
    note: str = ""
    question: str = ""
    answer: str = ""
    hidden: tuple[Part, ...] = ()
    controls: tuple[str, ...] = ()
    walks: bool = False  # whether the clicker goes on through the last view's run or labellings
    exercise: Exercise | None = None
    views: tuple[V, ...]

    @property
    def conceals(self) -> bool:
        return "answer" in self.hidden


Scene = SceneOf[SavedLab]
Scenes = tuple[Scene, ...]


@dataclass(frozen=True)
class Lesson:
    lab: str
    labs: dict[str, SavedLab]  # one that is absent is as it starts
    scenes: Scenes = ()
