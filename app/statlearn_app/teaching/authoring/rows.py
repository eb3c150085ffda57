"""The rows of the scene list, of which several can be chosen and moved."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import QEvent, QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QListWidget

T = TypeVar("T")


def shifted(items: Sequence[T], rows: list[int], way: int) -> list[T]:
    """Each of those rows goes one place up (-1) or down (1)."""
    moved = list(items)
    for at in sorted(rows, reverse=way > 0):
        moved[at], moved[at + way] = moved[at + way], moved[at]
    return moved


def gathered(items: Sequence[T], rows: list[int], gap: int) -> tuple[list[T], range]:
    """Those rows go into the gap above row `gap`. Also gives their new places."""
    rest = [item for at, item in enumerate(items) if at not in rows]
    first = gap - sum(at < gap for at in rows)
    rest[first:first] = [items[at] for at in rows]
    return rest, range(first, first + len(rows))


class Rows(QListWidget):
    dragged_to = Signal(int)  # the gap above that row

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Scenes")
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    @property
    def chosen(self) -> list[int]:
        rows = sorted(index.row() for index in self.selectedIndexes())
        return rows or ([self.currentRow()] if self.currentRow() >= 0 else [])

    @property
    def is_renaming(self) -> bool:
        return self.state() == QAbstractItemView.State.EditingState

    def choose(self, rows: Sequence[int]) -> None:
        """Without a signal. The first becomes the current one."""
        with QSignalBlocker(self):
            self.clearSelection()
            self.setCurrentRow(rows[0] if rows else -1, QItemSelectionModel.SelectionFlag.NoUpdate)
            for at in rows:
                self.item(at).setSelected(True)

    def show_titles(self, titles: list[str]) -> None:
        with QSignalBlocker(self):
            while self.count() > len(titles):
                self.takeItem(len(titles))
            for at, title in enumerate(titles):
                if at == self.count():
                    self.addItem("")
                item = self.item(at)
                item.setText(title)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)

    def event(self, event: QEvent) -> bool:
        """The keys that choose rows come before the lab's."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if any(
                map(event.matches, (keys.SelectAll, keys.SelectNextLine, keys.SelectPreviousLine))
            ):
                event.accept()
                return True
        return super().event(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """The list only shows the scenes, so it must not move its own rows."""
        onto = self.indexAt(event.position().toPoint()).row()
        below = self.dropIndicatorPosition() == QAbstractItemView.DropIndicatorPosition.BelowItem
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.dragged_to.emit(self.count() if onto < 0 else onto + below)
