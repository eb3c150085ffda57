"""The canvas's points as a table, for typing exact coordinates."""

from typing import Any

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QVBoxLayout, QWidget

from statlearn_app.drawing.points import COORDINATE
from statlearn_app.runtime import theme
from statlearn_app.text.markup import Cell, escape, label_colour, label_sign, tint
from statlearn_app.text.numbers import typed
from statlearn_app.widgets.canvas.canvas import PointCanvas
from statlearn_app.widgets.controls.table import Index, Role, RowModel, Table
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_core import InputError

_LABELS = {"+": 1, "+1": 1, "1": 1, "-": -1, "-1": -1, "0": -1}
_HELP = "Type in the last row to add a point."


class _Rows(RowModel):
    """One row a point, and an empty one in which to type the next."""

    problem_changed = Signal(str)

    def __init__(self, canvas: PointCanvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._refused: tuple[int, int, str] | None = None

    def cells(self, row: int) -> list[Cell]:
        points = self._canvas.points
        if row < len(points):
            label = points.labels[row]
            cells = [
                Cell(points.name(row), "muted"),
                *(Cell(typed(value).replace("-", "−")) for value in points.xy[row].tolist()),
                Cell(f"{label_sign(label)}1", label_colour(label)),
            ]
        else:
            cells = [Cell("new", "muted"), Cell("…", "muted"), Cell("…", "muted"), Cell("")]
        if self._refused and self._refused[0] == row:
            cells[self._refused[1]] = Cell(self._refused[2], "bad")
        return cells

    def forget_problem(self) -> None:
        self._refused = None
        self.problem_changed.emit("")

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.EditRole:
            return super().data(index).replace("…", "")
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row, column, text = index.row(), index.column(), str(value).strip()
        self.forget_problem()
        try:
            if text:
                self._apply(row, column, text)
        except InputError as error:
            self._refused = row, column, text
            self.problem_changed.emit(str(error))
        self._made.clear()
        return True

    def _apply(self, row: int, column: int, text: str) -> None:
        points = self._canvas.points
        new = row >= len(points)
        xy = [0.0, 0.0] if new else points.xy[row].tolist()
        label = self._canvas.label if new else points.labels[row]
        if column < 3:
            xy[column - 1] = COORDINATE.read(text)
        elif (label := _LABELS.get(text.replace("−", "-"), 0)) == 0:
            raise InputError("A label must be +1 or −1.")
        if new:
            self._canvas.request(lambda points: points.added(xy, label), "Add point")
        elif label != points.labels[row]:
            self._canvas.request(lambda points: points.flipped([row]), "Flip label")
        else:
            self._canvas.request(lambda points: points.placed([row], xy), "Type coordinate")


class _TypingTable(Table):
    def event(self, event: QEvent) -> bool:
        # Here a digit begins a number; elsewhere it picks a tool.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            typing = event.text() and event.text() in "0123456789+-.,"
            if typing and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:  # it plays the run
            event.ignore()
        else:
            super().keyPressEvent(event)

    def moveCursor(self, action: Table.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """The names cannot be edited, so the cursor skips them."""
        index = super().moveCursor(action, modifiers)
        if index.column() == 0 and action == Table.CursorAction.MovePrevious:
            return self.rows.index(max(index.row() - 1, 0), 3)
        return index.siblingAtColumn(max(index.column(), 1))


class PointTable(QWidget):
    def __init__(self, canvas: PointCanvas) -> None:
        super().__init__()
        self._canvas, self._rows = canvas, _Rows(canvas)
        self._shown: object = None
        self._syncing = False
        self.table = _TypingTable("Coordinates", self._rows)
        self.table.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.message = RichLabel(_HELP, "muted")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 4, 4, 4)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.message)
        self.setFocusProxy(self.table)
        self._rows.problem_changed.connect(self._show_problem)
        self.table.selectionModel().selectionChanged.connect(self._select_on_canvas)
        canvas.selection_changed.connect(self._select_rows)
        theme.active.changed.connect(self._resize)
        self._resize()

    def refresh(self) -> None:
        points = self._canvas.points
        if points is not self._shown:
            self._shown = points
            self._rows.forget_problem()
            headers = ("", *points.caption.axes, "y")
            self.table.show_rows(
                headers, len(points) + 1, self._rows.cells, widths={0: 3.6, 3: 2.4}
            )

            self.table.setColumnHidden(3, not self._canvas.labelled)

    def _resize(self) -> None:
        self.setFixedWidth(theme.em(17))

    def _show_problem(self, problem: str) -> None:
        self.message.show_markup(tint(escape(problem), "bad") if problem else _HELP)

    def _select_on_canvas(self) -> None:
        if not self._syncing:
            spans = self.table.selectionModel().selection().toList()
            rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
            self._syncing = True
            self._canvas.select(sorted(rows - {len(self._canvas.points)}))
            self._syncing = False

    def _select_rows(self) -> None:
        if self._syncing or not self.isVisible():
            return
        chosen, rows = QItemSelection(), self._canvas.selection[:200].tolist()
        for row in rows:
            chosen.select(self._rows.index(row, 0), self._rows.index(row, 3))
        self._syncing = True
        self.table.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._syncing = False
        if rows:
            self.table.scrollTo(self._rows.index(rows[0], 0))
