"""Axes for an exported figure. On screen pyqtgraph draws them, but its vector output is faulty."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.ticks import Ticks
from statlearn_app.runtime import theme
from statlearn_app.widgets.strokes import pen


def paint_axes(
    painter: QPainter,
    frame: Frame,
    ticks: tuple[Ticks, Ticks],
    titles: tuple[str, str],
    left: float,
) -> None:
    """The painter's origin is the frame's, which is `left` pixels from the figure's edge."""
    painter.setPen(pen("border", 1))
    painter.drawRect(QRectF(0, 0, frame.width, frame.height))
    font = theme.font(0.86)
    metrics = QFontMetricsF(font)
    painter.setFont(font)
    painter.setPen(theme.colour("muted"))
    for at, label in ticks[0]:
        x, half = frame.to_pixels((at, 0))[0], metrics.horizontalAdvance(label) / 2
        if x + half < frame.width + 8:
            painter.drawLine(QLineF(x, frame.height, x, frame.height + 3))
            painter.drawText(QPointF(x - half, frame.height + 4 + metrics.ascent()), label)
    for at, label in ticks[1]:
        y = frame.to_pixels((0, at))[1]
        painter.drawLine(QLineF(-3, y, 0, y))
        painter.drawText(
            QPointF(-7 - metrics.horizontalAdvance(label), y + metrics.capHeight() / 2), label
        )
    across, up = (metrics.horizontalAdvance(title) for title in titles)
    painter.drawText(QPointF((frame.width - across) / 2, frame.height + theme.em(2.6)), titles[0])
    painter.save()
    painter.rotate(-90)
    painter.drawText(QPointF(-(frame.height + up) / 2, theme.em(1.2) - left), titles[1])
    painter.restore()
