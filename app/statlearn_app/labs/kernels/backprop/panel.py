"""The diagram of the step, in which a hidden unit can be picked."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.drawing.description import picture_words, section
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import Picture
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.kernels.backprop.picture import Diagram
from statlearn_app.labs.kernels.backprop.walk import Beat, beat_of
from statlearn_app.labs.kernels.state import State
from statlearn_app.runtime import theme
from statlearn_app.text import digits
from statlearn_app.widgets.plot.painting import ShapePainter
from statlearn_app.widgets.strokes import guarded
from statlearn_core.learners.network import GradientStep

_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_MOST_DECIMALS = 5  # for which a node has room


class NetworkDiagram(QWidget):
    takes_keys = True

    def __init__(self, view: LabView[State]) -> None:
        super().__init__()
        self._view = view
        self._shown: tuple[GradientStep, Beat, int] | None = None
        self._precision = digits.Precision()
        self.setAccessibleName("The network")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def diagram(self) -> Diagram | None:
        return self._shown and Diagram(*self._shown, self.width(), self.height(), theme.em(1))

    def present(self, now: AnyShowing, step: GradientStep | None) -> None:
        self._shown = (step, beat_of(now.state), now.state.followed_unit) if step else None
        self._precision = digits.Precision(min(digits.present().decimals, _MOST_DECIMALS))
        self.update()

    def _picture(self) -> Picture:
        with digits.following(self._precision):
            return self.diagram.picture() if self.diagram else []

    def describe(self) -> list[str]:
        return section(self.accessibleName(), picture_words(self._picture()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.diagram:
            units, up = self.diagram.units, self.height() - event.position().y()
            self._view.browse(unit=min(units, key=lambda unit: abs(units[unit][1] - up)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.diagram and (move := _MOVES.get(Qt.Key(event.key()))):
            self._view.browse(unit=(self.diagram.unit + move) % len(self.diagram.step.hidden))
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, guarded(painter):
            self.paint_figure(painter)

    @property
    def least_width(self) -> int:
        """That below which its words get too small for paper."""
        return theme.em(40)

    def paint_figure(self, painter: QPainter) -> None:
        if self.diagram:
            frame = Frame((0, self.width(), 0, self.height()), self.width(), self.height())
            ShapePainter(painter, frame).paint(self._picture())
