"""A student's attempts at exercises."""

from dataclasses import dataclass, field
from enum import Enum, auto

from PySide6.QtCore import QObject, QSettings, Signal

from statlearn_app.lesson.questions import has_key
from statlearn_app.lesson.scene import Lesson, SavedAttempt, SavedLab, Scene, Scenes
from statlearn_app.lesson.seeds import new_seed, shuffled
from statlearn_app.lesson.steps import wrong_order
from statlearn_app.teaching.exercises.practice import Kept, Practice, with_attempt
from statlearn_app.teaching.exercises.tasks import Standing, standing
from statlearn_app.teaching.exercises.trial import own_numbers
from statlearn_app.text.markup import listing


class Purpose(Enum):
    """What the attempts on the stage are for, which decides where they are kept."""

    LESSON = auto()  # they are saved with the open lesson
    PRACTICE = auto()  # the settings keep them, so the course changes no lesson and no homework
    REVIEW = auto()  # a teacher looks at a student's, whose numbers must stay


@dataclass
class Undoable:
    """Work that Undo can bring back for as long as the lesson is open. It is never saved."""

    # Solved constructions that the student started again, by exercise and Numbers.
    solved: dict[tuple[str, int], SavedLab] = field(default_factory=dict)
    # Written answers as they were before their last large cut, by exercise.
    wiped: dict[str, str] = field(default_factory=dict)


class Attempts(QObject):
    """One attempt for each exercise and choice of Numbers. The last is the one to go on with."""

    changed = Signal()  # what is saved with the lesson
    renumbered = Signal()  # an exercise has other Numbers

    def __init__(self, parent: QObject | None = None, settings: QSettings | None = None) -> None:
        super().__init__(parent)
        self.all: Kept = ()
        self.student: str | None = None  # as in a lesson
        self.seed = ""
        self._scenes: Scenes = ()  # of the lesson that they were loaded with
        self.purpose = Purpose.LESSON
        self.practice = Practice(self, settings)
        self.undoable = Undoable()

    @property
    def has_homework(self) -> bool:
        """Whether the open lesson is a student copy with tasks, in front or not."""
        return self.student is not None and any(scene.is_task for scene in self._scenes)

    @property
    def is_homework(self) -> bool:
        """Whether the attempts on the stage count as homework."""
        return self.purpose is Purpose.LESSON and self.has_homework

    @property
    def allows_other_numbers(self) -> bool:
        return not self.is_homework and self.purpose is not Purpose.REVIEW

    def load(self, lesson: Lesson) -> None:
        self.all, self.student, self.seed = lesson.attempts, lesson.student, lesson.seed
        self._scenes, self.undoable = lesson.scenes, Undoable()

    def at(self, scene: Scene) -> dict[int, SavedAttempt]:
        """Give the attempts at an exercise, by their Numbers."""
        key = scene.id
        kept = self.practice.at(key) if self.purpose is Purpose.PRACTICE else self.all
        return {one.numbers: one for one in kept if (one.lab, one.exercise) == (scene.lab, key)}

    def numbers_for(self, scene: Scene) -> int:
        kept = self.at(scene) if scene.exercise else {}
        if self.is_homework and self.student and not any(one.begun for one in kept.values()):
            return own_numbers(self.seed, scene)
        return next(reversed(kept), 0)

    def option_order(self, scene: Scene, numbers: int) -> list[int]:
        """The indices of its options, as they are shown. In practice other Numbers shuffle them.

        Steps to put in order start in a wrong one. A student copy holds them in such an order.
        """
        exercise, count = scene.exercise, len(scene.offered)
        if exercise and scene.is_ordering and has_key(exercise):
            return wrong_order(exercise.options, f"{numbers}\n{scene.id}")
        seed = self.seed if self.is_homework else numbers
        is_shuffled = exercise and exercise.shuffled and scene.is_task
        if seed and is_shuffled and self.purpose is not Purpose.REVIEW:
            return shuffled(count, f"{seed}\n{scene.id}")
        return list(range(count))

    def standing(self, scene: Scene) -> Standing:
        kept = self.at(scene) if scene.exercise else {}
        return standing(scene, next(reversed(kept.values()), None))

    def is_attempted(self, scene: Scene) -> bool:
        return self.standing(scene) == "attempted"

    @property
    def awaits_name(self) -> bool:
        return self.is_homework and not self.student

    def warning(self, passing_over: str = "") -> str:
        """Names the homework's answers that do not count as they are, or is empty.

        `passing_over` is the id of a task to leave out.
        """
        if self.student is None:
            return ""
        last = {one.exercise: one for one in self.all}
        numbers = [
            str(number)
            for number, scene in enumerate(self._scenes, start=1)
            if scene.is_task and scene.id != passing_over
            if standing(scene, last.get(scene.id)) in ("unreadable", "incomplete")
        ]
        if len(numbers) > 1:
            return f"The answers in scenes {listing(numbers)} are unreadable or incomplete."
        return f"The answer in scene {numbers[0]} is unreadable or incomplete." if numbers else ""

    def keep(self, attempt: SavedAttempt) -> None:
        if self.purpose is Purpose.PRACTICE:
            self.practice.keep(attempt)
        else:
            self.all = with_attempt(self.all, attempt)
            self.changed.emit()

    def name_student(self, name: str) -> None:
        """The first name draws the seed. After that a name is only a label."""
        self.student, self.seed = name, self.seed or new_seed()
        self.changed.emit()
