"""The calculator's own small widgets."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from statlearn_app.labs.pac.entries import Entry
from statlearn_app.runtime import theme
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import Range, typed
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import row
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel

Reader = Callable[[Range, str], Entry]


class _KeepingField(NumberField):
    def __init__(self, allowed: Range, reader: Reader) -> None:
        super().__init__(allowed)
        self._reader = reader

    def _parsed(self, text: str) -> Any:
        return self._reader(self.allowed, text)

    def _written(self, value: Any) -> str:
        return value if isinstance(value, str) else typed(value)


class EntryField(QWidget):
    """A field that keeps an expression as it was typed, with its meaning beside it."""

    chosen = Signal(object, object)

    def __init__(self, allowed: Range, reader: Reader) -> None:
        super().__init__()
        self.field, self.note = _KeepingField(allowed, reader), caption("")
        row((self.field, 1), self.note, within=self)
        self.field.chosen.connect(self.chosen)
        self.field.problem_changed.connect(lambda: self.show_note(self.note.text()))

    def show_value(self, value: Entry) -> None:
        self.field.show_value(value)

    def show_note(self, text: str) -> None:
        self.note.setText(text)
        needed = self.field.sizeHint().width() + self.note.sizeHint().width()
        has_room = needed < self.width()  # a number that lost its last digit would be another
        self.note.setVisible(bool(text) and has_room and not self.field.problem)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_note(self.note.text())


class Query(QWidget):
    """Asks whether another value was meant. The one that was typed stays in force meanwhile."""

    accepted = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self._meant = 0.0
        self.words, self.button = RichLabel(colour="warning"), QPushButton("Yes")
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.clicked.connect(lambda: self.accepted.emit(self._meant))
        row((self.words, 1), self.button, within=self)

    def ask(self, slip: tuple[float, Markup] | None) -> None:
        self._meant, words = slip or (0.0, Markup(""))
        self.words.show_markup(words)
        self.setVisible(bool(slip))


class QuestionLabel(FittedLabel):
    """Takes a third line in a narrow window, rather than shrink."""

    def __init__(self) -> None:
        super().__init__(2, 1.1)
        self._wide = self._narrow = Markup("")

    def ask(self, wide: Markup, narrow: Markup) -> None:
        """Show whichever form of the question suits the label's width."""
        self._wide, self._narrow = wide, narrow
        is_wide = self.width() > theme.em(48)
        self.set_lines(2 if is_wide else 3)
        self.show_markup(wide if is_wide else narrow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.ask(self._wide, self._narrow)
        super().resizeEvent(event)
