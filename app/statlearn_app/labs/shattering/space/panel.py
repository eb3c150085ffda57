"""The chart in which one of the points in R^N is chosen, and perhaps dragged."""

import numpy as np

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.shattering.space.common import Handling
from statlearn_app.labs.shattering.state import State
from statlearn_app.widgets.plot.chart import Chart


class PointChart(Chart):
    _handling: Handling

    def __init__(self, view: LabView[State]) -> None:
        super().__init__("Points in N dimensions", pickable=True)
        self._lab_view = view
        self._gesture: object = None
        self._holds_a_point = False
        self.picked.connect(self._follow_mouse)

    def present(self, _now: AnyShowing, spec: ChartSpec, handling: Handling) -> None:
        self._handling = handling
        self.show_chart(spec)

    def _follow_mouse(self, x: float, y: float, gesture: object) -> None:
        place, handling = np.array([x, y]), self._handling
        if gesture is not self._gesture:
            at = handling.point_at(place, self.frame)
            self._gesture, self._holds_a_point = gesture, at is not None
            if at is not None:
                self._lab_view.setFocus()
                self._lab_view.perform(handling.choose(at))
        elif self._holds_a_point and handling.drag_to:
            self._lab_view.perform(handling.drag_to(place), gesture)
