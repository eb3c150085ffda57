"""A quiet offer of the lessons and the exercises, until it is taken or dismissed."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFrame

from statlearn_app.widgets.controls.actions import Action, text_button, tool_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import row


class Welcome(QFrame):
    def __init__(self, lessons: list[Action], settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        self.setObjectName("welcome")
        self.dismiss = Action(
            self, "Dismiss. The Lessons menu has these too", self._dismiss, icon="close"
        )
        advice = caption("New here? Click in the picture, press F1, or start with:")
        buttons = *map(text_button, lessons), None, tool_button(self.dismiss, 16)
        row(advice, *buttons, margins=(14, 3, 8, 3), within=self)
        for lesson in lessons:
            lesson.triggered.connect(self._dismiss)

    @staticmethod
    def is_due(settings: QSettings) -> bool:
        return not settings.contains("welcomed")

    def _dismiss(self) -> None:
        self._settings.setValue("welcomed", True)
        self.hide()
