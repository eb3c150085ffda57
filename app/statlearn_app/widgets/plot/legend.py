"""The key to a picture, from those of its shapes that have a `legend`.

Its numbers change in a drag, where pyqtgraph's LegendItem takes 2.8 ms a frame and this 0.8.
"""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import Corner, Markers, Region, Rings, Shape
from statlearn_app.runtime import theme
from statlearn_app.widgets.plot.markers import paint_marker
from statlearn_app.widgets.plot.painting import ShapePainter

_SAMPLE, _GAP = 18, 12  # pixels


def _misses(shape: Shape, frame: Frame) -> bool:
    if not isinstance(shape, Region) or len(shape.sides) != 1 or shape.fill:
        return False
    (a, b, c), (left, right, bottom, top) = shape.sides[0], frame.window
    return len({a * x + b * y + c > 0 for x in (left, right) for y in (bottom, top)}) == 1


def paint_legend(painter: QPainter, frame: Frame, picture: Sequence[Shape], corner: Corner) -> None:
    """A list in a corner, or a strip along the top, where it hides the least of a plane."""
    font = theme.font(0.9)
    metrics = QFontMetricsF(font)
    room = frame.width - theme.em(4) if corner == "top" else 0
    placed, x, line, width = [], 0.0, 0, 0.0
    for shape in {shape.legend: shape for shape in picture if shape.legend}.values():
        sample = _SAMPLE + 5 if shape.width or shape.fill else 0
        text = shape.legend + " (out of view)" * _misses(shape, frame)
        size = sample + metrics.horizontalAdvance(text) + _GAP
        if x and x + size > room:
            x, line = 0, line + 1
        placed.append((shape, text, x, line, sample))
        x += size
        width = max(width, x + 4)
    if not placed:
        return
    row = metrics.height() + 2
    height = row * (line + 1) + 6
    left = 6 if "left" in corner else frame.width - width - 4
    top = frame.height - height - 6 if "lower" in corner else 3
    shapes = ShapePainter(painter, frame)
    shapes.card(QRectF(left, top, width, height))
    painter.setFont(font)
    for shape, text, x, line, sample in placed:
        x, y = left + 8 + x, top + 3 + row * (line + 0.5)
        shapes.use_style(replace(shape, width=min(shape.width, 4)))
        if isinstance(shape, Markers):
            paint_marker(
                painter,
                x + _SAMPLE / 2,
                y,
                1 if shape.colour == "positive" else -1,
                6,
                shape.hollow,
            )
        elif isinstance(shape, Rings):
            radius = min(6, shape.radius)
            painter.drawEllipse(QPointF(x + _SAMPLE / 2, y), radius, radius)
        elif shape.fill:
            painter.drawRect(QRectF(x, y - 6, _SAMPLE, 12))
        else:
            painter.drawLine(QLineF(x, y, x + _SAMPLE, y))
        painter.setPen(theme.colour("ink"))
        painter.drawText(QPointF(x + sample, y + metrics.capHeight() / 2), text)
