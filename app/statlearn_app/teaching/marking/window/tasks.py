"""The list of tasks: what each is worth, how it went, and the way to mark it by hand."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from statlearn_app.lesson.marking_record import POINTS
from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.marking.class_results import outcomes
from statlearn_app.teaching.marking.scores import as_text
from statlearn_app.teaching.marking.window.bar import COLOURS, Bar
from statlearn_app.teaching.marking.window.book import Book
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import column, scrolling, stack
from statlearn_app.widgets.typeset.labels import RichLabel


class TaskRow:
    def __init__(self, owner: "Tasks", number: int, task: Scene) -> None:
        self.task = task
        self.title = RichLabel(Markup(f"<b>{number}.</b> {escape(worded(task).title)}"))
        self.worth = NumberField(POINTS, 4)
        self.worth.setAccessibleName(f"Points for task {number}")
        self.bar, self.counts = Bar(), RichLabel(colour="muted")
        self.marking = Action(owner, "", partial(owner.chosen.emit, task))
        self.button = text_button(self.marking)


class Tasks(QWidget):
    chosen = Signal(object)  # a task, to be marked by hand

    def __init__(self, book: Book) -> None:
        super().__init__()
        self._book = book
        self.rows = [TaskRow(self, *one) for one in enumerate(book.scores.tasks, start=1)]
        self.summary = RichLabel()
        grid = QGridLayout(holder := QWidget())
        grid.setContentsMargins(0, 0, 10, 0)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(10)
        for at, heading in enumerate(("Task", "Points", "How the class did")):
            grid.addWidget(label := caption(heading), 0, at)
            label.setEnabled(False)
        for line, row in enumerate(self.rows, start=1):
            cells = column(None, row.title, None), row.worth, column(row.bar, row.counts, gap=2)
            for at, cell in enumerate((*cells, row.button)):
                grid.addWidget(cell, line, at)
            row.worth.chosen.connect(partial(self._weigh, row.task))
            row.worth.problem_changed.connect(self._show_summary)
        for at in (0, 2):
            grid.setColumnStretch(at, 1)
        stack(
            self, self.summary, (scrolling(column(holder, None)), 1), margins=(0, 10, 0, 0), gap=8
        )
        book.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _weigh(self, task: Scene, points: float, gesture: object) -> None:
        self._book.edit(self._book.scores.with_worth(task, points), "Weight a task", gesture)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        scores = self._book.scores
        for row in self.rows:
            row.worth.show_value(scores.worth(row.task))
            counts = {name: count for name, count in outcomes(scores, row.task).items() if count}
            everyone = sum(counts.values())
            row.bar.show_shares([(n / everyone, COLOURS[name]) for name, n in counts.items()])
            row.counts.show_markup(
                Markup(" · ".join(f"{name}: {n:,}" for name, n in counts.items()))
            )
            left = len(scores.unmarked(row.task))
            row.marking.setText(f"Mark {left:,} by hand" if left else "See the answers")
        self._show_summary()

    def _show_summary(self) -> None:
        problem = next(filter(None, (row.worth.problem for row in self.rows)), "")
        usual = Markup(
            f"The homework is marked out of <b>{as_text(self._book.scores.out_of)}</b>. "
            "A task that is worth 0 does not count."
        )
        self.summary.show_markup(tint(escape(problem), "bad") if problem else usual)
