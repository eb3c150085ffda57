"""The pale copy of dragged points, which follows the mouse while their result is worked out."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from statlearn_app.drawing.shapes import Markers
from statlearn_app.runtime import theme
from statlearn_app.widgets.plot.plot import Layer, Plot

_DEPTH, _OPACITY = 7, 0.5


class InHand(Layer):
    """It is no larger than its points, so that a move repaints only a few pixels."""

    def __init__(self, plot: Plot) -> None:
        self._bounds = QRectF()
        super().__init__(plot, _DEPTH)
        self.setOpacity(_OPACITY)

    def hold(self, markers: Markers) -> None:
        pixels = self._plot.frame.to_pixels(markers.xy)
        reach = (float(markers.radius) + 2) * theme.current().stroke
        corners = QPointF(*pixels.min(axis=0) - reach), QPointF(*pixels.max(axis=0) + reach)
        self.prepareGeometryChange()
        self._bounds, self.shapes = QRectF(*corners) & self._plot.bounds, [markers]
        self.show()
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        if not self._plot.exporting:
            super().paint(painter, option)
