"""A quiet offer of the lessons and the exercises, until it is taken or dismissed."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFrame, QHBoxLayout

from statlearn_app.widgets.actions import Action, text_button, tool_button
from statlearn_app.widgets.form import caption


class Welcome(QFrame):
    def __init__(self, lessons: list[Action], settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        self.setObjectName("welcome")
        self.dismiss = Action(
            self, "Dismiss. The Lessons menu has these too", self._dismiss, icon="close"
        )
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 3, 8, 3)
        layout.addWidget(caption("New here? Click in the picture, press F1, or start with:"))
        for lesson in lessons:
            layout.addWidget(text_button(lesson))
            lesson.triggered.connect(self._dismiss)
        layout.addStretch(1)
        layout.addWidget(tool_button(self.dismiss, 16))

    @staticmethod
    def is_due(settings: QSettings) -> bool:
        return not settings.contains("welcomed")

    def _dismiss(self) -> None:
        self._settings.setValue("welcomed", True)
        self.hide()
