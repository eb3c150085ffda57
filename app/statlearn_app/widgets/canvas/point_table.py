"""The points as a table, for typing exact coordinates and changing their order."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QWidget

from statlearn_app.drawing.points import COORDINATE, PointSet
from statlearn_app.runtime import theme
from statlearn_app.text.markup import Cell, escape, label_colour, label_sign, tint
from statlearn_app.text.numbers import typed
from statlearn_app.widgets.canvas.canvas import PointCanvas
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.controls.table import Index, Role, RowModel, Table
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_core import InputError

_LABELS = {"+": 1, "+1": 1, "1": 1, "-": -1, "-1": -1, "0": -1}
_HELP = "Type in the last row to add a point. Drag a name to reorder."
_MOST_STRETCHED, _MOST_MEASURED = 3, 50  # features
_WIDEST = 24  # ems
_WAYS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _Rows(RowModel):
    """One row a point, and an empty one in which to type the next."""

    problem_changed = Signal(str)
    typed = Signal(object)  # the place of the point

    def __init__(self, canvas: PointCanvas) -> None:
        super().__init__()
        self._canvas, self.points = canvas, PointSet.of([])
        self.typable = True
        self._refused: tuple[int, int, str] | None = None

    def cell(self, row: int, column: int) -> Cell:
        """One at a time, since a row may hold thousands."""
        points = self.points
        if self._refused and self._refused[:2] == (row, column):
            return Cell(self._refused[2], "bad")
        if row >= len(points):
            return Cell("…" * (column <= points.dimension) if column else "new", "muted")
        if column == 0:
            return Cell(points.name(row), "muted")
        if column <= points.dimension:
            return Cell(typed(float(points.xy[row, column - 1])).replace("-", "−"))
        return Cell(f"{label_sign(points.labels[row])}1", label_colour(points.labels[row]))

    def forget_problem(self) -> None:
        self._refused = None
        self.problem_changed.emit("")

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() and self.typable else flags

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
        return True

    def _apply(self, row: int, column: int, text: str) -> None:
        points = self.points
        new = row >= len(points)
        xy = [0.0] * points.dimension if new else points.xy[row].tolist()
        label = self._canvas.label if new else points.labels[row]
        if column <= points.dimension:
            xy[column - 1] = COORDINATE.read(text)
        elif (label := _LABELS.get(text.replace("−", "-"), 0)) == 0:
            raise InputError("A label must be +1 or −1.")
        if new:
            self._canvas.request(lambda points: points.added(xy, label), "Add point")
        elif label != points.labels[row]:
            self._canvas.request(lambda points: points.flipped([row]), "Flip label")
        else:
            self._canvas.request(lambda points: points.placed([row], xy), "Type coordinate")
        self.typed.emit([*xy, 0.0][:2])


class _TypingTable(Table):
    row_moved = Signal(int, int, object)  # from, to, and the gesture

    _held: tuple[int, object] | None = None  # a row that is being dragged by its name

    def event(self, event: QEvent) -> bool:
        # Here a digit begins a number; elsewhere it picks a tool.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            typing = event.text() and event.text() in "0123456789+-.,"
            if typing and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = _WAYS.get(Qt.Key(event.key()))
        if event.key() == Qt.Key.Key_Space:  # it plays the run
            event.ignore()
        elif way and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._move_row(self.currentIndex().row(), self.currentIndex().row() + way, None)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self._held = (index.row(), object()) if index.column() == 0 else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None or not event.buttons():
            super().mouseMoveEvent(event)
        elif self._move_row(
            self._held[0], to := self.rowAt(round(event.position().y())), self._held[1]
        ):
            self._held = to, self._held[1]

    def moveCursor(self, action: Table.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """The names cannot be edited, so the cursor skips them."""
        index = super().moveCursor(action, modifiers)
        if index.column() == 0 and action == Table.CursorAction.MovePrevious:
            return self.rows.index(max(index.row() - 1, 0), self.rows.columnCount() - 1)
        return index.siblingAtColumn(max(index.column(), 1))

    def _move_row(self, row: int, to: int, gesture: object) -> bool:
        assert isinstance(self.rows, _Rows)
        points = range(len(self.rows.points))
        if moves := row != to and row in points and to in points:
            self.row_moved.emit(row, to, gesture)
            self.selectRow(to)
        return moves


def _ems_for(points: PointSet, feature: int) -> float:
    """Enough for its name and its first values."""
    if feature >= _MOST_MEASURED:
        return 4.4
    texts = [points.caption.axes[feature], *map(typed, points.xy[:30, feature].tolist())]
    return min(max(2.2, 0.55 * max(map(len, texts)) + 0.8), 7)


class PointTable(QWidget):
    def __init__(self, canvas: PointCanvas, any_dimension: bool) -> None:
        super().__init__()
        self._canvas, self._rows = canvas, _Rows(canvas)
        self._syncing, self._ems = False, 17.0
        self.typed = self._rows.typed
        self.table = _TypingTable("Coordinates", self._rows)
        self.table.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.message = RichLabel(_HELP, "muted")
        self.fewer = Action(self, "Fewer", partial(self._change_features, -1))
        self.further = Action(self, "One more", partial(self._change_features, 1))
        self._features = features = row(
            caption("Features"), None, text_button(self.fewer), text_button(self.further)
        )
        stack(self, (self.table, 1), features, self.message, margins=(0, 4, 4, 4), gap=6)
        self._any_dimension = any_dimension
        features.setVisible(any_dimension)
        self.setFocusProxy(self.table)
        self._rows.problem_changed.connect(self._show_problem)
        self.table.row_moved.connect(self._reorder)
        self.table.selectionModel().selectionChanged.connect(self._select_on_canvas)
        canvas.selection_changed.connect(self._select_rows)
        theme.active.changed.connect(self._resize)

    def describe(self) -> list[str]:
        """The points are settings, and no result."""
        return []

    def allow_typing(self, allowed: bool) -> None:
        """Without it, the rows can only be reordered."""
        if allowed != self._rows.typable:
            self._rows.typable = allowed
            self._features.setVisible(allowed and self._any_dimension)
            self.message.setVisible(allowed)
            self._list(self._rows.points)

    def forget_typing(self) -> None:
        """An open cell would be written when it loses the focus, into whatever is there by then."""
        if editor := self.table.indexWidget(self.table.currentIndex()):
            self.table.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def refresh(self, points: PointSet) -> None:
        if points is not self._rows.points:
            self._list(points)

    def _list(self, points: PointSet) -> None:
        self._rows.points, last = points, points.dimension + 1
        self._rows.forget_problem()
        widths = {0: 3.2, last: 2.4}
        # A file's names and numbers are longer than typed ones.
        if points.dimension > _MOST_STRETCHED - points.caption.imported:
            widths |= {at + 1: _ems_for(points, at) for at in range(points.dimension)}
        self._ems = min(max(17, sum(widths.values()) + 2), _WIDEST)  # with a scroll bar
        headers = ("", *points.caption.axes, "y")
        self.table.show_rows(
            headers, len(points) + self._rows.typable, lambda _row: (), widths=widths
        )
        self.table.setColumnHidden(last, not self._canvas.labelled)
        self.fewer.setEnabled(points.dimension > 1)
        self._resize()

    def _resize(self) -> None:
        self.setFixedWidth(theme.em(self._ems))

    def _change_features(self, change: int) -> None:
        count = self._rows.points.dimension + change
        self._canvas.request(lambda points: points.with_features(count), "Change features")

    def _reorder(self, index: int, to: int, gesture: object) -> None:
        self._canvas.request(lambda points: points.moved_in_order(index, to), "Reorder", gesture)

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
        for at in rows:
            chosen.select(
                self._rows.index(at, 0), self._rows.index(at, self._rows.columnCount() - 1)
            )
        self._syncing = True
        self.table.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._syncing = False
        if rows:
            self.table.scrollTo(self._rows.index(rows[0], 0))
