"""One frozen state, and the undo history of its edits."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

S = TypeVar("S")

_UNDO_STEPS = 500


class Document(QObject, Generic[S]):
    changed = Signal()
    reframed = Signal()  # the picture is a different one, so the view should be fitted to it
    refused = Signal()
    edited = Signal(object, object)  # the states before and after

    def __init__(self, state: S, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._state = state
        # An exercise holds some things fixed.
        self.permits: Callable[[S], bool] = lambda _state: True
        self._carried: list[Callable[[S], S]] = []
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(_UNDO_STEPS)

    @property
    def state(self) -> S:
        return self._state

    def edit(self, state: S, text: str, gesture: object = None, reframe: bool = False) -> None:
        """Make an undoable change. Successive edits with the same `gesture` are one step."""
        if not self.permits(state):
            self.refused.emit()
        elif state != self._state:
            before = self._state
            self.undo_stack.push(_Edit(self, state, text, gesture, reframe))
            self.edited.emit(before, state)
        elif reframe:
            self.reframed.emit()

    def take_back(self, gesture: object) -> None:
        """Undo the last step, if this gesture made it."""
        stack = self.undo_stack
        last = stack.command(stack.index() - 1) if stack.canUndo() else None
        if isinstance(last, _Edit) and gesture is not None and last._gesture is gesture:
            stack.undo()

    def recall(self, before: S, text: str) -> None:
        """Let Undo lead to `before`, as if an edit had made the present state from it."""
        if before != self._state:
            after, self._state = self._state, before
            self.undo_stack.push(_Edit(self, after, text, None, False))

    def carry(self, change: Callable[[S], S]) -> None:
        """A change from outside also holds in every state to which Undo or Redo can lead."""
        self._carried = [*self._carried, change] if self.undo_stack.count() else []

    def close(self) -> None:
        """An undo stack signals as it is destroyed, when those who follow it may be gone."""
        self.undo_stack.blockSignals(True)

    def show(self, state: S, reframe: bool = False) -> None:
        """Make a change that is no edit, such as a step of playback."""
        self._state = state
        self.changed.emit()
        if reframe:
            self.reframed.emit()


class _Edit(QUndoCommand, Generic[S]):
    def __init__(
        self, document: Document[S], after: S, text: str, gesture: object, reframe: bool
    ) -> None:
        super().__init__(text)
        self._document, self._before, self._after = document, document.state, after
        self._gesture, self._reframe = gesture, reframe
        self._changes_seen = len(document._carried)

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._gesture != self._gesture:
            return False
        self._after = other._after
        vars(other).clear()  # PySide never frees a merged command, so it must hold no states
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._catch_up()
        self._document.show(self._after, self._reframe)

    def undo(self) -> None:
        self._catch_up()
        self._document.show(self._before, self._reframe)

    def _catch_up(self) -> None:
        for change in self._document._carried[self._changes_seen :]:
            self._before, self._after = change(self._before), change(self._after)
        self._changes_seen = len(self._document._carried)
