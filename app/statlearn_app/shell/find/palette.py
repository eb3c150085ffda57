"""Find's window: a field, and under it the map of the pages or whatever matches the words."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QWidget

from statlearn_app.runtime import theme
from statlearn_app.runtime.hand import hand
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.shell.find import catalogue
from statlearn_app.shell.find.ranking import Index, best_word, search
from statlearn_app.shell.find.results import Results
from statlearn_app.shell.find.shade import Shade
from statlearn_app.shell.find.targets import LabPage, Target
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.actions import Action, tool_button
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.screen_reader import announce

_Key = Qt.Key
_MOST_RESULTS = 30
_WIDTH_EMS, _MOST_HEIGHT_EMS, _MARGIN = 82, 64, 22
_BETWEEN = 18  # pixels of gaps and borders, from top to bottom
_LINES_DOWN = {_Key.Key_Down: 1, _Key.Key_Up: -1, _Key.Key_PageDown: 4, _Key.Key_PageUp: -4}
_STEPS = {_Key.Key_Tab: 1, _Key.Key_Backtab: -1}
_STEPS_IN_MAP = {_Key.Key_Right: 1, _Key.Key_Left: -1}
_UNSURE = "Nothing has quite that name. Choose with the arrows or the mouse, or type more."


def _gathered() -> Iterator[str]:
    """The map comes first, since it is what shows first."""
    catalogue.pages()
    yield "pages"
    catalogue.indexes()
    yield "indexes"


class Palette(QFrame):
    """It lies over the window, and Esc or a click beside it closes it.

    The entries are gathered on a worker when it is first opened. What is typed meanwhile is kept,
    and so is an Enter.
    """

    chosen = Signal(object)

    def __init__(self, window: QWidget, jobs: JobRunner) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("find")
        self.setAccessibleName("Find")
        self.setAttribute(Qt.WidgetAttribute.WA_WindowPropagation)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or closing it would add a point
        self._window, self._jobs, self._shade = window, jobs, Shade(window)
        self._ready = ""  # the last that `_gathered` gave
        self._commands = Index[Target]([])
        self._here: tuple[str, object] = "", None
        self._is_entered = False
        self.field = QLineEdit(placeholderText="Find a page, a setting, a term or a command")
        self.field.setAccessibleName("Find")
        self.field.setAccessibleDescription("The arrows go through the results. Enter opens one.")
        self.field.setMaxLength(200)
        self.field.installEventFilter(self)
        self.results, self.message, self.line = Results(), _label(), _label()
        self.message.setWordWrap(True)
        self._keys = _label("↑ ↓ choose · Enter opens · Esc closes")
        close = tool_button(Action(self, "Close", self.hide, icon="close"), 16)
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._top = row((self.field, 1), close, margins=(10, 10, 10, 0))
        self._foot = row((self.line, 1), self._keys, margins=(0, 4, 0, 5))
        self._foot.setObjectName("footer")
        self.line.setMinimumWidth(1)
        self.results.setMinimumHeight(1)
        listing = row(self.results, margins=(10, 0, 4, 0))
        stack(self, self._top, self.message, (listing, 1), self._foot, gap=6)
        self.field.textChanged.connect(self._follow_typing)
        self.results.chosen.connect(self._choose)
        self.results.chosen.connect(self._shade.linger)
        self.results.currentRowChanged.connect(self._follow_current)
        jobs.delivered.connect(self._take_gathered)

    def open(self, commands: Index[Target], lab: str, page: object, text: str = "") -> None:
        """The map marks this page of this lab."""
        self._commands, self._here = commands, (lab, page)
        self.field.setStyleSheet(f"font-size: {theme.em(1.2)}px; padding: 6px")
        self.field.setText(text)
        self._fit()
        hand().let_go()
        self._shade.cover()
        self.show()
        self.field.setFocus()
        self._follow_typing()
        if self._ready != "indexes" and not self._jobs.busy:
            self._jobs.submit(_gathered)

    def hideEvent(self, event: QHideEvent) -> None:
        self._shade.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key = _Key(event.key())
        steps = _STEPS if self.field.text() else _STEPS | _STEPS_IN_MAP
        if key in _LINES_DOWN:
            self.results.step_down(_LINES_DOWN[key])
        elif key in steps:
            self.results.step(steps[key])
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._choose()
        elif event.matches(QKeySequence.StandardKey.Find):
            self.field.selectAll()
        else:
            return False
        return True

    @property
    def _words(self) -> str:
        return self.field.text().strip()

    @property
    def _is_waiting(self) -> bool:
        return self._ready != "indexes" if self._words else not self._ready

    def _take_gathered(self, ready: str) -> None:
        was_waiting, self._ready = self._is_waiting, ready
        if self.isVisible() and was_waiting:
            self._list()
            if self._is_entered:
                self._choose()

    def _follow_typing(self) -> None:
        self._is_entered = False
        if self.isVisible():
            self._list()

    def _list(self) -> None:
        if self._is_waiting:
            self.results.show_hits([])
            self._say("Looking…")
        elif not self._words:
            self._say("")
            self._show_map(marks_here=True)
        elif hits := search(self._words, self._indexes, self._nearness)[:_MOST_RESULTS]:
            self._say("" if hits[0].is_safe else _UNSURE)
            self._fit(len(hits))
            self.results.show_hits(hits)
        else:
            self._say(self._advice())
            self._show_map(marks_here=False)

    @property
    def _indexes(self) -> Sequence[Index[Target]]:
        return *catalogue.indexes(), self._commands

    def _nearness(self, target: Target) -> float:
        return catalogue.nearness(target, *self._here)

    def _advice(self) -> str:
        word = best_word(self._words, self._indexes)
        advice = f"Try “{word}” alone" if word else "Try the words that your textbook uses"
        return f"Nothing matches “{self._words}”. {advice}, or choose one of the pages below."

    def _show_map(self, marks_here: bool) -> None:
        self._fit()
        pages, (lab, page) = catalogue.pages(), self._here
        here = next(one for one in pages[lab] if one.page is page)
        self.results.show_map(pages, here if marks_here else None)

    def _say(self, message: str) -> None:
        self.message.setText(message)
        self.message.setVisible(bool(message))
        announce(self, message)

    def _fit(self, rows: int = 0) -> None:
        """Its top stays where it is, and a list of few `rows` makes it shorter."""
        window = self._window
        width = min(theme.em(_WIDTH_EMS), window.width() - 2 * _MARGIN)
        height = min(theme.em(_MOST_HEIGHT_EMS), window.height() - 2 * _MARGIN)
        if rows:
            around = self._top.sizeHint().height() + self._foot.sizeHint().height() + _BETWEEN
            around += self.message.heightForWidth(width) + 6 if self.message.text() else 0
            height = min(height, self.results.height_of(rows) + around)
        self.move(window.mapToGlobal(QPoint((window.width() - width) // 2, _MARGIN)))
        self.setFixedSize(width, height)
        if layout := self.layout():
            layout.activate()

    def _follow_current(self) -> None:
        """A card has no room for its question, so the foot shows it."""
        target, count = self.results.current, len(self.results.targets)
        is_map = not self._words or self.message.text() not in ("", _UNSURE)
        is_card = isinstance(target, LabPage) and is_map
        self.line.setText(target.line if target and is_card else "")
        self._keys.setVisible(not self.line.text())
        if item := self.results.currentItem():
            said = item.data(Qt.ItemDataRole.AccessibleTextRole)
            is_first = target is self.results.targets[0] and not is_card
            announce(self, f"{said} ({counted(count, 'result')})" if is_first else said)

    def _choose(self) -> None:
        self._is_entered = self._is_waiting
        if target := self.results.current:
            self.hide()
            self.chosen.emit(target)


def _label(text: str = "") -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setContentsMargins(16, 2, 16, 0)
    return label
