"""One student's answer to one task: in its lab, or as text where a lab cannot show it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from statlearn_app.lesson.scene import LONGEST_NOTE, Scene
from statlearn_app.runtime.workers import wait_for_closed
from statlearn_app.teaching.exercises.attempts import Attempts, Purpose
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.teaching.marking.judging import ALTERED, NOT_JUDGED, OTHER_REVISION, Mark
from statlearn_app.teaching.marking.submission import Submission
from statlearn_app.teaching.marking.wording import solution_note, task_note
from statlearn_app.teaching.stage import Stage
from statlearn_app.text.markup import Markup, escape
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.layout import column, insert, scrolling, stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_app.widgets.typeset.note import Note


class _NoTicks(Progress):
    """One student's ticks must not show on another's attempts."""

    def remember(self, scene: Scene) -> None:
        pass


class AnswerView(QWidget):
    """What is tried out in the lab changes neither the mark nor the file."""

    def __init__(self) -> None:
        super().__init__()
        self._attempts = Attempts(self)
        self._attempts.purpose = Purpose.REVIEW
        self.stage: Stage | None = None
        self.task, self.answer, self.solution = Note(), Note(1.15), Note(colour="muted")
        self.as_typed = RichLabel(colour="muted")
        self.answer.laid_out.connect(self._show_source_if_needed)
        card = column(self.answer, self.as_typed, margins=(14, 8, 12, 12))
        card.setObjectName("card")
        self._text = scrolling(column(self.task, card, self.solution, None, margins=20, gap=14))
        self.setObjectName("paper")
        stack(self, (self._text, 1))

    def show_answer(self, file: Submission, task: Scene, mark: Mark) -> None:
        attempt, numbers = mark.attempt, file.numbers_for(task)
        if self.stage:
            self.stage.clear()
        is_unusual = mark.problem in (ALTERED, OTHER_REVISION, NOT_JUDGED)
        as_text = attempt is None or task.is_written or is_unusual
        self._text.setVisible(as_text)
        if attempt and not as_text:
            self._attempts.all = (replace(attempt, lab=task.lab, numbers=numbers),)
            self._show_on_stage(task)
            return
        if self.stage:
            self.stage.hide()
        typed = "".join(attempt.typed)[:LONGEST_NOTE] if attempt and task.is_written else ""
        self.as_typed.show_markup(Markup(f"As typed: {escape(typed)}" if typed else ""))
        present = task_note(task, numbers)
        self.task.show_note(mark.asked or present, pictures=() if mark.asked else task.pictures)
        self.answer.show_note(
            mark.answer or Markdown("*There is no answer to show.*"), pictures=task.pictures
        )
        parts = {
            "Your revision of the task": present if mark.asked else "",
            "Your solution": solution_note(task, numbers) if task.is_question else "",
        }
        told = (f"**{heading}**\n\n{note}" for heading, note in parts.items() if note)
        self.solution.show_note(Markdown("\n\n".join(told)), pictures=task.pictures)

    def shut_down(self) -> None:
        if self.stage:
            self.stage.shut_down()
            wait_for_closed()

    def _show_source_if_needed(self) -> None:
        """A formula that cannot be typeset may still earn marks."""
        self.as_typed.setVisible(bool(self.answer.problems and self.as_typed.markup))

    def _show_on_stage(self, task: Scene) -> None:
        assert task.exercise
        if self.stage is None:
            self.stage = Stage(_NoTicks(None), self._attempts, [])
            self.stage.has_heading = False
            for action in self.stage.actions():
                action.setShortcuts([])
            insert(self, -1, self.stage, stretch=1)
        self.stage.show()
        alone = replace(task, chapter="", exercise=replace(task.exercise, section=""))
        self.stage.show_scenes((alone,))
