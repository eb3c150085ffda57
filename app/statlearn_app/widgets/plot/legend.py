"""The key to a picture, in a band of its own above the plot, so that it never covers data.

Its numbers change in a drag, where pyqtgraph's LegendItem takes 2.8 ms a frame and this 0.8.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem

from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.lettering import is_named_on_curve
from statlearn_app.drawing.shapes import Markers, Region, Rings, Shape
from statlearn_app.runtime import theme
from statlearn_app.widgets.plot.markers import paint_marker
from statlearn_app.widgets.plot.painting import ShapePainter
from statlearn_app.widgets.strokes import guarded

_SAMPLE, _GAP, _EDGE = 18, 14, 4  # pixels


class Entry(NamedTuple):
    shape: Shape
    text: str
    box: QRectF  # around its sample and its text


class Room(NamedTuple):
    """What a plot offers its legend: a width, where the axes begin, and how many lines."""

    width: float
    indent: float
    fewest_lines: int
    most_lines: int


def line_height() -> int:
    return round(1.3 * theme.font(0.9).pixelSize())


def band_height(lines: int) -> int:
    return lines * line_height() + _EDGE + (2 if lines else 0)


class Legend(QGraphicsItem):
    """It wraps onto as many lines as the room allows, and then shortens its longest entries."""

    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(parent)
        self.entries: list[Entry] = []
        self.lines = 0
        self._bounds = QRectF()
        self._made_for: object = None
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def explain(self, picture: Sequence[Shape], frame: Frame, room: Room) -> None:
        listed = _listed(picture, frame)
        wanted = [(_look(shape), text) for shape, text in listed], room, theme.current()
        if wanted != self._made_for:
            self._made_for = wanted
            self.prepareGeometryChange()
            self._lay_out(listed, room)
            self.setVisible(bool(listed and self.lines))
            self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        with guarded(painter):
            painter.setClipRect(self._bounds, Qt.ClipOperation.IntersectClip)
            shapes, font = ShapePainter(painter, Frame((0, 1, 0, 1), 1, 1)), theme.font(0.9)
            painter.setFont(font)
            drop = QFontMetricsF(font).capHeight() / 2
            for shape, text, box in self.entries:
                x, y = box.left(), box.center().y()
                shapes.use_style(replace(shape, width=min(shape.width, 4)))
                _paint_sample(painter, shape, x, y)
                painter.setPen(theme.colour("ink"))
                painter.drawText(QPointF(x + _sample_room(shape), y + drop), text)

    def _lay_out(self, listed: list[tuple[Shape, str]], room: Room) -> None:
        metrics, width = QFontMetricsF(theme.font(0.9)), room.width - 2 * _EDGE
        whole = [_sample_room(shape) + metrics.horizontalAdvance(text) for shape, text in listed]
        longest = min(width, max(whole, default=0))
        while True:
            sizes = [min(size, longest) for size in whole]
            places = _wrapped(sizes, width)
            needed = places[-1][1] + 1 if places else 0
            if needed <= room.most_lines or longest < _SAMPLE:
                break
            longest -= 4
        self.lines = max(min(needed, room.most_lines), room.fewest_lines)
        used = max((x + size for (x, _), size in zip(places, sizes, strict=True)), default=0)
        left, row = _EDGE + max(0, min(room.indent - _EDGE, width - used)), line_height()
        top = _EDGE - 1 + row * max(self.lines - needed, 0)  # next to the plot
        self.entries = []
        for (shape, text), (x, line), size, full in zip(listed, places, sizes, whole, strict=True):
            for_text = size - _sample_room(shape)
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, for_text)
            box = QRectF(left + x, top + row * line, size, row)
            self.entries.append(Entry(shape, shown if size < full else text, box))
        self._bounds = QRectF(0, 0, room.width, band_height(self.lines))


def _listed(picture: Sequence[Shape], frame: Frame) -> list[tuple[Shape, str]]:
    """A line that is named on itself is listed only while it is out of view."""
    listed = []
    for shape in {shape.legend: shape for shape in picture if shape.legend}.values():
        if _misses(shape, frame):
            listed.append((shape, f"{shape.legend} (out of view)"))
        elif not is_named_on_curve(shape):
            listed.append((shape, shape.legend))
    return listed


def _misses(shape: Shape, frame: Frame) -> bool:
    if not isinstance(shape, Region) or len(shape.sides) != 1 or shape.fill:
        return False
    (a, b, c), (left, right, bottom, top) = shape.sides[0], frame.window
    return len({a * x + b * y + c > 0 for x in (left, right) for y in (bottom, top)}) == 1


def _look(shape: Shape) -> object:
    size = shape.radius if isinstance(shape, Rings) else isinstance(shape, Markers) and shape.hollow
    return type(shape), shape.colour, shape.width, shape.dash, shape.fill, size


def _wrapped(sizes: list[float], width: float) -> list[tuple[float, int]]:
    """Where each entry begins, and on which line."""
    places, x, line = [], 0.0, 0
    for size in sizes:
        if x and x + size > width:
            x, line = 0, line + 1
        places.append((x, line))
        x += size + _GAP
    return places


def _sample_room(shape: Shape) -> int:
    return _SAMPLE + theme.em(0.4) if shape.width or shape.fill else 0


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
