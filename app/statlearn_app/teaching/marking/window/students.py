"""The table with a row for each student, and a column for each task."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.runtime import theme
from statlearn_app.teaching.marking.judging import BY_HAND
from statlearn_app.teaching.marking.scores import as_text
from statlearn_app.teaching.marking.submission import Submission
from statlearn_app.teaching.marking.window.book import Book
from statlearn_app.text.markup import Colour, Markup, escape, tint
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.layout import stack
from statlearn_app.widgets.typeset.labels import RichLabel

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_BEFORE = "Student", "File", "Total"  # the columns before the tasks
_KEY = (
    f"{tint('✓', 'good')} right, {tint('×', 'bad')} wrong, – no answer, {tint('?', 'warning')} for "
    "you to mark. Click a mark to see the answer, change the mark or add a comment."
)


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget, book: Book) -> None:
        super().__init__(parent)
        self._book, self._tasks, self._files = book, book.scores.tasks, book.scores.submissions
        self._headings = [*_BEFORE, *(str(at + 1) for at in range(len(self._tasks))), "Problem"]

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._files)

    def columnCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._headings)

    def task_at(self, column: int) -> Scene | None:
        at = column - len(_BEFORE)
        return self._tasks[at] if 0 <= at < len(self._tasks) else None

    def headerData(self, at: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if way == Qt.Orientation.Vertical:
            return None
        task = self.task_at(at)
        if role == _Role.ToolTipRole and task:
            return f"<p>{escape(worded(task).title)}</p>"
        if role == _Role.TextAlignmentRole and not task:
            return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        return self._headings[at] if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        file, task = self._files[index.row()], self.task_at(index.column())
        if role == _Role.TextAlignmentRole and task:
            return Qt.AlignmentFlag.AlignCenter
        if role not in (_Role.DisplayRole, _Role.ForegroundRole, _Role.ToolTipRole):
            return None
        text, colour, more = self._mark(file, task) if task else self._fact(file, index.column())
        if role == _Role.ToolTipRole:
            return f"<p>{escape(more or text)}</p>" if text else ""
        return text if role == _Role.DisplayRole else theme.colour(colour)

    def _mark(self, file: Submission, task: Scene) -> tuple[str, Colour, str]:
        scores = self._book.scores
        mark, own = scores.mark(file, task), scores.hand_mark(file, task)
        commented = " ✎" if own.comment else ""
        if own.share is not None:
            more = f"{worded(task).title}. Marked by you. {own.comment}"
            return as_text(scores.points(file, task)) + commented, "accent", more
        more = f"{worded(task).title}. {mark.reason} {own.comment}"
        if mark.passed is None:
            return ("?" if file.marks else "") + commented, "warning", more
        if mark.passed:
            return f"✓{commented}", "good", more
        return (
            (f"×{commented}", "bad", more) if mark.is_answered else (f"–{commented}", "muted", more)
        )

    def _fact(self, file: Submission, column: int) -> tuple[str, Colour, str]:
        scores = self._book.scores
        if column == _BEFORE.index("File"):
            return file.path[-1] if file.sender else file.file, "muted", file.file
        if column == _BEFORE.index("Total"):
            total = scores.total(file)
            return (
                "" if total is None else f"{as_text(total)} / {as_text(scores.out_of)}",
                "ink",
                "",
            )
        problems = " ".join(scores.problems(file, but=BY_HAND))
        if column != _BEFORE.index("Student"):
            return problems, "warning", ""
        late = " (late)" if file.sender and file.sender.late else ""
        typed = f"Typed as {file.typed_name}. " if file.sender and file.typed_name else ""
        name = f"{'⚠ ' if problems else ''}{file.shown_name}{late}"
        return name, "warning" if problems else "ink", typed + problems


class Students(QWidget):
    chosen = Signal(object, object)  # a submission and a task

    def __init__(self, book: Book) -> None:
        super().__init__()
        self._book = book
        self.model, self.table = _Model(self, book), QTableView()
        self.summary, self.detail = RichLabel(), RichLabel(colour="warning")
        stack(self, self.summary, (self.table, 1), self.detail, margins=(0, 10, 0, 0), gap=8)
        self._set_up_table()
        book.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        if not self.isVisible():
            return
        scores = self._book.scores
        troubled = sum(bool(scores.problems(file, but=BY_HAND)) for file in scores.submissions)
        files = counted(len(scores.submissions), "file")
        left = sum(len(scores.unmarked(task)) for task in scores.tasks)
        warned = "".join(f"{tint(escape(one), 'bad')}<br>" for one in scores.marked.warnings)
        waiting = f" <b>{counted(left, 'answer')}</b> for you to mark, under Tasks." if left else ""
        self.summary.show_markup(
            Markup(f"<b>{files}</b>, {troubled} with a problem.{waiting}<br>{warned}{_KEY}")
        )
        widest = f"{scores.out_of:.4f} / {as_text(scores.out_of)}"
        width = self.table.fontMetrics().horizontalAdvance(widest) + theme.em(2)
        self.table.setColumnWidth(_BEFORE.index("Total"), width)
        self.table.viewport().update()
        self._show_detail(self.table.currentIndex())

    def _set_up_table(self) -> None:
        table, header = self.table, self.table.horizontalHeader()
        table.setModel(self.model)
        table.setAccessibleName("Marks")
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        header.setMinimumSectionSize(theme.em(4.4))
        header.setResizeContentsPrecision(100)
        header.resizeSections(QHeaderView.ResizeMode.ResizeToContents)
        for at in range(len(_BEFORE)):
            header.resizeSection(at, min(header.sectionSize(at) + theme.em(2), theme.em(16)))
        header.resizeSection(header.count() - 1, theme.em(16))
        header.setStretchLastSection(True)
        table.selectionModel().currentChanged.connect(self._show_detail)
        table.clicked.connect(self._choose)
        table.activated.connect(self._choose)

    def _show_detail(self, index: QModelIndex) -> None:
        """A row's problems in full, since their cell may be too narrow."""
        scores = self._book.scores
        own = (
            scores.problems(scores.submissions[index.row()], but=BY_HAND) if index.isValid() else []
        )
        told = " ".join(own)
        self.detail.show_markup(escape(told))
        self.detail.setVisible(bool(told))

    def _choose(self, index: QModelIndex) -> None:
        if task := self.model.task_at(index.column()):
            self.chosen.emit(self._book.scores.submissions[index.row()], task)
