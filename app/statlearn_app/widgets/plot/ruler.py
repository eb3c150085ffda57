"""One side of a plot: pyqtgraph draws its line, grid, labels and title."""

from decimal import Decimal
from html import escape

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from statlearn_app.drawing.charts import Axis
from statlearn_app.drawing.ticks import Ticks, multiples
from statlearn_app.runtime import theme
from statlearn_app.widgets.strokes import guarded, pen


class Ruler(pg.AxisItem):
    def __init__(self, side: str, box: pg.ViewBox) -> None:
        self._bounds: tuple[object, QRectF] = None, QRectF()
        self._box, self._end = box, ""
        super().__init__(side, linkView=box, maxTickLength=3)
        self.enableAutoSIPrefix(False)
        self.setGrid(255)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)
        self.setZValue(box.zValue() - 1)
        self.use_theme()

    def use_theme(self) -> None:
        self.setPen(pen("border", 1))
        self.setTickPen(pen("grid", 1))
        self.setTextPen(theme.colour("muted"))
        self.setStyle(tickFont=theme.tick_font(), tickAlpha=255, maxTextLevel=0)
        self.label.setFont(theme.font(0.9))

    def mark(self, axis: Axis, ticks: Ticks, grid: Decimal | None, end: str) -> None:
        """The grid has that step, or else a line for each tick. `end` names the axis briefly."""
        self._end = end
        if end:
            ticks = [(at, text) for at, text in ticks if self._clears_the_end(axis, at, text)]
        lines = [(float(at), "") for at in multiples(axis.low, axis.high, grid)] if grid else []
        # The box's own range stays 0 to 1, which is safe at any size of coordinate.
        low, span = axis.low, axis.high - axis.low
        self.setTicks([[((at - low) / span, text) for at, text in row] for row in (ticks, lines)])
        if escape(axis.title) != self.labelText:
            self.setLabel(escape(axis.title))
            self.resizeEvent()  # which alone centres the title

    def _clears_the_end(self, axis: Axis, at: float, text: str) -> bool:
        share = (axis.high - at) / (axis.high - axis.low)
        if self.orientation == "left":
            return bool(share * self._box.height() > theme.em(1.7))
        name = QFontMetricsF(theme.font()).horizontalAdvance(self._end)
        label = QFontMetricsF(theme.tick_font()).horizontalAdvance(text)
        return bool(share * self._box.width() > name + label / 2 + theme.em(0.6))

    def boundingRect(self) -> QRectF:
        """A label that does not fit in here is left out, so those at the ends need room."""
        places = self.geometry(), self._box.geometry(), self.grid
        if places != self._bounds[0]:  # Qt asks several times a frame
            box: QRectF = super().boundingRect()
            self._bounds = (
                places,
                box.adjusted(0, -15, 0, 15) if self.orientation == "left" else box,
            )
        return self._bounds[1]

    def paint(self, painter: QPainter, *_: object) -> None:
        """Directly: pyqtgraph would replay a recording, which a PDF scales wrongly."""
        with guarded(painter):
            # Or Qt's SVG writer keeps the clip of the item before.
            painter.setClipRect(self.boundingRect(), Qt.ClipOperation.IntersectClip)
            if specs := self.generateDrawSpecs(painter):
                self.drawPicture(painter, *specs)
            painter.setFont(theme.font())
            painter.setPen(theme.colour("ink"))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
            inset = 7 if self.orientation == "left" else 0
            painter.drawText(self.rect().adjusted(0, 0, -inset, 0), corner, self._end)
