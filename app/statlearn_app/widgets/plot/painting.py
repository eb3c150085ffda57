"""Draws shapes with a QPainter whose origin is the frame's upper left corner."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import starmap
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from statlearn_app.drawing import shapes
from statlearn_app.drawing.frame import Frame, thinned
from statlearn_app.drawing.lettering import text_middle
from statlearn_app.drawing.shapes import Shape
from statlearn_app.runtime import theme
from statlearn_app.text.markup import Colour
from statlearn_app.widgets.plot.markers import paint_markers, stamp
from statlearn_app.widgets.strokes import pen, polygon
from statlearn_core.arrays import Bools, Floats

_MOST_SMOOTH_SEGMENTS = 300
_MOST_CLIPPED_SINGLY = 12
_MOST_ROUNDED = 30  # segments; among more, the shape of their ends does not show
_BACKING = 0.75  # the opacity of the paper behind words, through which a line shows faintly
_CLEAR_OF_THE_FRAME = 29  # pixels
_AROUND_TEXT, _LEAST_TEXT = 4, 9  # pixels
_LARGEST_TRUE_CIRCLE = 3000  # pixels; beyond it only the visible arc is drawn


def text_size(text: str, bold: bool) -> tuple[float, float]:
    """The width and the height of words in a picture."""
    return _text_size(text, bold, theme.current().text_size)


@lru_cache(2000)
def _text_size(text: str, bold: bool, _pixels: int) -> tuple[float, float]:
    metrics = QFontMetricsF(theme.font(1, bold))
    return metrics.horizontalAdvance(text), metrics.capHeight() + 2


def text_scale(text: shapes.Text, frame: Frame) -> float:
    """The share of the usual size at which it is written, or 0 if it has too little room."""
    if text.room is None:
        return text.scale
    needed = np.add(text_size(text.text, text.bold), _AROUND_TEXT)
    scale = min(text.scale, float(np.min(np.multiply(text.room, abs(frame.scale)) / needed)))
    return scale if scale == text.scale or scale * theme.current().text_size >= _LEAST_TEXT else 0


def room_for_inset(inset: shapes.Inset, frame: Frame) -> QRectF:
    width, height, edge = frame.width, frame.height, 8
    largest = min(theme.em(12), height * 0.4, width * 0.3)
    boxes = [
        QRectF(left, top, side, side)
        for side in (largest, 0.8 * largest)
        for top in (height - side - edge, edge)
        for left in (width - side - edge, edge)
    ]
    x, y = frame.to_pixels(np.reshape(inset.avoid, (-1, 2))).T

    def hidden(box: QRectF) -> int:
        reach, centre = box.width() / 2 + theme.em(1.4), box.center()
        return int(((abs(x - centre.x()) < reach) & (abs(y - centre.y()) < reach)).sum())

    return min(boxes, key=hidden)


class ShapePainter:
    def __init__(
        self, painter: QPainter, frame: Frame, zoom: float = 1.0, exposed: QRectF | None = None
    ) -> None:
        self._painter, self._frame = painter, frame
        self._zoom = zoom * theme.current().stroke
        self._exposed = exposed  # what is being repainted, if that is only a part

    def paint(self, picture: Iterable[Shape]) -> None:
        for shape in picture:
            if isinstance(shape, shapes.Text):  # which needs no style, and may come in hundreds
                self._text(shape)
                continue
            self._painter.save()
            try:
                self.use_style(shape)
                _DRAWN_BY[type(shape)](self, shape)
            finally:
                self._painter.restore()

    def use_style(self, shape: Shape) -> None:
        self._painter.setPen(pen(shape.colour, shape.width * self._zoom, shape.dash))
        fill = theme.colour(shape.colour, shape.fill) if shape.fill else Qt.BrushStyle.NoBrush
        self._painter.setBrush(fill)

    def _pixels(self, xy: object) -> Floats:
        return self._frame.to_pixels(np.asarray(xy, dtype=float).reshape(-1, 2))

    def _region(self, shape: shapes.Region) -> None:
        corners = self._frame.region(shape.sides)
        if len(shape.sides) == 1 and shape.dash == "solid":  # its ends are out of sight
            self._square_ends()
        self._outline(corners)

    def _square_ends(self) -> None:
        """Qt draws such a line directly, and one with round ends as an outline to be filled."""
        square = self._painter.pen()
        square.setCapStyle(Qt.PenCapStyle.SquareCap)
        self._painter.setPen(square)

    def _closed(self, shape: shapes.Polygon) -> None:
        corners = self._pixels(shape.corners)
        if len(corners) == 2:
            self._lines(corners[:1], corners[1:])
        else:
            self._outline(self._frame.clip_polygon(corners))

    def _area(self, shape: shapes.Area) -> None:
        if not (rings := [ring for ring in shape.rings if len(ring)]):
            return
        x, y = self._pixels(np.concatenate(rings)).clip(-30_000, 30_000).T
        goes_on = np.ones(len(x), bool)
        goes_on[np.cumsum([*map(len, rings)]) - 1] = False
        path = pg.arrayToQPath(x, y, goes_on, finiteCheck=False)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._painter.drawPath(path)

    def _outline(self, corners: Floats) -> None:
        if len(corners) < 2:
            return
        # Stroking edge by edge is several times quicker, and skips those out of sight.
        outline = self._painter.pen()
        if self._painter.brush().style() != Qt.BrushStyle.NoBrush:
            self._painter.setPen(Qt.PenStyle.NoPen)
            # A pale fill shows no steps at its edge, and is much quicker without smoothing.
            smooth = self._painter.brush().color().alphaF() > 0.3
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
            self._painter.drawPolygon(polygon(corners))
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._painter.setPen(outline)
        if outline.style() != Qt.PenStyle.NoPen:
            self._lines(corners, np.concatenate([corners[-1:], corners[:-1]]))

    def _curve(self, shape: shapes.Curve) -> None:
        """With pyqtgraph's PlotCurveItem, a drag frame of the kernels lab takes 5% longer."""
        points = thinned(self._pixels(shape.points))
        finite = np.isfinite(points[:, 0]) & np.isfinite(points[:, 1])
        if shape.dash == "solid":
            joined = finite[:-1] & finite[1:]
            self._lines(points[:-1][joined], points[1:][joined], smooth=True)
            return
        # Dashes must run on from one short segment to the next.
        for stretch in np.split(np.arange(len(points)), np.flatnonzero(~finite)):
            visible = np.clip(points[stretch[finite[stretch]]], -3000, 5000)
            if len(visible) > 1:
                self._painter.drawPolyline(polygon(visible))

    def _traced(self, shape: shapes.Traced) -> None:
        self.paint(shape.within(self._frame.window))

    def _segments(self, shape: shapes.Segments) -> None:
        self._lines(self._pixels(shape.starts), self._pixels(shape.ends))

    def _lines(self, starts: Floats, ends: Floats, smooth: bool = False) -> None:
        if not len(starts):
            return
        if len(starts) <= _MOST_CLIPPED_SINGLY:
            pairs = zip(starts.tolist(), ends.tolist(), strict=True)
            clipped = (self._frame.clip_segment(*start, *end) for start, end in pairs)
            rows = [row for row in clipped if row and not self._runs_outside(*row)]
            count = len(rows)
        else:
            starts, ends = self._frame.clip_segments(starts, ends)
            count, near = len(starts), self._are_exposed(starts, ends, 0)
            rows = np.hstack([starts, ends])[near].tolist()
        if count > _MOST_SMOOTH_SEGMENTS and not smooth:
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if count > _MOST_ROUNDED and self._painter.pen().style() == Qt.PenStyle.SolidLine:
            self._square_ends()
        self._painter.drawLines([*starmap(QLineF, rows)])

    def _are_exposed(self, starts: Floats, ends: Floats, reach: float) -> Bools | slice:
        """An index to those segments that come within reach of what is being repainted."""
        if (box := self._exposed) is None:
            return slice(None)
        reach += self._painter.pen().widthF() + 1
        near: Bools = np.maximum(starts, ends) >= (box.left() - reach, box.top() - reach)
        near &= np.minimum(starts, ends) <= (box.right() + reach, box.bottom() + reach)
        return near[:, 0] & near[:, 1]

    def _runs_outside(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """As do the edges that close a region."""
        width, height, clear = self._frame.width, self._frame.height, _CLEAR_OF_THE_FRAME
        beyond = min(x, to_x) - width, min(y, to_y) - height, -max(x, to_x), -max(y, to_y)
        return max(beyond) > clear

    def _arrow(self, shape: shapes.Arrow) -> None:
        start, end = self._pixels(shape.start)[0], self._pixels(shape.end)[0]
        length = math.hypot(*(end - start))
        if length < (1e-9 if shape.pixels else 1):
            return
        along = (end - start) / length
        if shape.pixels:
            length = shape.pixels * self._zoom
            end = start + along * length
        across = np.array([along[1], -along[0]])
        head = min((6 + 2 * shape.width) * self._zoom, length)
        base = end - along * head
        self._lines(start[None], base[None])
        if self._frame.shows_pixel(*end.tolist()):
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.setBrush(theme.colour(shape.colour))
            wings = across * head * 0.42
            self._painter.drawPolygon(polygon(np.array([end, base + wings, base - wings])))
        if shape.label:
            at, away = (
                (end, along)
                if shape.pixels
                else ((start + end) / 2, -across if shape.label_right else across)
            )
            self._write(at.tolist(), shape.label, (away * 5).tolist(), shape.colour, bold=True)

    def _circle(self, shape: shapes.Circle) -> None:
        centre, radius = self._pixels(shape.centre)[0], shape.radius * self._frame.scale[0]
        if shape.dash == "dotted" and not shape.fill and radius <= _LARGEST_TRUE_CIRCLE:
            self._dotted_circle(centre, radius, shape)
            return
        if radius <= _LARGEST_TRUE_CIRCLE:
            if np.abs(centre).max() < 3 * _LARGEST_TRUE_CIRCLE:
                self._painter.drawEllipse(QPointF(*centre), radius, radius)
            return
        size = np.array([self._frame.width, self._frame.height])
        x, y = size / 2 - centre
        reach = min(math.pi, 1.5 * math.hypot(*size) / radius)
        angles = math.atan2(y, x) + np.linspace(-reach, reach, 80)
        arc = centre + radius * np.column_stack([np.cos(angles), np.sin(angles)])
        behind = centre - radius * np.array([x, y]) / (math.hypot(x, y) or 1)
        self._outline(self._frame.clip_polygon(np.vstack([arc, behind])))

    def _dotted_circle(self, centre: Floats, radius: float, shape: shapes.Circle) -> None:
        """Dot by dot, which is several times quicker than Qt's dashing."""
        size = 1.1 * shape.width * self._zoom
        angles = np.linspace(0, 2 * np.pi, int(2 * radius / size) + 4, endpoint=False)
        dots = centre + radius * np.column_stack([np.cos(angles), np.sin(angles)])
        dot = QPen(theme.colour(shape.colour), size)
        stamp(self._painter, dots[self._frame.shows(dots)], dot, smooth=True)

    def _bars(self, shape: shapes.Bars) -> None:
        """pyqtgraph's BarGraphItem takes a fifth longer, and would need the same clipping."""
        centres, heights, half = shape.centres, shape.heights, shape.breadth / 2
        limits = (-5, -5), (self._frame.width + 5, self._frame.height + 5)
        tops = self._pixels(np.column_stack([centres - half, heights])).clip(*limits)
        feet = self._pixels(np.column_stack([centres + half, 0 * heights])).clip(*limits)
        boxes = np.hstack([tops, feet - tops]).tolist()
        self._painter.drawRects([QRectF(*box).normalized() for box in boxes if box[3]])

    def _markers(self, shape: shapes.Markers) -> None:
        paint_markers(self._painter, self._frame, shape, self._zoom)

    def _rings(self, shape: shapes.Rings) -> None:
        pixels, radius = self._pixels(shape.xy), shape.radius * self._zoom
        pixels = pixels[self._frame.shows(pixels)][:2000]
        for x, y in pixels[self._are_exposed(pixels, pixels, radius)].tolist():
            self._painter.drawEllipse(QPointF(x, y), radius, radius)

    def _text(self, shape: shapes.Text) -> None:
        offset = shape.offset[0] * self._zoom, -shape.offset[1] * self._zoom
        if scale := text_scale(shape, self._frame):
            at = self._frame.pixel_of(*np.ravel(shape.at).tolist())
            self._write(at, shape.text, offset, shape.colour, shape.bold, scale)

    def _write(
        self,
        at: Sequence[float],
        text: str,
        offset: Sequence[float],
        colour: Colour,
        bold: bool,
        scale: float = 1,
    ) -> None:
        if self._zoom < 0.8 or not self._frame.shows_pixel(*at):
            return
        width, height = text_size(text, bold)
        x, y = text_middle(at, offset, (scale * width, scale * height), self._frame)
        if self._exposed and not self._exposed.intersects(
            QRectF(
                x - scale * width / 2 - 8,
                y - 2 * scale * height,
                scale * width + 16,
                4 * scale * height,
            )
        ):
            return
        if scale != 1:
            self._painter.save()
            self._painter.scale(scale, scale)
        left, top = x / scale - width / 2, y / scale - height / 2
        self._painter.setFont(theme.font(1, bold))
        self._painter.fillRect(
            QRectF(left - 2, top - 1, width + 4, height + 4), theme.colour("paper", _BACKING)
        )
        self._painter.setPen(theme.colour(colour))
        self._painter.drawText(QPointF(left, top + height), text)
        if scale != 1:
            self._painter.restore()

    def _inset(self, shape: shapes.Inset) -> None:
        box = room_for_inset(shape, self._frame)
        side = box.width()
        self._painter.setPen(pen("border", 1))
        self._painter.setBrush(theme.colour("paper", 0.92))
        self._painter.drawRoundedRect(box, 6, 6)
        self._painter.setFont(theme.font(0.86))
        self._painter.setPen(theme.colour("muted"))
        self._painter.drawText(box.adjusted(8, 4, 0, 0), shape.title)
        title = theme.em(1.3)
        self._painter.translate(box.left(), box.top() + title)
        frame = Frame.around(shape.around, side, side - title, margin=side / 8)
        ShapePainter(self._painter, frame).paint(shape.shapes)


_DRAWN_BY: dict[type[Shape], Callable[[ShapePainter, Any], None]] = {
    shapes.Region: ShapePainter._region,
    shapes.Polygon: ShapePainter._closed,
    shapes.Area: ShapePainter._area,
    shapes.Curve: ShapePainter._curve,
    shapes.Traced: ShapePainter._traced,
    shapes.Segments: ShapePainter._segments,
    shapes.Arrow: ShapePainter._arrow,
    shapes.Circle: ShapePainter._circle,
    shapes.Bars: ShapePainter._bars,
    shapes.Markers: ShapePainter._markers,
    shapes.Rings: ShapePainter._rings,
    shapes.Inset: ShapePainter._inset,
}
