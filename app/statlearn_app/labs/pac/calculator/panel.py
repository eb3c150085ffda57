"""The fields of the quantities. That of the unknown shows the answer instead."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.labs.pac import entries
from statlearn_app.labs.pac.entries import Entry
from statlearn_app.labs.pac.state import READERS, range_of
from statlearn_app.text.numbers import typed
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import row


class CountField(NumberField):
    """A field for a whole number."""

    def __init__(self, _view: object, name: str) -> None:
        super().__init__(range_of(name))

    def present(self, _now: AnyShowing, answer: str = "") -> None:
        if answer:
            self.show_answer(answer)


class _ExpressionField(NumberField):
    def __init__(self, name: str) -> None:
        super().__init__(range_of(name))
        self._reader = READERS[name]

    def _parsed(self, text: str) -> Any:
        return self._reader(self.allowed, text)

    def _written(self, value: Any) -> str:
        return value if isinstance(value, str) else typed(value)


class EntryField(QWidget):
    """A field that keeps an expression as it was typed, with its meaning beside it."""

    chosen = Signal(object, object)

    def __init__(self, _view: object, name: str) -> None:
        super().__init__()
        self._name = name
        self.field, self.note = _ExpressionField(name), caption("")
        row((self.field, 1), self.note, within=self)
        self.field.chosen.connect(self.chosen)
        self.field.problem_changed.connect(lambda: self._show_note(self.note.text()))

    def show_value(self, value: Entry) -> None:
        self.field.show_value(value)

    def present(self, now: AnyShowing, answer: str = "", note: str | None = None) -> None:
        """Without a `note`, an expression has its value beside it."""
        if answer:
            self.field.show_answer(answer)
        if note is None:
            note = "" if answer else entries.meaning(getattr(now.state, self._name))
        self._show_note(note)

    def _show_note(self, text: str) -> None:
        self.note.setText(text)
        needed = self.field.sizeHint().width() + self.note.sizeHint().width()
        has_room = needed < self.width()  # a number that lost its last digit would be another
        self.note.setVisible(bool(text) and has_room and not self.field.problem)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_note(self.note.text())
