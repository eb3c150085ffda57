"""The diagram of the step, the choice of its point, and the followed unit's weights."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from statlearn_app.drawing.description import picture_words, section
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.lab_view import AnyLabView
from statlearn_app.labs.kernels.backprop import narration
from statlearn_app.labs.kernels.backprop.picture import Diagram
from statlearn_app.labs.kernels.backprop.walk import Beat, Weight, number, weights
from statlearn_app.labs.kernels.model import MOST_POINTS, State
from statlearn_app.runtime import theme
from statlearn_app.text.markup import Cell, label_sign
from statlearn_app.text.numbers import vector
from statlearn_app.widgets.controls.fields import Choice
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import column
from statlearn_app.widgets.plot.painting import ShapePainter
from statlearn_app.widgets.strokes import guarded
from statlearn_app.widgets.typeset.labels import FittedLabel, Hint
from statlearn_core.learners.network import GradientStep

_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class NetworkDiagram(QWidget):
    picked = Signal(int)  # a hidden unit

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[GradientStep, Beat, int] | None = None
        self.setAccessibleName("The network")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def diagram(self) -> Diagram | None:
        return self._shown and Diagram(*self._shown, self.width(), self.height(), theme.em(1))

    def show_step(self, step: GradientStep | None, beat: Beat, unit: int) -> None:
        self._shown = (step, beat, unit) if step else None
        self.update()

    def describe(self) -> list[str]:
        diagram = self.diagram
        return section(self.accessibleName(), picture_words(diagram.picture()) if diagram else [])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.diagram:
            units, up = self.diagram.units, self.height() - event.position().y()
            self.picked.emit(min(units, key=lambda unit: abs(units[unit][1] - up)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.diagram and (move := _MOVES.get(Qt.Key(event.key()))):
            self.picked.emit((self.diagram.unit + move) % len(self.diagram.step.hidden))
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, guarded(painter):
            self.paint_figure(painter)

    def paint_figure(self, painter: QPainter) -> None:
        if self.diagram:
            frame = Frame((0, self.width(), 0, self.height()), self.width(), self.height())
            ShapePainter(painter, frame).paint(self.diagram.picture())


class StepPage:
    def __init__(self, view: AnyLabView) -> None:
        captions = view.lab.model.CONTROLS
        self.point = view.bind(Choice(captions["point"], {}), "point", shows="stepped_point")
        self.unit = view.bind(Choice(captions["unit"], {}, 2), "unit", shows="followed_unit")
        form, note = view.form(), FittedLabel(2, 0.93, colour="muted")
        form.add(captions["point"], (self.point, 1), caption(f" {captions['unit']}"), self.unit)
        note.show_markup(narration.NOTE)
        self.weights, self.picture = Table("The unit’s weights", scale=0.93), NetworkDiagram()
        self.widget = column(form, (self.weights, 1), note, margins=(0, 4, 0, 0), gap=4)
        self.hint = Hint()
        self.hint.show_markup(
            "← and → walk the step · click a hidden unit, or press ↑ or ↓, to follow it"
        )
        self.picture.picked.connect(lambda unit: view.browse(unit=unit))
        self._listed: tuple[PointSet, float] | None = None

    def show(self, state: State, step: GradientStep | None) -> None:
        self._offer(state)
        beat, unit = Beat(state.shown_beat), state.followed_unit
        self.picture.show_step(step, beat, unit)
        rows = [_cells(weight, beat) for weight in (weights(step, unit) if step else ())]
        self.weights.show_rows(
            ["weight", "before", "gradient", "after"], len(rows), rows.__getitem__
        )

    def _offer(self, state: State) -> None:
        points = state.points
        if self._listed != (points, state.held_out):
            self._listed = points, state.held_out
            self.point.offer(
                {
                    at: f"{points.name(at)} {vector(points.xy[at].tolist())} "
                    f"{label_sign(points.labels[at])}"
                    for at in state.training[:MOST_POINTS].tolist()
                }
            )
        self.unit.offer({unit: str(unit + 1) for unit in range(state.units)})
        self.point.show_value(state.stepped_point)
        self.unit.show_value(state.followed_unit)


def _cells(weight: Weight, beat: Beat) -> list[Cell]:
    return [
        Cell(weight.name),
        Cell(number(weight.before), "weight"),
        Cell(number(weight.slope) * (beat >= Beat.GRADIENT), "bad"),
        Cell(number(weight.after) * (beat >= Beat.UPDATE), "weight"),
    ]
