"""A student's attempts at exercises."""

from PySide6.QtCore import QObject, QSettings, Signal

from statlearn_app.lesson.scene import Lesson, SavedAttempt, SavedLab, Scene, Scenes
from statlearn_app.lesson.seeds import new_seed, shuffled
from statlearn_app.teaching.exercises.practice import Kept, Practice, with_attempt
from statlearn_app.teaching.exercises.tasks import Standing, standing
from statlearn_app.teaching.exercises.trial import own_numbers
from statlearn_app.text.markup import listing


class Attempts(QObject):
    """One for each exercise and choice of Numbers. An exercise's last is the one to go on with.

    They are saved with the open lesson, except while `practising`: then the settings keep them,
    so that following the course neither changes a lesson nor overwrites homework.
    """

    changed = Signal()  # what is saved with the lesson
    renumbered = Signal()  # an exercise has other Numbers

    def __init__(self, parent: QObject | None = None, settings: QSettings | None = None) -> None:
        super().__init__(parent)
        self.all: Kept = ()
        self.student: str | None = None  # as in a lesson
        self.seed = ""
        self.are_anothers = False  # as when a teacher looks at them, and their numbers must stay
        self._scenes: Scenes = ()  # of the lesson that they were loaded with
        self.practising = False
        self.practice = Practice(self, settings)
        # Solved constructions that the student started again, by exercise and Numbers. Not saved.
        self.set_aside: dict[tuple[str, int], SavedLab] = {}
        self.wiped: dict[str, str] = {}  # written answers before their last large cut. Not saved

    @property
    def has_homework(self) -> bool:
        """Whether the open lesson is a student copy with tasks, in front or not."""
        return self.student is not None and any(scene.is_task for scene in self._scenes)

    @property
    def is_homework(self) -> bool:
        return not self.practising and self.has_homework

    def load(self, lesson: Lesson) -> None:
        self.all, self.student, self.seed = lesson.attempts, lesson.student, lesson.seed
        self._scenes = lesson.scenes
        self.set_aside.clear()
        self.wiped.clear()

    def at(self, scene: Scene) -> dict[int, SavedAttempt]:
        """By their Numbers."""
        key = scene.id
        kept = self.practice.at(key) if self.practising else self.all
        return {one.numbers: one for one in kept if (one.lab, one.exercise) == (scene.lab, key)}

    def numbers_for(self, scene: Scene) -> int:
        kept = self.at(scene) if scene.exercise else {}
        if self.is_homework and self.student and not any(one.begun for one in kept.values()):
            return own_numbers(self.seed, scene)
        return next(reversed(kept), 0)

    def option_order(self, scene: Scene, numbers: int) -> list[int]:
        """The indices of its options, as they are shown. In practice other Numbers shuffle them."""
        exercise, count = scene.exercise, len(scene.offered)
        seed = self.seed if self.is_homework else numbers
        if seed and exercise and exercise.shuffled and scene.is_task and not self.are_anothers:
            return shuffled(count, f"{seed}\n{scene.id}")
        return list(range(count))

    def standing(self, scene: Scene) -> Standing:
        kept = self.at(scene) if scene.exercise else {}
        return standing(scene, next(reversed(kept.values()), None))

    def is_attempted(self, scene: Scene) -> bool:
        return self.standing(scene) == "attempted"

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
        if self.practising:
            self.practice.keep(attempt)
        else:
            self.all = with_attempt(self.all, attempt)
            self.changed.emit()

    def name_student(self, name: str) -> None:
        """The first name draws the seed. After that a name is only a label."""
        self.student, self.seed = name, self.seed or new_seed()
        self.changed.emit()
