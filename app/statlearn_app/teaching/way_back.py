"""The lines that lead back to a lesson that waits, or to a student's homework."""

from PySide6.QtWidgets import QFrame

from statlearn_app.teaching.situation import Mode, Situation
from statlearn_app.text.markup import Markup
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.typeset.labels import RichLabel

TO_HOMEWORK, TO_LESSON = "Back to your homework", "Back to the lesson"
_LESSON_WAITS = "The lesson waits where you left it. F5 presents it from there."
_HOMEWORK_WAITS = "Your homework waits where you left it. Only answers there count."
_IN_LABS = Markup("The labs are for trying things out. Only answers in your homework count.")
_IN_BUILT_IN = Markup(
    "<b>This is not your homework.</b> Answers here do not count, and are not handed in."
)


class BackToLesson(QFrame):
    """The line above the labs while a lesson waits behind them."""

    def __init__(self, resuming: Action, dismissing: Action) -> None:
        super().__init__()
        self.setObjectName("welcome")
        self._resuming, self.advice = resuming, caption(_LESSON_WAITS)
        buttons = map(text_button, (resuming, dismissing))
        row(self.advice, None, *buttons, margins=(14, 3, 8, 3), within=self)

    def show_for(self, situation: Situation, has_homework: bool) -> None:
        is_homework = has_homework and not situation.built_in
        self._resuming.setText(TO_HOMEWORK if is_homework else TO_LESSON)
        self.advice.setText(_HOMEWORK_WAITS if is_homework else _LESSON_WAITS)
        self.setVisible(situation.mode is Mode.LESSON_WAITS)


class BackToHomework(QFrame):
    """The line that shows while the homework is neither on the stage nor waiting."""

    def __init__(self, returning: Action) -> None:
        super().__init__()
        self.setObjectName("welcome")
        self.button, self.advice = text_button(returning), RichLabel()
        self.button.setObjectName("onward")
        centred = column(None, self.advice, None, gap=0)
        row(self.button, (centred, 1), margins=(14, 4, 8, 4), gap=8, within=self)

    def show_for(self, situation: Situation, has_homework: bool) -> None:
        is_away = bool(situation.built_in) or situation.mode is Mode.LABS
        self.advice.show_markup(_IN_BUILT_IN if situation.front_built_in else _IN_LABS)
        self.setVisible(has_homework and is_away and not situation.is_presenting)
