"""Where a student writes an answer in words, with formulas."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from statlearn_app.lesson.checks import UNWRITABLE
from statlearn_app.lesson.scene import LONGEST_NOTE
from statlearn_app.runtime import theme
from statlearn_app.text import notes
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.layout import stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_app.widgets.typeset.note import Note

_LARGE_CUT = 10  # characters
_ADVICE = "Write your answer. A formula goes between dollar signs, as in $w \\cdot x + b$."


class WritingBox(QWidget):
    """A text with formulas is also shown as the teacher will see it."""

    changed = Signal()
    wiped = Signal(str)  # the text, from which much was then cut at once

    def __init__(self) -> None:
        super().__init__()
        self.field = QPlainTextEdit(placeholderText=_ADVICE, tabChangesFocus=True)
        self.field.setAccessibleName("Your answer")
        self.field.setMinimumHeight(theme.em(5))
        self.field.setMaximumHeight(theme.em(10))
        self.preview = Note()
        self.problem = RichLabel(
            Markup(f"Only the first {LONGEST_NOTE:,} characters are marked."), "bad"
        )
        stack(self, self.field, self.problem, self.preview, gap=6)
        self._before = ""
        self.field.document().contentsChange.connect(self._note_cut)
        self.field.textChanged.connect(self._show_preview)
        self.field.textChanged.connect(self.changed)
        self._show_preview()

    @property
    def text(self) -> str:
        return UNWRITABLE.sub(" ", self.field.toPlainText())

    def show_text(self, text: str, wiped: str = "") -> None:
        """Undo then leads back to the `wiped` text, as it did before the scene was left."""
        with QSignalBlocker(self):
            self.field.setPlainText(wiped or text)
            if wiped and wiped != text:
                self.field.selectAll()
                self.field.textCursor().insertText(text)
            self.field.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An arrow key at either end of the text must not turn to another scene."""
        event.setAccepted(event.key() != Qt.Key.Key_Escape)

    def _note_cut(self, _at: int, removed: int, _added: int) -> None:
        if removed >= _LARGE_CUT:
            self.wiped.emit(self._before)
        self._before = self.text

    def _show_preview(self) -> None:
        note = notes.literal(self.text[:LONGEST_NOTE])
        has_formulas = "$" in note and bool(notes.parse(note).formulas)
        self.preview.show_note(note if has_formulas else Markdown(""))
        self.preview.setVisible(has_formulas)
        self.problem.setVisible(len(self.text) > LONGEST_NOTE)
