"""The points as a table, for typing exact coordinates and changing their order."""

from functools import partial

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QSizePolicy, QWidget

from statlearn_app.drawing.points import PointSet
from statlearn_app.runtime import theme
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import typed
from statlearn_app.widgets.canvas.canvas import PointCanvas
from statlearn_app.widgets.canvas.point_rows import HELP, PointRows
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.typeset.labels import RichLabel

_NARROWEST, _WIDEST = 17, 24  # ems
_LOWEST = 6.5  # ems, for the heading and three rows
_UNLIMITED = 2**24 - 1  # Qt's largest width
_Hint = QAbstractItemDelegate.EndEditHint
_Selecting = QItemSelectionModel.SelectionFlag
_WAYS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _TypingTable(Table):
    row_moved = Signal(int, int, object)  # from, to, and the gesture

    rows: PointRows
    _held: tuple[int, object] | None = None  # a row that is being dragged by its name
    _was_new = False  # whether the cell that was last written lay in the new row

    def event(self, event: QEvent) -> bool:
        # Here a digit begins a number; elsewhere it picks a tool.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            typing = event.text() and event.text() in "0123456789+-.,"
            is_plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if (typing and is_plain) or self._pasted_line(event):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = _WAYS.get(Qt.Key(event.key()))
        if event.key() == Qt.Key.Key_Space:  # it plays the run
            event.ignore()
        elif line := self._pasted_line(event):
            self.rows.paste(self.currentIndex().row(), max(self.currentIndex().column(), 1), line)
        elif event.key() == Qt.Key.Key_Escape and self.rows.has_typing:
            self.rows.forget_typing()
        elif way and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._move_row(self.currentIndex().row(), self.currentIndex().row() + way, None)
        else:
            super().keyPressEvent(event)

    def commitData(self, editor: QWidget) -> None:
        self._was_new = self.currentIndex().row() == len(self.rows.points)
        super().commitData(editor)

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        """Tab and Enter stay in the new row, or the next keys would overwrite a point."""
        was_new, self._was_new, at = self._was_new, False, self.currentIndex()
        goes_on = was_new and hint in (_Hint.EditNextItem, _Hint.SubmitModelCache)
        super().closeEditor(editor, _Hint.NoHint if goes_on else hint)
        if goes_on:
            self.setCurrentIndex(self.rows.next_to_fill(at.row(), at.column()))
            if hint == _Hint.EditNextItem:
                self.edit(self.currentIndex())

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

    def _pasted_line(self, event: QKeyEvent) -> str:
        """One line goes into the cells. More lines are a table, which the window opens."""
        is_paste = event.matches(QKeySequence.StandardKey.Paste)
        if not (is_paste and self.rows.typable and self.currentIndex().isValid()):
            return ""
        lines = QGuiApplication.clipboard().text().strip().splitlines()
        return lines[0] if len(lines) == 1 else ""

    def _move_row(self, row: int, to: int, gesture: object) -> bool:
        points = range(len(self.rows.points))
        if moves := row != to and row in points and to in points:
            self.row_moved.emit(row, to, gesture)
            self.selectRow(to)
        return moves


def _ems_for(points: PointSet) -> float:
    """The table's width. It holds still for drawn points, or the canvas would shift in a drag."""
    if points.dimension <= 2 and not points.caption.imported:
        return _NARROWEST
    features = zip(points.caption.axes[:8], points.xy[:30, :8].T.tolist(), strict=True)
    letters = (max(map(len, [name, *map(typed, values)])) for name, values in features)
    wanted = 7.6 + sum(min(max(2.2, 0.55 * count + 0.8), 7) for count in letters)
    return min(max(_NARROWEST, wanted), _WIDEST)


class PointTable(QWidget):
    closed = Signal()

    def __init__(self, canvas: PointCanvas, any_dimension: bool) -> None:
        super().__init__()
        self._canvas, self._rows = canvas, PointRows(canvas, any_dimension)
        self._syncing, self._fills, self._ems = False, False, float(_NARROWEST)
        self.typed = self._rows.typed
        self.table = _TypingTable("Coordinates", self._rows, is_uncut=True)
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.table.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.message = RichLabel(HELP, "muted")
        self.fewer = Action(self, "Fewer", partial(self._change_features, -1))
        self.further = Action(self, "One more", partial(self._change_features, 1))
        self._features = features = row(
            caption("Features"), None, text_button(self.fewer), text_button(self.further)
        )
        close = text_button(Action(self, "Close", self.closed.emit))
        close.setToolTip("Close the table of points (T)")
        close.setObjectName("link")
        self._advice = row((self.message, 1), close, gap=10)
        stack(self, (self.table, 1), features, self._advice, margins=(0, 4, 4, 4), gap=4)
        self._any_dimension = any_dimension
        features.setVisible(any_dimension)
        self.setFocusProxy(self.table)
        self._rows.changed.connect(self._show)
        self._rows.reshaped.connect(self.begin_typing, Qt.ConnectionType.QueuedConnection)
        self.table.row_moved.connect(self._reorder)
        self.table.selectionModel().selectionChanged.connect(self._select_on_canvas)
        canvas.selection_changed.connect(self._select_rows)
        theme.active.changed.connect(self._resize)

    def describe(self) -> list[str]:
        """The points are settings, and no result."""
        return []

    def allow_typing(self, allowed: bool) -> None:
        """Without it, the rows can only be reordered, for a task that needs the table open."""
        if allowed != self._rows.typable:
            self._rows.typable = allowed
            self._features.setVisible(allowed and self._any_dimension)
            self._advice.setVisible(allowed)
            self._list(self._rows.points)

    def fill_width(self, fills: bool) -> None:
        """It then takes the width that it is given, and otherwise what its columns need."""
        self._fills = fills
        self._resize()

    def begin_typing(self) -> None:
        """Take the keys, in the row of the selected point or else in the new row."""
        self.table.setFocus()
        selection = self._canvas.selection
        at = self._rows.index(int(selection[0]) if len(selection) else len(self._rows.points), 1)
        if at.isValid():
            self.table.selectionModel().setCurrentIndex(at, _Selecting.NoUpdate)
        self._select_rows()

    def forget_typing(self) -> None:
        """An open cell would be written when it loses the focus, into whatever is there by then."""
        if editor := self.table.indexWidget(self.table.currentIndex()):
            self.table.closeEditor(editor, _Hint.NoHint)
        self._rows.forget_typing()

    def refresh(self, points: PointSet) -> None:
        if points is not self._rows.points:
            self._list(points)

    def _list(self, points: PointSet) -> None:
        self._rows.take_points(points)
        self._ems = _ems_for(points)
        self.fewer.setEnabled(points.dimension > 1)
        self._resize()

    def _show(self, message: Markup) -> None:
        self.message.show_markup(message)
        points = self._rows.points
        headers = ("", *points.caption.axes, *(["y"] if self._canvas.labelled else []))
        self.table.show_rows(headers, len(points) + self._rows.typable, lambda _row: ())

    def _resize(self) -> None:
        self.setMinimumWidth(0 if self._fills else theme.em(self._ems))
        self.setMaximumWidth(_UNLIMITED if self._fills else theme.em(self._ems))
        self.table.setMinimumHeight(theme.em(_LOWEST))

    def _change_features(self, change: int) -> None:
        count = self._rows.points.dimension + change
        self._canvas.request(lambda points: points.with_features(count), "Change features")
        self.begin_typing()

    def _reorder(self, index: int, to: int, gesture: object) -> None:
        self._canvas.request(lambda points: points.moved_in_order(index, to), "Reorder", gesture)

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
        self.table.selectionModel().select(chosen, _Selecting.ClearAndSelect)
        self._syncing = False
        if rows:
            self.table.scrollTo(self._rows.index(rows[0], 0))
