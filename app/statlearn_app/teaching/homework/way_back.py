"""The line that leads a student back to the homework from anywhere else."""

from PySide6.QtWidgets import QFrame

from statlearn_app.text.markup import Markup
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.typeset.labels import RichLabel

_IN_LABS = Markup("The labs are for trying things out. Only answers in your homework count.")
_IN_BUILT_IN = Markup(
    "<b>This is not your homework.</b> Answers here do not count, and are not handed in."
)


class WayBack(QFrame):
    def __init__(self, returning: Action) -> None:
        super().__init__()
        self.setObjectName("welcome")
        self.button, self.advice = text_button(returning), RichLabel()
        self.button.setObjectName("onward")
        centred = column(None, self.advice, None, gap=0)
        row(self.button, (centred, 1), margins=(14, 4, 8, 4), gap=8, within=self)

    def show_for(self, is_away: bool, in_built_in: bool) -> None:
        self.advice.show_markup(_IN_BUILT_IN if in_built_in else _IN_LABS)
        self.setVisible(is_away)
