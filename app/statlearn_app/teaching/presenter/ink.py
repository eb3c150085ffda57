"""A pen, a highlighter and a spotlight. Places are fractions of the stage's width and height."""

from typing import Literal

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QWidget

Tool = Literal["Pen", "Highlighter", "Spotlight"]

KEYS: dict[Tool, str] = {"Pen": "P", "Highlighter": "H", "Spotlight": "L"}
# Colour, width in stage heights, and opacity. The pen comes last, so that it lies on top.
_NIBS: dict[Tool, tuple[str, float, float]] = {
    "Highlighter": ("#ffdf00", 1 / 24, 0.36),
    "Pen": ("#e0102f", 1 / 170, 1.0),
}
_SPOT, _SHADE = 1 / 6, QColor(0, 0, 0, 150)  # its radius, in stage heights
ALL = QRectF(0, 0, 1, 1)


class Ink(QObject):
    """The strokes, kept as pictures so that a frame costs the same however many there are."""

    changed = Signal(QRectF)
    tool_changed = Signal()

    def __init__(self, stage: QWidget) -> None:
        super().__init__(stage)
        self.tool: Tool | None = None
        self.layers: dict[Tool, QPixmap] = {}
        self._left_by_jump: dict[Tool, QPixmap] = {}
        self.at = QPointF(0.5, 0.5)
        self._stage = stage

    def take(self, tool: Tool | None) -> None:
        """Take a tool, or put it down if it is the one that is held."""
        self.tool = None if tool == self.tool else tool
        self.tool_changed.emit()
        self.changed.emit(ALL)

    def wipe(self) -> None:
        if self.layers:
            self.layers = {}
            self.changed.emit(ALL)

    def jump(self, is_back: bool) -> None:
        """Put the ink aside for a jump. A jump back brings what the last jump put aside."""
        self.layers, self._left_by_jump = self._left_by_jump if is_back else {}, self.layers
        self.changed.emit(ALL)

    def wipe_all(self) -> None:
        """Wipe the ink that a jump put aside too."""
        self._left_by_jump = {}
        self.wipe()

    def clear(self) -> None:
        """Wipe the ink. A pen stays in the hand, unless there was nothing to wipe."""
        if self.tool == "Spotlight" or not self.layers:
            self.take(None)
        self.wipe()

    def lead(self, to: QPointF, drawing: bool) -> None:
        start, self.at = self.at, to
        if not self.tool:
            return
        if self.tool == "Spotlight":
            reach = _SPOT
        elif drawing:
            reach = _NIBS[self.tool][1]
            self._draw(self.tool, start, to)
        else:
            start, reach = to, 0  # the glass gets ready while the pen hovers
        across = reach * self._stage.height() / self._stage.width()
        self.changed.emit(QRectF(start, to).normalized().adjusted(-across, -reach, across, reach))

    def paint(self, painter: QPainter, area: QRectF) -> None:
        for tool, (_, _, opacity) in _NIBS.items():
            if layer := self.layers.get(tool):
                painter.setOpacity(opacity)
                painter.drawPixmap(area, layer, QRectF(layer.rect()))
        painter.setOpacity(1)
        if self.tool == "Spotlight":
            shade, radius = QPainterPath(), _SPOT * area.height()
            shade.addRect(area)
            shade.addEllipse(area.topLeft() + scaled(self.at, area.size()), radius, radius)
            painter.setClipRect(area)
            painter.fillPath(shade, _SHADE)

    def cursor(self, height: float) -> QCursor:
        """Make a cursor that looks like the nib, on a picture of the stage that is so high."""
        if self.tool not in _NIBS:
            return QCursor(Qt.CursorShape.BlankCursor if self.tool else Qt.CursorShape.ArrowCursor)
        colour, width, opacity = _NIBS[self.tool]
        size = max(12, round(width * height))
        nib = QPixmap(size + 2, size + 2)
        nib.fill(Qt.GlobalColor.transparent)
        with QPainter(nib) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(max(opacity, 0.6))
            painter.setBrush(QColor(colour))
            painter.drawEllipse(1, 1, size, size)
        return QCursor(nib)

    def _draw(self, tool: Tool, start: QPointF, end: QPointF) -> None:
        if tool not in self.layers:
            self.layers[tool] = QPixmap(self._stage.size() * self._stage.devicePixelRatioF())
            self.layers[tool].fill(Qt.GlobalColor.transparent)
        size, (colour, width, _) = QSizeF(self.layers[tool].size()), _NIBS[tool]
        nib = QPen(QColor(colour), width * size.height())
        nib.setCapStyle(Qt.PenCapStyle.RoundCap)
        with QPainter(self.layers[tool]) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(nib)
            painter.drawLine(scaled(start, size), scaled(end, size) + QPointF(0.01, 0))  # a dot too


def scaled(place: QPointF, size: QSizeF) -> QPointF:
    return QPointF(place.x() * size.width(), place.y() * size.height())
