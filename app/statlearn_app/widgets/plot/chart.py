"""Shows a ChartSpec, and reports where the user points along it."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.description import chart_lines, section
from statlearn_app.runtime.hand import hand
from statlearn_app.widgets.plot.plot import Plot


class Chart(Plot):
    picked = Signal(float, float, object)  # x, y, and a token that is the same for a whole drag

    def __init__(self, name: str, pickable: bool = False) -> None:
        self.spec = ChartSpec()
        self._wanted: ChartSpec | None = None
        self._drag: object = None
        super().__init__()
        self._pickable = pickable
        self.setAccessibleName(name)
        if pickable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_chart(self, spec: ChartSpec | None, is_playing: bool = False) -> None:
        """None keeps the axes and clears the picture. So does a drag: they must not slip away.

        In a drag, and while a run plays on the same axes, the legend makes do with its room.
        """
        self._wanted = spec
        if spec is None or self._drag:
            spec = replace(self.spec, picture=spec.picture if spec else [])
        moved = (spec.across, spec.up) != (self.spec.across, self.spec.up)
        is_another = (spec.across.title, spec.up.title) != (
            self.spec.across.title,
            self.spec.up.title,
        )
        self.spec, self._is_held = spec, bool(self._drag) or (is_playing and not moved)
        self.draw(spec.picture)
        if is_another:
            self.fit_legend()
        if moved:
            self.refresh()

    def describe(self) -> list[str]:
        return section(self.accessibleName(), chart_lines(self.spec))

    def refresh(self) -> None:
        self.set_axes(*self.spec.axes_within(*self.box_size), gaps=(4, 2.2))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._pickable:
            hand().take(self, gesture := object(), self._drop)
            self._drag = gesture
            self.mouseMoveEvent(event)
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            pixel = self.box_position(event.position()).clip(0, self.box_size)
            self.picked.emit(*self.frame.to_data(pixel), self._drag)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.setAccepted(self._drag is not None)
        hand().let_go()

    def _drop(self) -> None:
        self._drag = None
        self.show_chart(self._wanted)
