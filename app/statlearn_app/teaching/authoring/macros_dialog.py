"""Where a LaTeX preamble is pasted, so that a lesson's formulas can use its macros."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from statlearn_app.lesson.checks import check_macros
from statlearn_app.lesson.macros import shared_macros, with_shared_macros
from statlearn_app.lesson.scene import Scenes
from statlearn_app.runtime.document import Document
from statlearn_app.text import macros
from statlearn_app.text.markup import Markup, as_sentence, escape
from statlearn_app.widgets.controls.asking import ask
from statlearn_app.widgets.layout import row, size_dialog, stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_core import InputError

_EXAMPLE = "Paste your preamble as it is, such as\n\\newcommand{\\norm}[1]{\\left\\|#1\\right\\|}"


class MacrosDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document[Scenes]) -> None:
        super().__init__(parent)
        self.setWindowTitle("The lesson's macros")
        size_dialog(self, 56, 34)
        self._document, self._given = document, "\n".join(shared_macros(document.state))
        self.text, self.problem = QPlainTextEdit(self._given), RichLabel(colour="bad")
        self.text.setAccessibleName("Macros")
        self.text.setPlaceholderText(_EXAMPLE)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, self)
        self.confirm = buttons.button(kinds.Ok)
        stack(self, (self.text, 1), row((self.problem, 1), buttons), margins=11, gap=6)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.text.textChanged.connect(self._follow)
        self.finished.connect(self.deleteLater)
        self._follow()

    def accept(self) -> None:
        if (text := self.text.toPlainText()) != self._given:
            self._document.edit(with_shared_macros(self._document.state, text), "Edit macros")
        super().accept()

    def reject(self) -> None:
        answer = "Discard"
        if self.text.toPlainText() != self._given:
            answer = ask(self, "Keep your changes to the macros?", "Keep", "Discard")
        if answer == "Discard":
            super().reject()
        elif answer:
            self.confirm.click()

    def _follow(self) -> None:
        text = self.text.toPlainText()
        try:
            check_macros((text,))
            problems = [f"Line {at + 1}: {cause}" for at, cause in macros.faults(text)]
            self.confirm.setEnabled(True)
        except InputError as error:
            problems = [str(error)]
            self.confirm.setEnabled(False)
        self.problem.show_markup(escape(as_sentence(problems[0])) if problems else Markup(""))
