"""The neuron's diagram, through which the signals travel at each new beat."""

from PySide6.QtWidgets import QWidget

from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.perceptron.algorithm.neuron import BOX, Firing, diagram
from statlearn_app.labs.perceptron.common.analysis import Now
from statlearn_app.runtime.motion import Move
from statlearn_app.widgets.plot.sketch import Sketch


class Neuron(Sketch):
    def __init__(self, _view: QWidget) -> None:
        super().__init__("The neuron", bare=True)
        self._fired: Firing | None = None
        self._place: object = None  # in the run
        self._flow = Move(self, 600)
        for signal in (self._flow.valueChanged, self._flow.finished):
            signal.connect(self._draw_flow)

    @property
    def is_waiting(self) -> bool:
        return self._flow.running

    def present(self, now: Now, fired: Firing | None) -> None:
        self._fired = fired
        if self._place != (place := (now.state.position, now.state.mended)):
            self._place = place
            self._flow.stop()
            self._flow.begin()
        self._draw_flow()

    def _draw_flow(self) -> None:
        picture = diagram(self._fired, self._flow.done) if self._fired else []
        self.draw(PointSet.of([]), picture, BOX)
