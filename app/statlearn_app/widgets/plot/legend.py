"""The key to a picture, from those of its shapes that have a `legend`.

Its numbers change in a drag, where pyqtgraph's LegendItem takes 2.8 ms a frame and this 0.8.
"""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem

from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import Corner, Markers, Region, Rings, Shape
from statlearn_app.runtime import theme
from statlearn_app.widgets.plot.markers import paint_marker
from statlearn_app.widgets.plot.painting import ShapePainter
from statlearn_app.widgets.strokes import guarded

_SAMPLE, _GAP = 18, 12  # pixels


def _misses(shape: Shape, frame: Frame) -> bool:
    if not isinstance(shape, Region) or len(shape.sides) != 1 or shape.fill:
        return False
    (a, b, c), (left, right, bottom, top) = shape.sides[0], frame.window
    return len({a * x + b * y + c > 0 for x in (left, right) for y in (bottom, top)}) == 1


def _look(shape: Shape) -> object:
    size = shape.radius if isinstance(shape, Rings) else isinstance(shape, Markers) and shape.hollow
    return type(shape), shape.colour, shape.width, shape.dash, shape.fill, size


class Legend(QGraphicsItem):
    """A list in a corner, or a strip along the top, where it hides the least of a plane."""

    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(parent)
        self._entries: list[tuple[Shape, str]] = []
        self._places: list[QPointF] = []
        self._frame = Frame((0, 1, 0, 1), 1, 1)
        self._card = self._bounds = QRectF()
        self._made_for: object = None
        self.setZValue(9)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def explain(self, picture: Sequence[Shape], frame: Frame, corner: Corner) -> None:
        listed = {shape.legend: shape for shape in picture if shape.legend}.values()
        entries = [(s, s.legend + (" (out of view)" if _misses(s, frame) else "")) for s in listed]
        looks = [(_look(shape), text) for shape, text in entries]
        wanted = looks, frame.width, frame.height, corner, theme.current()
        if wanted != self._made_for:
            self._entries, self._frame, self._made_for = entries, frame, wanted
            self.prepareGeometryChange()
            self._lay_out(corner)
            self.setVisible(bool(entries))
            self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        with guarded(painter):
            painter.setClipRect(self._bounds, Qt.ClipOperation.IntersectClip)
            shapes, font = ShapePainter(painter, self._frame), theme.font(0.9)
            shapes.card(self._card)
            painter.setFont(font)
            drop = QFontMetricsF(font).capHeight() / 2
            for (shape, text), place in zip(self._entries, self._places, strict=True):
                shapes.use_style(replace(shape, width=min(shape.width, 4)))
                _paint_sample(painter, shape, place.x(), place.y())
                painter.setPen(theme.colour("ink"))
                painter.drawText(place + QPointF(_sample_room(shape), drop), text)

    def _lay_out(self, corner: Corner) -> None:
        frame, metrics = self._frame, QFontMetricsF(theme.font(0.9))
        room = frame.width - theme.em(4) if corner == "top" else 0
        places, x, line, width = [], 0.0, 0, 0.0
        for shape, text in self._entries:
            size = _sample_room(shape) + metrics.horizontalAdvance(text) + _GAP
            if x and x + size > room:
                x, line = 0, line + 1
            places.append((x, line))
            x += size
            width = max(width, x + 4)
        row = metrics.height() + 2
        height = row * (line + 1) + 6
        left = 6 if "left" in corner else frame.width - width - 4
        top = frame.height - height - 6 if "lower" in corner else 3
        self._card = QRectF(left, top, width, height)
        self._bounds = self._card.adjusted(-2, -2, 2, 2) & QRectF(0, 0, frame.width, frame.height)
        self._places = [QPointF(left + 8 + x, top + 3 + row * (line + 0.5)) for x, line in places]


def _sample_room(shape: Shape) -> int:
    return _SAMPLE + 5 if shape.width or shape.fill else 0


def _paint_sample(painter: QPainter, shape: Shape, x: float, y: float) -> None:
    if isinstance(shape, Markers):
        label = 1 if shape.colour == "positive" else -1
        paint_marker(painter, x + _SAMPLE / 2, y, label, 6, shape.hollow)
    elif isinstance(shape, Rings):
        radius = min(6, shape.radius)
        painter.drawEllipse(QPointF(x + _SAMPLE / 2, y), radius, radius)
    elif shape.fill:
        painter.drawRect(QRectF(x, y - 6, _SAMPLE, 12))
    else:
        painter.drawLine(QLineF(x, y, x + _SAMPLE, y))
