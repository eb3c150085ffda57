"""Where a student signs a copy."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from statlearn_app.lesson.checks import UNWRITABLE
from statlearn_app.lesson.scene import LONGEST_TITLE
from statlearn_app.runtime import theme
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.text.markup import tint
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import row
from statlearn_app.widgets.typeset.labels import Hint

_UNSIGNED = "You can correct it at any time."
_SIGNED = "When you have finished, save this file and hand it in."
_CHANGING = "Your tasks and your answers stay as they are."


class NameBar(QFrame):
    """It also warns of answers that would not count, wherever in the homework they are."""

    signed = Signal()

    def __init__(self, attempts: Attempts) -> None:
        super().__init__()
        self.setObjectName("welcome")
        self._attempts = attempts
        self.field, self.advice = QLineEdit(maxLength=LONGEST_TITLE), Hint()
        self.field.setAccessibleName("Your name or student number")
        self.field.setFixedWidth(theme.em(15))
        self.signing = Action(self, "Start", self._sign)
        self._button = text_button(self.signing)
        parts = caption(self.field.accessibleName()), self.field, self._button, (self.advice, 1)
        row(*parts, margins=(20, 5, 14, 5), gap=10, within=self)
        self.field.returnPressed.connect(self.signing.trigger)
        self.field.textChanged.connect(self._follow_typing)
        attempts.changed.connect(self._follow_typing)

    @property
    def _typed(self) -> str:
        return " ".join(UNWRITABLE.sub(" ", self.field.text()).split())

    def refresh(self) -> None:
        self.setVisible(self._attempts.is_homework)
        self.field.setText(self._attempts.student or "")
        self._follow_typing()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc goes back to the name that is in force."""
        self.refresh() if event.key() == Qt.Key.Key_Escape else event.ignore()

    def _follow_typing(self) -> None:
        name = self._attempts.student
        differs = self._typed != name
        self.signing.setText("Change" if name else "Start")
        self.signing.setEnabled(differs and bool(self._typed))
        self._button.setVisible(differs or not name)
        if not name:
            advice = _UNSIGNED
        elif differs:
            advice = _CHANGING
        elif warning := self._attempts.warning():
            advice = tint(f"<b>{warning}</b>", "bad")
        else:
            advice = _SIGNED
        self.advice.show_markup(advice)

    def _sign(self) -> None:
        self._attempts.name_student(self._typed)
        self.refresh()
        self.signed.emit()
