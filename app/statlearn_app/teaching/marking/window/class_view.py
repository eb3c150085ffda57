"""How the class did at one task after another, without names, for the projector."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QDialog, QFrame, QWidget

from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.runtime import theme
from statlearn_app.teaching.exercises.tasks import task_of, varies
from statlearn_app.teaching.marking.class_results import OUTCOMES, outcomes, wrong_answers
from statlearn_app.teaching.marking.window.bar import COLOURS, Bar
from statlearn_app.teaching.marking.window.book import Book
from statlearn_app.teaching.marking.wording import with_live_numbers
from statlearn_app.teaching.presenter import full_screen
from statlearn_app.teaching.presenter.screens import Screens
from statlearn_app.text import notes
from statlearn_app.text.markup import Colour
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.actions import Action, text_button, tool_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import column, row, stack
from statlearn_app.widgets.typeset.note import Note

_MOST_WRONG_ANSWERS = 4
_HEIGHT_IN_LINES = 29  # the text grows with the view


class _Share(QWidget):
    """A text above a bar."""

    def __init__(self) -> None:
        super().__init__()
        self.note, self._bar, self.remark = Note(), Bar(1.1), Note(colour="muted")
        stack(self, self.note, self._bar, self.remark, gap=4)
        self.remark.hide()

    def show_share(
        self, note: Markdown, share: float, colour: Colour, task: Scene, scale: float
    ) -> None:
        self.note.show_note(with_live_numbers(note, task, 0), scale, pictures=task.pictures)
        self._bar.show_shares([(share, colour)])
        self.show()


class ClassView(QFrame):
    def __init__(self, book: Book, command: Action) -> None:
        """The `command` becomes a button beside those that turn to another task."""
        super().__init__()
        self._book, self.number = book, 0
        self.setObjectName("paper")
        self.title, self.asked, self.heading = Note(), Note(), Note(colour="muted")
        self.outcomes = {name: _Share() for name in OUTCOMES}
        self.wrong = [_Share() for _ in range(_MOST_WRONG_ANSWERS)]
        self.previous = Action(
            self, "Previous task", partial(self._turn, -1), "PgUp Left", "previous"
        )
        self.next = Action(self, "Next task", partial(self._turn, 1), "PgDown Right Space", "next")
        self._place, button = caption(""), text_button(command)
        button.setAutoDefault(False)
        turning = tool_button(self.previous, 22), self._place, tool_button(self.next, 22)
        left = column(self.asked, *self.outcomes.values(), None, gap=14)
        right = column(self.heading, *self.wrong, None, gap=14)
        top = row((self.title, 1), *turning, button, gap=8)
        stack(self, top, (row((left, 1), (right, 1), gap=40), 1), margins=(32, 18, 32, 18), gap=18)
        book.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()

    def _turn(self, way: int) -> None:
        self.number += way
        self._show()

    def _show(self) -> None:
        if not self.isVisible():
            return
        scores = self._book.scores
        task, scale = scores.tasks[self.number], self._scale
        self._place.setText(f"{self.number + 1} of {len(scores.tasks)}")
        self.previous.setEnabled(self.number > 0)
        self.next.setEnabled(self.number + 1 < len(scores.tasks))
        self.title.show_note(
            Markdown(f"**{notes.literal(worded(task).title.strip() or 'Untitled')}**"), 1.35 * scale
        )
        own = "*Students had their own numbers.*" if varies(task) else ""
        asked = Markdown(f"{worded(task).note}\n\n{task_of(task, 0)}\n\n{own}")
        self.asked.show_note(
            with_live_numbers(asked, task, 0), 0.85 * scale, pictures=task.pictures
        )
        counts = outcomes(scores, task)
        everyone = max(sum(counts.values()), 1)
        for name, line in self.outcomes.items():
            count = counts[name]
            line.show_share(
                Markdown(f"{name}: **{count:,}**"), count / everyone, COLOURS[name], task, scale
            )
            line.setVisible(bool(count))
        self._show_wrong_answers(task, everyone)

    def _show_wrong_answers(self, task: Scene, everyone: int) -> None:
        found = wrong_answers(self._book.scores, task)
        heading = Markdown(
            "The commonest wrong answers" if found else "There is no wrong answer to show."
        )
        if task.is_written:
            heading = Markdown("Written answers are not shown, since one could hold a name.")
        self.heading.show_note(heading, self._scale)
        for line, wrong in zip(self.wrong, found, strict=False):
            note = Markdown(f"**{counted(wrong.students, 'student')}:** {wrong.note}")
            line.show_share(note, wrong.students / everyone, "bad", task, self._scale)
            remark = with_live_numbers(wrong.remark, task, 0)
            line.remark.show_note(remark, 0.8 * self._scale, pictures=task.pictures)
            line.remark.setVisible(bool(wrong.remark))
        for line in self.wrong[len(found) :]:
            line.hide()

    @property
    def _scale(self) -> float:
        return max(round(self.height() / theme.em(_HEIGHT_IN_LINES), 1), 1)


class Projection(QDialog):
    """The view in a window of its own, from which no key leads to the names."""

    def __init__(self, parent: QWidget, book: Book, number: int) -> None:
        super().__init__(parent)
        self.setWindowTitle("How the class did")
        self.view = ClassView(book, Action(self, "Close", self.reject))
        self.view.number = number
        stack(self, self.view)
        for button in self.findChildren(QAbstractButton):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # or Space would press Close at the end
        full_screen.prepare(self)
        self.finished.connect(self._leave_the_hall)

    def fill_the_hall(self) -> None:
        full_screen.fill(self, Screens(self).choose(self.screen())[0])

    def _leave_the_hall(self) -> None:
        full_screen.leave(self)
