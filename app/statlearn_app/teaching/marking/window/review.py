"""Marking by hand: one task, one student after another."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from statlearn_app.lesson.checks import UNWRITABLE
from statlearn_app.lesson.marking_record import POINTS
from statlearn_app.lesson.scene import LONGEST_NOTE, Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.marking.class_results import alike
from statlearn_app.teaching.marking.scores import as_text
from statlearn_app.teaching.marking.submission import Submission
from statlearn_app.teaching.marking.window.answer_view import AnswerView
from statlearn_app.teaching.marking.window.book import Book
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.text.numbers import Range, counted
from statlearn_app.widgets.controls.actions import Action, text_button, tool_button
from statlearn_app.widgets.controls.fields import Choice, NumberField
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import column, row, stack
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel

_MOST_LETTERS = 45  # of a task's title


def _title(at: int, task: Scene, numbers: int) -> str:
    return f"{at + 1}. {worded(task, numbers).title}"


class _MarkField(NumberField):
    """While it is empty, the app's own mark stands."""

    def _parsed(self, text: str) -> Any:
        return super()._parsed(text) if text.strip() else None


class Review(QWidget):
    left = Signal()

    def __init__(self, book: Book) -> None:
        super().__init__()
        self._book = book
        self._queue: list[Submission] = []
        self._at, self._typing = 0, object()
        titles = {at: _title(at, task, 0) for at, task in enumerate(book.scores.tasks)}
        self.tasks = Choice("Task", titles, min(max(map(len, titles.values())), _MOST_LETTERS))
        self.whose, self.place, self.view = FittedLabel(1, 1.2), caption(""), AnswerView()
        self.previous = Action(
            self, "Previous student", partial(self._turn, -1), "PgUp", "previous"
        )
        self.next = Action(self, "Next student", partial(self._turn, 1), "PgDown", "next")
        self.verdict, self.out_of = RichLabel(), caption("")
        self.mark, self.comment = _MarkField(POINTS, 4), QLineEdit(maxLength=LONGEST_NOTE)
        self.mark.setAccessibleName("Mark")
        self.comment.setAccessibleName("Comment")
        self.comment.setPlaceholderText("For the feedback page. Return goes to the next student.")
        self.repeating = Action(self, "", self._repeat)
        self.accepting = Action(self, "", self._accept_revision)
        turning = tool_button(self.previous, 22), self.place, tool_button(self.next, 22)
        back = text_button(Action(self, "Back to the marks", self.left.emit))
        self.printing = Action(self, "Print…")
        self.printing.setToolTip("Save this student's own tasks, with their solutions, as a PDF")
        ways = text_button(self.printing), back
        top = row(self.tasks, (self.whose, 1), *turning, *ways, margins=(14, 6, 14, 6), gap=12)
        top.setObjectName("heading")
        fields = caption("Mark"), self.mark, self.out_of, caption("Comment"), (self.comment, 1)
        bulk = text_button(self.repeating), text_button(self.accepting)
        bottom = column(
            row((self.verdict, 1), *bulk), row(*fields, gap=10), margins=(14, 8, 14, 10)
        )
        bottom.setObjectName("footer")
        stack(self, top, (self.view, 1), bottom)
        self.tasks.chosen.connect(self._change_task)
        self.mark.chosen.connect(self._take_mark)
        self.mark.problem_changed.connect(self._show_verdict)
        self.comment.textEdited.connect(self._take_comment)
        book.changed.connect(self._follow)

    @property
    def file(self) -> Submission:
        return self._queue[self._at]

    @property
    def task(self) -> Scene:
        return self._book.scores.tasks[self.tasks.currentIndex()]

    def begin(self, task: Scene, queue: list[Submission], first: Submission) -> None:
        self._queue, self._at = queue, queue.index(first)
        self.tasks.show_value(self._book.scores.tasks.index(task))
        self._show()

    def tell(self, text: str, is_problem: bool) -> None:
        """In the place of the verdict, until the next answer is shown."""
        self.verdict.show_markup(tint(escape(text), "bad" if is_problem else "accent"))

    def show_undone(self, file: Submission, task: Scene, told: str) -> None:
        """Turns to the answer whose mark Undo or Redo has changed."""
        stays = file in self._queue and task is self.task
        self.begin(task, self._queue if stays else self._book.scores.submissions, file)
        self.verdict.show_markup(
            Markup(f"{tint(f'<b>{escape(told)}</b>', 'accent')} {self.verdict.markup}")
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_typing = self.focusWidget() in (self.mark, self.comment)
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif is_typing:
            self._turn(1) if self.next.isEnabled() else self.left.emit()

    def _change_task(self) -> None:
        self.begin(self.task, self._book.scores.submissions, self.file)

    def _turn(self, way: int) -> None:
        if not self.mark.problem:  # or a refused mark would be left behind unnoticed
            self._at += way
            self._show()

    def _show(self) -> None:
        file, worth = self.file, self._book.scores.worth(self.task)
        self._typing = object()
        for at, task in enumerate(self._book.scores.tasks):
            self.tasks.setItemText(
                at, _title(at, task, file.numbers_for(task) if task.numbers else 0)
            )
        late = tint(" (late)", "warning") if file.sender and file.sender.late else ""
        self.whose.show_markup(Markup(f"<b>{escape(file.shown_name or file.file)}</b>{late}"))
        self.place.setText(f"{self._at + 1:,} of {len(self._queue):,}")
        self.previous.setEnabled(self._at > 0)
        self.next.setEnabled(self._at + 1 < len(self._queue))
        self.view.show_answer(file, self.task, self._book.scores.mark(file, self.task))
        self.mark.allowed = Range("The mark", 0, worth)
        self.mark.empty()
        self.mark.setEnabled(worth > 0)
        self.out_of.setText(f"of {as_text(worth)}    ")
        self._follow()
        (self.mark if worth else self.comment).setFocus()
        self.mark.selectAll()

    def _follow(self) -> None:
        if not (self._queue and self.isVisible()):
            return
        scores, file, task = self._book.scores, self.file, self.task
        own, passed = scores.hand_mark(file, task), scores.mark(file, task).passed
        if not self._book.is_being_typed_in:
            self.mark.show_value(None if own.share is None else scores.points(file, task))
            self.comment.setText(own.comment)
        self.mark.setPlaceholderText(
            "?" if passed is None else as_text(passed * scores.worth(task))
        )
        others = len(self._alike()) if own.share is not None or own.comment else 0
        self.repeating.setText(f"The same for {counted(others, 'other')} with this slip")
        self.repeating.setVisible(bool(others))
        unrevised = self._of_another_revision()
        self.accepting.setText(f"Mark {counted(len(unrevised), 'answer')} by my revision")
        self.accepting.setVisible(bool(unrevised and scores.mark(file, task).asked))
        self._show_verdict()

    def _show_verdict(self) -> None:
        mark = self._book.scores.mark(self.file, self.task)
        told = [escape(mark.reason)]
        if mark.passed is not None:
            told.insert(
                0, tint("<b>Right.</b>", "good") if mark.passed else Markup("<b>No point.</b>")
            )
        if present := mark.by_present_task:
            told.append(
                Markup(f"By your revision it is {'right' if present.passed else 'not right'}.")
            )
        told.append(tint(escape(" ".join(self.file.problems)), "warning"))
        problem = self.mark.problem
        self.verdict.show_markup(
            tint(escape(problem), "bad") if problem else Markup(" ".join(told))
        )

    def _take_mark(self, points: float | None, gesture: object) -> None:
        scores = self._book.scores
        share = None if points is None else min(points / scores.worth(self.task), 1)
        marked = scores.given(self.file, self.task, share)
        self._book.edit(scores.with_hand_marks([marked]), "Change a mark", (gesture, self._typing))

    def _take_comment(self, text: str) -> None:
        scores, comment = self._book.scores, UNWRITABLE.sub(" ", text).strip()
        marked = replace(scores.hand_mark(self.file, self.task), comment=comment)
        self._book.edit(scores.with_hand_marks([marked]), "Change a comment", self._typing)

    def _alike(self) -> list[Submission]:
        """Without those that the teacher has marked or commented on already."""
        scores, task = self._book.scores, self.task
        marks = ((other, scores.hand_mark(other, task)) for other in alike(scores, self.file, task))
        return [other for other, own in marks if own.share is None and not own.comment]

    def _repeat(self) -> None:
        scores, task = self._book.scores, self.task
        own = scores.hand_mark(self.file, task)
        marks = (scores.given(other, task, own.share) for other in self._alike())
        same = [replace(one, comment=own.comment) for one in marks]
        self._book.edit(scores.with_hand_marks(same), "Mark the same slip")
        self.mark.setFocus()

    def _of_another_revision(self) -> list[Submission]:
        files = self._book.scores.unmarked(self.task)
        return [file for file in files if file.mark(self.task).by_present_task]

    def _accept_revision(self) -> None:
        scores, task = self._book.scores, self.task
        marks = (scores.hand_mark(file, task) for file in self._of_another_revision())
        accepted = [replace(one, despite_revision=True) for one in marks]
        self._book.edit(scores.with_hand_marks(accepted), "Mark by my revision")
        self._show()
