"""What a lesson is made of."""

import hashlib
import re
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from statlearn_app.contract.presentation import Part
from statlearn_app.drawing.image import Image
from statlearn_app.drawing.points import PointState
from statlearn_app.drawing.shapes import Window
from statlearn_app.text.numbers import Range

V = TypeVar("V")

MOST_SCENES, MOST_VIEWS = 500, 50
LONGEST_TITLE, LONGEST_NOTE = 120, 20_000
MOST_PICTURES, LARGEST_PICTURE = 20, 8 * 1024**2  # of a scene; bytes
NUMBERS = Range("Numbers", 0, 10**15, whole=True)  # the seed of an exercise, such as a student's id


@dataclass(frozen=True)
class SavedLab:
    state: msgspec.Struct
    window: Window | None = None  # what its canvas shows


class Exercise(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    goal: str  # one of the lab's goals
    target: float = 0
    hint: str = ""  # in place of the goal's own


class SceneOf(msgspec.Struct, Generic[V], frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`views` are shown one after another. In an exercise, a second view is the solution.

    A scene of text alone has no lab and no views.
    """

    title: str
    lab: str = ""
    note: str = ""
    question: str = ""
    answer: str = ""
    hidden: tuple[Part, ...] = ()
    controls: tuple[str, ...] = ()
    walks: bool = False  # whether the clicker goes on through the last view's run or labellings
    exercise: Exercise | None = None
    speaker: str = ""  # notes that only the presenter sees
    pictures: tuple[Image, ...] = ()
    views: tuple[V, ...] = ()

    @property
    def conceals(self) -> bool:
        return "answer" in self.hidden


class AttemptOf(msgspec.Struct, Generic[V], frozen=True, kw_only=True, forbid_unknown_fields=True):
    exercise: str  # its key
    lab: str
    numbers: int = 0
    typed: tuple[str, ...] = ()
    view: V | None = None  # None while it is as given
    peeked: bool = False  # whether it was made after looking at the solution

    @property
    def begun(self) -> bool:
        return self.view is not None or any(self.typed)


Scene = SceneOf[SavedLab]
Scenes = tuple[Scene, ...]
SavedAttempt = AttemptOf[SavedLab]


@dataclass(frozen=True)
class Lesson:
    lab: str
    labs: dict[str, SavedLab]  # one that is absent is as it starts
    scenes: Scenes = ()
    attempts: tuple[SavedAttempt, ...] = ()


def exercise_key(scene: Scene) -> str:
    """An exercise is known by its task, wherever its file is and whatever its words."""
    assert scene.exercise
    state = scene.views[0].state
    # Without the defaults, so that a field added later changes no key.
    given = {
        field.name: value
        for field in msgspec.structs.fields(state)
        if field.name != "points" and (value := getattr(state, field.name)) != field.default
    }
    listed = [scene.lab, scene.exercise.goal, scene.exercise.target, sorted(given.items())]
    task = re.sub(rb"\.0\b", b"", msgspec.json.encode(listed))  # 2 is read back as 2.0
    if isinstance(state, PointState):
        task += state.points.xy.astype("<f8").tobytes() + (state.points.labels > 0).tobytes()
    return hashlib.sha256(task).hexdigest()[:12]
