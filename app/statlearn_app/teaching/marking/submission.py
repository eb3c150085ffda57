"""One file that was handed in, with the marks that the app gives it."""

from dataclasses import dataclass, field

from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.seeds import comparable_name
from statlearn_app.teaching.exercises.tasks import varies
from statlearn_app.teaching.exercises.trial import own_numbers
from statlearn_app.teaching.marking.judging import Mark
from statlearn_app.teaching.marking.platforms import Sender

NO_PLATFORM = "File"
_UNMARKED_FILE = Mark(None, "The file could not be marked.")
_ABSENT_TASK = Mark(None, "The student's copy does not hold this task.")


@dataclass(eq=False)
class Submission:
    path: tuple[str, ...]  # within the download
    within: tuple[str, ...] = ()  # the path of the inner zip that holds it
    is_side_file: bool = False
    sender: Sender | None = None
    has_namesake: bool = False  # whom the platform tells apart by an id
    typed_name: str = ""
    seed: str = ""
    numbers: frozenset[int] = frozenset()  # of all its attempts, those under earlier names too
    marks: dict[str, Mark] = field(default_factory=dict)  # for the teacher's tasks that it holds
    other_tasks: tuple[str, ...] = ()  # the titles of those that the teacher's lesson lacks
    problems: list[str] = field(default_factory=list)  # of the file as a whole

    @property
    def file(self) -> str:
        return printable("/".join(self.path))

    @property
    def student(self) -> str:
        return printable(self.sender.name) if self.sender else self.typed_name

    @property
    def shown_name(self) -> str:
        ids = self.sender.ids if self.sender and self.has_namesake else ()
        return f"{self.student} ({printable(ids[0])})" if ids else self.student

    @property
    def who(self) -> str:
        """Under which the teacher's own marks are saved. Its first word is the download's form."""
        if self.sender:
            return printable(self.sender.key)
        return f"{NO_PLATFORM} {self.copy or self.file}"

    @property
    def copy(self) -> str:
        return f"{self.seed}\n{comparable_name(self.typed_name)}" if self.seed else ""

    @property
    def answers(self) -> dict[str, str]:
        return {task: mark.digest for task, mark in self.marks.items() if mark.digest}

    def numbers_for(self, task: Scene) -> int:
        """Those of the attempt, or else those that the student would have been given."""
        attempt = self.mark(task).attempt
        if attempt and attempt.numbers and varies(task):
            return attempt.numbers
        return own_numbers(self.seed, task)

    def mark(self, task: Scene) -> Mark:
        return self.marks.get(task.id, _ABSENT_TASK if self.marks else _UNMARKED_FILE)


def printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name)
