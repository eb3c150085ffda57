"""Shows a ChartSpec, and reports where the user points along it."""

from decimal import Decimal

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.description import chart_lines, section
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.ticks import Ticks, linear_ticks, power_ticks, round_step
from statlearn_app.runtime import theme
from statlearn_app.widgets.plot.plot import Plot


class Chart(Plot):
    picked = Signal(float, float, object)  # x, y, and a token that is the same for a whole drag

    def __init__(self, name: str, pickable: bool = False) -> None:
        self.spec = ChartSpec()
        self._wanted: ChartSpec | None = None
        self._drag: object = None
        super().__init__()
        self.setAccessibleName(name)
        if pickable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_chart(self, spec: ChartSpec | None) -> None:
        """None keeps the axes and clears the picture. So does a drag: they must not slip away."""
        self._wanted = spec
        if spec is None or self._drag:
            spec = ChartSpec(
                self.spec.across,
                self.spec.up,
                spec.picture if spec else [],
                self.spec.legend_corner,
            )
        moved = (spec.across, spec.up) != (self.spec.across, self.spec.up)
        self.spec = spec
        self.draw(spec.picture, spec.legend_corner)
        if moved:
            self.refresh()

    def describe(self) -> list[str]:
        return section(self.accessibleName(), chart_lines(self.spec))

    def refresh(self) -> None:
        across, up = self.spec.across, self.spec.up
        width, height = self.box_size
        self.set_titles(across.title, up.title)
        ticks = _ticks(across, width / theme.em(4))
        ticks = _ticks(across, width / max(theme.em(4), 1.5 * self.label_width(ticks)))
        frame = Frame((across.low, across.high, up.low, up.high), width, height)
        self.set_frame(frame, ticks, _ticks(up, height / theme.em(2.2)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag = object()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            pixel = self.box_position(event.position()).clip(0, self.box_size)
            self.picked.emit(*self.frame.to_data(pixel), self._drag)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None
        self.show_chart(self._wanted)


def _ticks(axis: Axis, most: float) -> Ticks:
    most = max(most, 3)
    if axis.kind == "bare":
        return []
    if axis.kind == "log":
        return power_ticks(axis.low, axis.high, most)
    step = round_step((axis.high - axis.low) / most)
    return linear_ticks(axis.low, axis.high, max(step, Decimal(axis.kind == "whole")))
