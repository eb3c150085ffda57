"""The cells beside a live scatter plot. What only the user can tell is asked above them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget

from statlearn_app.drawing.shapes import Markers, marker_radius
from statlearn_app.runtime import theme
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.shell.files import drafts
from statlearn_app.shell.files.drafts import Draft, OpenedPoints
from statlearn_app.shell.files.preview.cells import CellsView, MarkedCells
from statlearn_app.shell.files.preview.columns import ColumnsForm
from statlearn_app.shell.files.preview.how import HowBar
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.layout import column, row, scrolling, size_dialog, stack
from statlearn_app.widgets.plot.plane import Plane
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_core.tables.grid import Reading, Undecided

_HOW_TO_ANSWER = "Choose another under Label, or press Open to take it."

_Change = Callable[[Draft], Draft]
_Shown = tuple[Draft, OpenedPoints | None, MarkedCells, bool]  # the last: whether it is complete


def _changed(draft: Draft, changes: list[_Change]) -> Draft:
    for change in changes:
        draft = change(draft)
    return draft


def _confirmed(draft: Draft) -> Draft:
    """What Open gives. The user has been asked by then, so the label is no longer a guess."""
    return draft.choosing(guessed=False) if draft.choice else draft


def _quick_then_thorough(draft: Draft, changes: list[_Change]) -> Iterator[_Shown]:
    draft = _changed(draft, changes)
    found = drafts.as_points(_confirmed(draft), thorough=False)
    if isinstance(found, Draft):
        yield replace(draft, problem=found.problem), None, MarkedCells(found), True
        return
    draft, marked = replace(draft, problem=None), MarkedCells(draft, found.skipped)
    yield draft, found, marked, False
    found = drafts.as_points(found.draft)
    if isinstance(found, Draft):
        yield replace(draft, problem=found.problem), None, marked, True
    else:
        yield draft, found, marked, True


def _question(draft: Draft) -> Markup:
    """In markup: what stands in the way, or else what the file leaves open."""
    problem, table, choice = draft.problem, draft.table, draft.choice
    if problem:
        return tint(escape(str(problem)), "warning" if isinstance(problem, Undecided) else "bad")
    if not (table and choice and choice.guessed):
        return Markup("")
    guess = escape(table.on_guessing(choice.predicted))
    return tint(f"<b>Which column is to be predicted?</b> {guess} {_HOW_TO_ANSWER}", "warning")


def _read_with(field: str, value: object, draft: Draft) -> Draft:
    how = replace(draft.how, **{field: value})  # type: ignore[arg-type]
    if field == "part":  # another sheet has lines of its own
        how = Reading(how.encoding, how.part)
    elif field == "sideways":
        how = replace(how, header=None)
    same_cells = field not in ("encoding", "part", "separator")
    return drafts.read(replace(draft, how=how, cells=draft.cells if same_cells else None))


class Preview(QDialog):
    def __init__(self, parent: QWidget, draft: Draft) -> None:
        super().__init__(parent)
        self.draft = draft
        self._pending: list[_Change] = []  # what was chosen since, and is still being read
        self.checked: OpenedPoints | None = None  # the present choice, once its note is complete
        self.setWindowTitle(f"Open {drafts.tidy(draft.source.name)}")
        size_dialog(self, 76, 44)
        self.how, self.cells, self.columns = HowBar(), CellsView(), ColumnsForm()
        self.problem, self.message = RichLabel(), RichLabel()
        self.answers = [QPushButton(autoDefault=False) for _ in range(2)]
        self._question = row((self.problem, 1), *self.answers, margins=(0, 4, 0, 4))
        self.plane = Plane(equal_scales=False)
        self.plane.setAccessibleName("Preview")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.confirm = buttons.addButton("Open", QDialogButtonBox.ButtonRole.AcceptRole)
        remarks = scrolling(column(self.message, None))
        remarks.setFixedHeight(theme.em(6))
        side = column((column(self.plane), 1), self.columns, buttons, gap=10)
        side.setFixedWidth(theme.em(24))
        left = column(self.how, self._question, (self.cells, 1), remarks, gap=8)
        stack(self, row((left, 1), side, gap=16), margins=12)
        self.jobs = JobRunner(self)
        self.jobs.delivered.connect(self._show)
        self.jobs.failed.connect(self._fail)
        self.how.chosen.connect(self._read_with)
        self.columns.chosen.connect(self._change)
        for at, answer in enumerate(self.answers):
            answer.clicked.connect(partial(self._answer, at))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.jobs.close)
        self._show_controls(draft)
        self._change(lambda same: same)

    def outcome(self) -> Callable[[], Draft]:
        """For a worker to call, since the last choices may not have been read yet."""
        return partial(_changed, self.draft, [*self._pending, _confirmed])

    def _read_with(self, field: str, value: object) -> None:
        self._change(partial(_read_with, field, value))

    def _answer(self, at: int, _checked: bool = False) -> None:
        if isinstance(asked := self.draft.problem, Undecided):
            self._read_with(asked.field, list(asked.answers)[at])

    def _change(self, change: _Change) -> None:
        self._pending, self.checked = [*self._pending, change], None
        self.jobs.submit(partial(_quick_then_thorough, self.draft, self._pending))

    def _show_controls(self, draft: Draft) -> None:
        self.how.show_draft(draft)
        self.columns.show_draft(draft)
        problem = draft.problem
        asked = list(problem.answers.values()) if isinstance(problem, Undecided) else []
        self.problem.show_markup(question := _question(draft))
        for at, answer in enumerate(self.answers):
            answer.setText(f"It is {asked[at]}" if asked else "")
            answer.setVisible(bool(asked))
        self.plane.setVisible(problem is None)
        self._question.setVisible(bool(question))
        self.confirm.setEnabled(problem is None)

    def _show(self, shown: _Shown) -> None:
        self.draft, found, marked, complete = shown
        self._pending = []
        self._show_controls(self.draft)
        if marked is not self.cells.marked:
            self.cells.show_cells(marked)
        if found is None:
            self.message.show_markup(Markup(""))
            return
        points, self.checked = found.points.in_the_plane, found if complete else None
        self.plane.name_axes(points.caption.axes)
        self.plane.draw([Markers(points.xy, points.labels, min(5, marker_radius(len(points))))])
        self.plane.fit(points.xy)
        note = found.points.projection_note("The picture shows") or points.caption.note
        said = escape(" ".join([*found.points.caption.remarks, note]))
        self.message.show_markup(Markup(f"<b>{counted(len(points), 'point')}.</b> {said}"))

    def _fail(self, error: Exception) -> None:
        self._pending = []
        self.confirm.setEnabled(False)
        raise error
