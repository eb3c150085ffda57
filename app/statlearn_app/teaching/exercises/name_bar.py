"""Where a student signs a copy."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from statlearn_app.lesson.checks import UNWRITABLE
from statlearn_app.lesson.scene import LONGEST_TITLE, Scene
from statlearn_app.runtime import theme
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.text.markup import Markup, tint
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import row
from statlearn_app.widgets.typeset.labels import Hint

_UNSIGNED = Markup("You can correct it at any time.")
_SIGNED = Markup("When you have finished, save this file and hand it in.")


class NameBar(QFrame):
    """The field for a student's name, with a warning of answers that would not count."""

    signed = Signal()

    def __init__(self, attempts: Attempts) -> None:
        super().__init__()
        self.setObjectName("welcome")
        self._attempts = attempts
        self._task_in_hand = self._name_before = ""
        self.field, self.advice = QLineEdit(maxLength=LONGEST_TITLE), Hint()
        self.field.setAccessibleName("Your name or student number")
        self.field.setFixedWidth(theme.em(15))
        self.signing = Action(self, "Start", self._sign)
        self._button = text_button(self.signing)
        parts = caption(self.field.accessibleName()), self.field, self._button, (self.advice, 1)
        row(*parts, margins=(20, 5, 14, 5), gap=10, within=self)
        self.field.returnPressed.connect(self.signing.trigger)
        self.field.textChanged.connect(self._follow)
        self.field.textEdited.connect(self._correct)
        self.field.editingFinished.connect(self._finish)
        attempts.changed.connect(self._follow)

    @property
    def _typed(self) -> str:
        return " ".join(UNWRITABLE.sub(" ", self.field.text()).split())

    def refresh(self) -> None:
        self.setVisible(self._attempts.is_homework)
        self._name_before = self._attempts.student or ""
        self.field.setText(self._name_before)
        self._follow()

    def turn_to(self, scene: Scene) -> None:
        """Leave this scene out of the warning, since its answer may be half typed."""
        self._task_in_hand = scene.id
        self._follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc takes back a correction of the name."""
        if event.key() == Qt.Key.Key_Escape:
            self.field.setText(self._name_before)
            self._correct()
        else:
            event.ignore()

    def _follow(self) -> None:
        is_signed = bool(self._attempts.student)
        self.signing.setEnabled(not is_signed and bool(self._typed))
        self._button.setVisible(not is_signed)
        if not is_signed:
            self.advice.show_markup(_UNSIGNED)
        elif warning := self._attempts.warning(self._task_in_hand):
            self.advice.show_markup(tint(f"<b>{warning}</b>", "bad"))
        else:
            self.advice.show_markup(_SIGNED)

    def _correct(self) -> None:
        """Keep the name as it is typed, so that saving cannot miss it. An empty one is ignored."""
        if self._attempts.student and self._typed:
            self._attempts.name_student(self._typed)

    def _finish(self) -> None:
        if self._attempts.student:
            if not self._typed:  # it was emptied letter by letter
                self._attempts.name_student(self._name_before)
            self.refresh()

    def _sign(self) -> None:
        self._attempts.name_student(self._typed)
        self.refresh()
        self.signed.emit()
