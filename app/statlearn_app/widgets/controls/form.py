"""Rows of named controls. A field's problem appears under its row."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from statlearn_app.text.markup import escape
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.layout import Item, row
from statlearn_app.widgets.typeset.labels import RichLabel


def caption(text: str) -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


class FormRow(QObject):
    message_made = Signal()

    def __init__(self, name: str, items: tuple[Item, ...] = ()) -> None:
        super().__init__()
        self.name, self.controls = caption(name), row(*items)
        self.message: RichLabel | None = None  # most rows never have a problem to tell of
        self._shown = True
        self._fields: list[NumberField] = []
        self.watch_fields()

    def watch_fields(self) -> None:
        """Call this when a control has been added to the row."""
        for field in self.controls.findChildren(NumberField):
            if field not in self._fields:
                self._fields.append(field)
                field.problem_changed.connect(self._show_problems)

    def set_shown(self, shown: bool) -> None:
        if shown != self._shown:
            self._shown = shown
            self.name.setVisible(shown)
            self.controls.setVisible(shown)
            self._show_problems()

    def _show_problems(self) -> None:
        problems = " ".join(field.problem for field in self._fields if field.problem)
        if problems and not self.message:
            self.message = RichLabel(colour="bad")
            self.message_made.emit()
        if self.message:
            self.message.show_markup(escape(problems))
            self.message.setVisible(self._shown and bool(problems))


class Form(QWidget):
    def __init__(self, rows: Mapping[str, QWidget] | None = None) -> None:
        super().__init__()
        self._rows: dict[FormRow, int] = {}  # with the numbers of their lines
        self._last_on: dict[int, FormRow] = {}
        self._across: list[FormRow] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(5)
        self._grid.setColumnStretch(1, 1)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.rows = {name: self.add(name, control) for name, control in (rows or {}).items()}

    @property
    def lines(self) -> list[FormRow]:
        return list(self._rows)

    def add(self, name: str, *items: Item) -> FormRow:
        self.insert(len(self._rows), added := FormRow(name, items))
        return added

    def insert(self, line: int, added: FormRow) -> None:
        """Rows may share a line, if only the one that was inserted last is shown.

        The grid leaves a gap above a line only if that row is, so insert a row again to show it.
        """
        if added not in self._rows:
            added.message_made.connect(self._place_messages)
        if self._last_on.get(line) is not added:
            self._rows[added], self._last_on[line] = line, added
            self._place(added, line)

    def put_side_by_side(self, rows: Sequence[FormRow]) -> None:
        """These share the first line, so the others must be hidden. With none, each has a line."""
        if list(rows) == self._across:
            return
        self._across = list(rows)
        for at in range(1, len(self._rows)):
            self._grid.setColumnStretch(2 * at + 1, int(at < len(rows)))
        for one, line in self._rows.items():
            self._place(one, line)

    def _place(self, one: FormRow, number: int) -> None:
        line, at = (0, 2 * self._across.index(one)) if one in self._across else (2 * number, 0)
        self._grid.addWidget(one.name, line, at)
        self._grid.addWidget(one.controls, line, at + 1)
        self._place_message(one, number)

    def _place_messages(self) -> None:
        for one, number in self._rows.items():
            self._place_message(one, number)

    def _place_message(self, one: FormRow, number: int) -> None:
        if one.message:
            self._grid.addWidget(one.message, 2 * number + 1, 0, 1, max(2, 2 * len(self._across)))
