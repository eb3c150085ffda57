"""Controls that show one value, by `show_value`, and report the user's changes to it.

`chosen` gives the new value, and a token that joins one burst of changes into one undo step.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QTabWidget,
    QWidget,
)

from statlearn_app.runtime import theme
from statlearn_app.text.answers import only_reading
from statlearn_app.text.numbers import Range, typed
from statlearn_core import InputError


class NumberField(QLineEdit):
    """Applies every valid keystroke. Invalid text stays, with its problem named.

    Esc takes back what was typed since the field got the focus, or since Return.
    """

    chosen = Signal(object, object)
    problem_changed = Signal()
    stage_keys: tuple[Qt.Key, ...] = Qt.Key.Key_B, Qt.Key.Key_R

    def __init__(self, allowed: Range, width: float = 5) -> None:
        super().__init__()
        self.allowed, self._problem = allowed, ""
        self._width = width
        self._value: Any = None
        self._typing = object()
        self._before_typing: Any = None
        self._text_before_typing = ""
        self._objection = ""
        self._reporting = False
        self.setAccessibleName(allowed.name)
        self.textChanged.connect(self._fit_text)
        self.textEdited.connect(self._read)
        self.editingFinished.connect(self._finish)

    @property
    def problem(self) -> str:
        return self._problem or self._objection

    @property
    def value(self) -> Any:
        """None while it is empty or has a problem."""
        return None if self._problem else self._value

    def show_value(self, value: Any) -> None:
        if value != self._value or self.isReadOnly():
            self._value = value
            self.setReadOnly(False)
            self._reset()
            self._accept()

    def show_answer(self, text: str) -> None:
        """Show a result where there was an input."""
        self.setReadOnly(True)
        self.setText(text)
        self.setCursorPosition(0)
        self._set_problem("")

    def empty(self) -> None:
        self._value = None
        self._reset()
        self._accept()

    def show_typing(self, text: str) -> None:
        """Text that was typed earlier, valid or not."""
        self.empty()
        if text:
            self.setText(text)
            self._read(text)
            self._accept()

    def keep_typing(self) -> None:
        """Once it has been saved, Esc no longer takes it back."""
        self._accept()

    def forget_typing(self) -> None:
        """But not because of that very typing, or the next keys would spell another number."""
        if self._problem and not self._reporting:
            self._reset()

    def object_to(self, objection: str) -> None:
        """Name a problem that the value has only together with another, or none."""
        if objection != self._objection:
            self._objection = objection
            self._show_problem()

    def describe(self) -> list[str]:
        return [f"{self.allowed.name}: {self.text()}"] if self.isReadOnly() else []

    def sizeHint(self) -> QSize:
        """Wide enough for its text, since a hidden last digit would show another number."""
        text = min(self.fontMetrics().horizontalAdvance(self.text()) + 22, theme.em(9))
        return QSize(max(theme.em(self._width), text), super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        # Undo belongs to the lab, which knows what the field's text has changed.
        keys = QKeySequence.StandardKey
        undoing = isinstance(event, QKeyEvent) and (
            event.matches(keys.Undo) or event.matches(keys.Redo)
        )
        # So do the keys that blank the screen and restore a scene, which no number holds.
        stage_key = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() in self.stage_keys
            and not self._is_in_a_word
        )
        if stage_key or (undoing and not self._problem):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not self.isReadOnly():
            was_applied = self._value != self._before_typing
            self._take_back()
            if was_applied:  # or the lab would take this Esc, and stop computing the old value
                return
        super().keyPressEvent(event)
        if self._problem and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self._reporting:
            self._typing = object()
            self._accept()
        super().focusInEvent(event)

    @property
    def _is_in_a_word(self) -> bool:
        """As while an answer such as "margin = 2" or 2*round(π) is typed."""
        before = self.text()[: self.cursorPosition()].rstrip(" ")
        return not self.hasSelectedText() and bool(re.search(r"(?:[^\W\d]|[-+*/^(=])$", before))

    def _parsed(self, text: str) -> Any:
        return self.allowed.read_typed(text)

    def _written(self, value: Any) -> str:
        return typed(value)

    def _fit_text(self) -> None:
        self.updateGeometry()

    def _read(self, text: str) -> None:
        try:
            value, problem = self._parsed(text), ""
        except InputError as error:  # a refused "60" must not leave its "6" in force
            value, problem = self._before_typing, str(error)
        self._report(value, problem)

    def _take_back(self) -> None:
        if self._problem or self.text() != self._text_before_typing:
            self.setText(self._text_before_typing)
            self._report(self._before_typing, "")  # even if equal: an answer is saved as its text

    def _report(self, value: Any, problem: str) -> None:
        is_news = problem != self._problem
        self._value, self._problem, self._reporting = value, problem, True
        try:
            self.chosen.emit(value, self._typing)
        finally:
            self._reporting = False
        if is_news:  # last, since the message can resize the lab, which then shows its own value
            self._show_problem()

    def _finish(self) -> None:
        if self._reporting:  # the page is rearranged for its value, and gives the focus back
            return
        self._typing = object()
        if self._problem or self.isReadOnly():
            return
        if self._value is None or not self._keeps_text():
            self._reset()
        self._accept()

    def _keeps_text(self) -> bool:
        """The user sees how the text was understood, unless 1/3 or 2^128 says that better."""
        return bool(re.search("[0-9]{14}", self._written(self._value)))

    def _accept(self) -> None:
        """Makes the present text the one that Esc goes back to, unless it is refused."""
        if not (self._problem or self.isReadOnly()):
            self._before_typing, self._text_before_typing = self._value, self.text()

    def _reset(self) -> None:
        self.setText("" if self._value is None else self._written(self._value))
        if not self.hasFocus():
            self.setCursorPosition(0)
        self._set_problem("")

    def _set_problem(self, problem: str) -> None:
        if problem != self._problem:
            self._problem = problem
            self._show_problem()

    def _show_problem(self) -> None:
        self.setProperty("problem", bool(self.problem))
        self.style().polish(self)
        self.problem_changed.emit()


class AnswerField(NumberField):
    """An answer is recorded as it is typed, and has no Undo, so Esc never erases a readable one.

    Esc takes back only the keys that made it unreadable, or refills a field that was emptied.
    """

    _readable = ""  # the latest such text

    def _parsed(self, text: str) -> Any:
        return only_reading(self.allowed, text)

    def _keeps_text(self) -> bool:
        return True

    def _report(self, value: Any, problem: str) -> None:
        if not problem:
            self._readable = self.text()
        super()._report(value, problem)

    def _accept(self) -> None:
        super()._accept()
        if not self._problem:
            self._readable = self.text()

    def _take_back(self) -> None:
        if not (self.text() and self._readable):
            super()._take_back()
        elif self._problem:
            self.setText(self._readable)
            self._read(self._readable)
        self._accept()


class Choice(QComboBox):
    chosen = Signal(object, object)

    def __init__(self, name: str, options: Mapping[Any, str], letters: int = 6) -> None:
        super().__init__()
        self.options: Mapping[Any, str] = {}
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # the arrow keys stay with the picture
        self.setItemDelegate(QStyledItemDelegate(self))
        self.view().setProperty("uniformItemSizes", True)  # or a new font measures every entry
        self.setMaxVisibleItems(24)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.offer(options)
        self.activated.connect(self._on_activated)

    @property
    def value(self) -> Any:
        return list(self.options)[self.currentIndex()]

    def offer(self, options: Mapping[Any, str]) -> None:
        if options != self.options:
            self.options = options
            self.clear()
            self.addItems(list(options.values()))

    def show_value(self, value: object) -> None:
        self.setCurrentIndex(list(self.options).index(value) if value in self.options else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 12)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _on_activated(self) -> None:
        self.chosen.emit(self.value, None)


class Switch(QCheckBox):
    chosen = Signal(object, object)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._on_clicked)

    @property
    def value(self) -> bool:
        return self.isChecked()

    def show_value(self, value: bool) -> None:
        self.setChecked(value)

    def _on_clicked(self) -> None:
        self.chosen.emit(self.isChecked(), None)


class Pages(QTabWidget):
    chosen = Signal(object, object)

    def __init__(self, titles: Mapping[str, str], pages: Sequence[QWidget]) -> None:
        super().__init__(elideMode=Qt.TextElideMode.ElideRight, usesScrollButtons=False)
        self.names = list(titles)
        self.tabBar().setAccessibleName("Pages")
        for title, page in zip(titles.values(), pages, strict=True):
            self.addTab(page, title)
        self.currentChanged.connect(lambda index: self.chosen.emit(self.names[index], None))

    def show_value(self, name: str) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self.names.index(name))


def number_field_of(control: object) -> NumberField | None:
    """The control itself, or the field in one that is made of several widgets."""
    field = getattr(control, "field", control)
    return field if isinstance(field, NumberField) else None
