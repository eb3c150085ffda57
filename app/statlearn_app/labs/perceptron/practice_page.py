"""The widgets of “Be the perceptron”."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from statlearn_app.contract.goal import ANY_NUMBER
from statlearn_app.drawing.points import MOST_LETTERED
from statlearn_app.labkit.margin_table import name_and_label
from statlearn_app.labs.perceptron import practice, working
from statlearn_app.labs.perceptron.model import Result, RunMoment, State, run_inputs
from statlearn_app.text.markup import Cell, Markup, tint
from statlearn_app.text.numbers import counted, vector
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.controls.uncut_table import UncutTable
from statlearn_app.widgets.controls.vector_field import VectorField
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.typeset.labels import FittedLabel

_ACROSS = 9


class PracticePage(QObject):
    advanced = Signal()  # the answer was right
    restarted = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._asked: tuple[State, RunMoment] | None = None
        self._question: object = None
        self._slips = 0
        self.pseudocode, self.weights, self.feedback = FittedLabel(6), FittedLabel(), FittedLabel(2)
        self.table, self._picking = UncutTable("The points"), QWidget()
        grid = QGridLayout(self._picking)
        grid.setContentsMargins(0, 0, 0, 0)
        self.points = [self._button(chr(ord("A") + at), at) for at in range(MOST_LETTERED)]
        for at, button in enumerate(self.points):
            grid.addWidget(button, *divmod(at, _ACROSS))
        self.none = self._button("No mistake is left", None)
        self.w, self.b = VectorField(ANY_NUMBER), NumberField(ANY_NUMBER, 3.5)
        self.w.setAccessibleName("The new w")
        self.b.setAccessibleName("The new b")
        self.check = text_button(Action(parent, "Check", self._check))
        self._typing = Form()
        self._typing.add("w", (self.w, 1), caption(" b"), self.b, self.check)
        for field in (self.w, self.b):
            field.returnPressed.connect(self._check)
        self.again = text_button(Action(parent, "Start again", self._restart))
        last = row(self.none, None, self.again)
        parts = self.pseudocode, self.weights, self._picking, self._typing, last, self.feedback
        self.widget = column(*parts, (self.table, 1), margins=(0, 6, 0, 0), gap=5)

    def show(self, state: State, result: Result | None, step: RunMoment | None) -> None:
        points = state.points
        open_ = step and not (practice.obstacle(state) or practice.is_over(step))
        self._asked = (state, step) if step and open_ else None
        typing = bool(step and open_ and step.beat == "mistake")
        question = run_inputs(state), state.position, state.mended
        if question != self._question:
            self._question = question
            self.w.dimension = points.dimension
            self.w.empty()
            self.b.empty()
            self._slips *= state.position != 0
            self.feedback.show_markup(Markup(""))
        self.pseudocode.show_markup(working.pseudocode(state, None))
        self.weights.show_markup(working.weights(state, step) if step else Markup(""))
        for at, button in enumerate(self.points):
            button.setVisible(at < len(points))
        for widget in (self._picking, self.none):
            widget.setVisible(bool(open_) and not typing)
        self._typing.setVisible(typing)
        self.again.setEnabled(state.position != 0)

        def cells(at: int) -> list[Cell]:
            return [*name_and_label(points, at), Cell(vector(points.xy[at].tolist(), 15))]

        listed = 0 if practice.obstacle(state) else len(points)
        self.table.show_rows(("", "y", "x"), listed, cells)

    def pick(self, point: int | None) -> None:
        if self._asked and self._asked[1].beat != "mistake":
            self._answer(practice.pick_slip(*self._asked, point), last=point is None)

    def _button(self, text: str, point: int | None) -> QPushButton:
        button = QPushButton(text)
        button.clicked.connect(partial(self._on_clicked, point))
        return button

    def _on_clicked(self, point: int | None, _checked: bool = False) -> None:
        self.pick(point)

    def _check(self) -> None:
        if self._asked is None or self._asked[1].beat != "mistake":
            return
        if self.w.value is None or self.b.value is None:
            (self.w if self.w.value is None else self.b).setFocus()
        else:
            self._answer(practice.update_slip(*self._asked, self.w.value, self.b.value))

    def _answer(self, slip: str, last: bool = False) -> None:
        if slip:
            self._slips += 1
            self.feedback.show_markup(Markup(f"{tint('<b>Not yet.</b>', 'warning')} {slip}"))
            return
        self.advanced.emit()
        tally = f" You ran it to the end with {counted(self._slips, 'slip')}." if last else ""
        self.feedback.show_markup(Markup(tint("<b>✓ Right.</b>", "good") + tally))
        if self._typing.isVisible():
            self.w.setFocus()

    def _restart(self) -> None:
        self.restarted.emit()
