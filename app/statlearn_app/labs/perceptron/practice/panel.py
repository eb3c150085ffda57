"""The widgets with which the student answers."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from statlearn_app.contract.goal import ANY_NUMBER
from statlearn_app.drawing.points import MOST_LETTERED
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.perceptron.common.analysis import Now
from statlearn_app.labs.perceptron.practice import answering
from statlearn_app.labs.perceptron.state import State
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.controls.vector_field import VectorField

_ACROSS = 9


class PointButtons(QWidget):
    """A button for each point, to name it as the next mistake."""

    def __init__(self, view: LabView[State]) -> None:
        super().__init__()
        self._view = view
        self._buttons = [QPushButton(chr(ord("A") + at)) for at in range(MOST_LETTERED)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for at, button in enumerate(self._buttons):
            button.clicked.connect(partial(self._pick, at))
            grid.addWidget(button, *divmod(at, _ACROSS))

    def present(self, now: Now) -> None:
        for at, button in enumerate(self._buttons):
            button.setVisible(at < len(now.state.points))

    def _pick(self, point: int, _checked: bool = False) -> None:
        self._view.perform(answering.pick(self._view.now, point))


class NewWeights(Form):
    """Fields for w and b after the update. They are emptied for each new question."""

    def __init__(self, view: LabView[State]) -> None:
        super().__init__()
        self._view = view
        self._question: object = None
        self._praise: answering.Feedback | None = None  # for the pick that led to this question
        self._w, self._b = VectorField(ANY_NUMBER), NumberField(ANY_NUMBER, 3.5)
        self._w.setAccessibleName("The new w")
        self._b.setAccessibleName("The new b")
        check = text_button(Action(self, "Check", self._check))
        self.add("w", (self._w, 1), caption(" b"), self._b, check)
        for field in (self._w, self._b):
            field.returnPressed.connect(self._check)
            field.textEdited.connect(self._withdraw_praise)

    def present(self, now: Now) -> None:
        question, said = answering.question_of(now.state), answering.feedback(now)
        is_just_picked = said is not None and said.is_right and said is not self._praise
        if is_just_picked or question != self._question:
            self._question = question
            self._w.dimension = now.state.points.dimension
            self._w.empty()
            self._b.empty()
        if is_just_picked:
            self._praise = said
            self._w.setFocus()

    def _withdraw_praise(self) -> None:
        self._view.perform(answering.withdraw_praise(self._view.now))

    def _check(self) -> None:
        w, b = self._w.value, self._b.value
        if w is None or b is None:
            self._withdraw_praise()
            (self._w if w is None else self._b).setFocus()
        else:
            self._view.perform(answering.give_weights(self._view.now, w, b))
