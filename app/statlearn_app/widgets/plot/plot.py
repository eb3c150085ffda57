"""Axes, a grid and layers of shapes, on a pyqtgraph plot."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QGraphicsItem, QVBoxLayout, QWidget

from statlearn_app.drawing.description import picture_words, section
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import Corner, Picture, Segments, Shape
from statlearn_app.drawing.ticks import Ticks
from statlearn_app.runtime import theme
from statlearn_app.widgets.plot.axes import paint_axes
from statlearn_app.widgets.plot.legend import paint_legend
from statlearn_app.widgets.plot.painting import ShapePainter
from statlearn_app.widgets.strokes import guarded
from statlearn_core.arrays import Floats


class Layer(pg.GraphicsObject):
    """Shapes that are repainted together. A cached layer costs nothing while it stays the same."""

    def __init__(self, plot: "Plot", depth: int, cached: bool = False) -> None:
        super().__init__()
        self._plot = plot
        self.shapes: Sequence[Shape] = ()
        self.legend: Sequence[Shape] = ()
        self.legend_corner: Corner = "upper right"
        self.setParentItem(plot.view_box)
        self.setZValue(depth)
        if cached:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def draw(self, shapes: Sequence[Shape]) -> None:
        self.shapes = shapes
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self._plot.frame.width, self._plot.frame.height)

    def paint(self, painter: QPainter, *_: object) -> None:
        with guarded(painter):
            painter.setClipRect(self.boundingRect(), Qt.ClipOperation.IntersectClip)
            ShapePainter(painter, self._plot.frame).paint(self.shapes)
            paint_legend(painter, self._plot.frame, self.legend, self.legend_corner)


class Plot(QWidget):
    """Subclasses decide the window and the ticks in `refresh`, and handle the mouse themselves."""

    def __init__(self) -> None:
        super().__init__()
        self.frame = Frame((0, 1, 0, 1), 100, 100)
        self.picture: Picture = []
        self._surface = pg.GraphicsView()
        self._surface.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._surface.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._surface.setAcceptDrops(False)
        # From its parts, since a PlotWidget builds a large menu even if it is never shown.
        self.view_box = pg.ViewBox(enableMenu=False, enableMouse=False)
        self.view_box.disableAutoRange()
        self._axes = {side: pg.AxisItem(side) for side in ("left", "bottom")}
        parts = pg.GraphicsLayout()
        parts.setContentsMargins(2, 4, 8, 2)
        parts.setSpacing(0)
        for item, place in zip(
            (self.view_box, *self._axes.values()), ((0, 1), (0, 0), (1, 1)), strict=True
        ):
            parts.addItem(item, *place)
        self._surface.setCentralItem(parts)
        self._layers: list[Layer] = []
        self._grid = self.add_layer(0, cached=True)
        self._under, self._over = self.add_layer(1), self.add_layer(8)
        self._refreshing = False
        self._ticks: tuple[Ticks, Ticks] = [], []
        self._titles = "", ""
        self._framed: object = None
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._surface)
        self.setMinimumSize(160, 110)
        self._style_axes()
        self.view_box.sigResized.connect(self._on_resized)
        theme.active.changed.connect(self._on_theme)

    def add_layer(self, depth: int, cached: bool = False) -> Layer:
        self._layers.append(Layer(self, depth, cached))
        return self._layers[-1]

    def draw(self, picture: Picture, legend_corner: Corner = "top") -> None:
        self.picture = self._over.legend = picture
        self._over.legend_corner = legend_corner
        self._under.draw([shape for shape in picture if not shape.above_points])
        self._over.draw([shape for shape in picture if shape.above_points])

    @property
    def shapes(self) -> list[Shape]:
        """All that is drawn, from the back to the front, without what only serves the mouse."""
        layers = sorted(self._layers, key=lambda layer: layer.zValue())
        return [shape for layer in layers for shape in layer.shapes if not shape.for_the_mouse]

    def describe(self) -> list[str]:
        return section(self.accessibleName(), picture_words(self.picture))

    def paint_figure(self, painter: QPainter) -> None:
        painter.translate(self.view_box.scenePos())
        paint_axes(painter, self.frame, self._ticks, self._titles, self.view_box.scenePos().x())
        painter.setClipRect(QRectF(0, 0, self.frame.width, self.frame.height))
        ShapePainter(painter, self.frame).paint(self.shapes)
        paint_legend(painter, self.frame, self.picture, self._over.legend_corner)

    def refresh(self) -> None:
        raise NotImplementedError

    @property
    def box_size(self) -> tuple[float, float]:
        return max(self.view_box.width(), 20.0), max(self.view_box.height(), 20.0)

    def box_position(self, position: QPointF) -> Floats:
        """From this widget's coordinates to the frame's pixels."""
        corner = self.view_box.scenePos()
        return np.array([position.x() - corner.x(), position.y() - corner.y()])

    def widget_position(self, xy: Floats | Sequence[float]) -> QPointF:
        corner: QPointF = self.view_box.scenePos()
        return corner + QPointF(*self.frame.to_pixels(xy))

    def set_titles(self, across: str, up: str) -> None:
        if self._titles != (across, up):
            self._titles, self._framed = (across, up), None
        for side, title in (("bottom", across), ("left", up)):
            axis = self._axes[side]
            if title != axis.labelText:
                axis.setLabel(title, color=theme.current().colours["muted"])

    def set_frame(
        self, frame: Frame, across: Ticks, up: Ticks, grid: Picture | None = None
    ) -> None:
        if (frame, (across, up), theme.current()) == self._framed:
            return
        self._framed = frame, (across, up), theme.current()
        for layer in self._layers:
            layer.prepareGeometryChange()
            layer.update()
        self.frame, self._ticks = frame, (across, up)
        left, right, bottom, top = frame.window
        if grid is None:
            grid = [self.grid_lines([at for at, _ in across], [at for at, _ in up])]
        self._grid.draw(grid)
        # The axes run from 0 to 1, which is safe at any size of coordinate.
        for side, ticks, low, high in (("bottom", across, left, right), ("left", up, bottom, top)):
            shares = [((at - low) / (high - low), label) for at, label in ticks]
            self._axes[side].setTicks([shares])
        self._size_axes(up)

    def grid_lines(self, across: Sequence[float], up: Sequence[float], axes: bool = False) -> Shape:
        left, right, bottom, top = self.frame.window
        starts = [(x, bottom) for x in across] + [(left, y) for y in up]
        ends = [(x, top) for x in across] + [(right, y) for y in up]
        return Segments(starts, ends, colour="border" if axes else "grid", width=1)

    def label_width(self, ticks: Ticks) -> int:
        metrics = QFontMetrics(theme.font(0.86))
        return max((metrics.horizontalAdvance(label) for _, label in ticks), default=0)

    def _size_axes(self, up: Ticks) -> None:
        left, bottom = self._axes.values()
        title = theme.em(1.5)
        width = max(self.label_width(up), theme.em(1.9)) + 10 + title * bool(left.labelText)
        height = theme.em(1.5) + title * bool(bottom.labelText)
        if (left.fixedWidth, bottom.fixedHeight) != (width, height):
            left.setWidth(width)
            bottom.setHeight(height)

    def _style_axes(self) -> None:
        self._surface.setBackground(theme.colour("paper"))
        for axis in self._axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setPen(theme.colour("border"))
            axis.setTextPen(theme.colour("muted"))
            axis.setStyle(tickFont=theme.font(0.86), tickLength=3, textFillLimits=[(0, 2)])
            axis.label.setFont(theme.font(0.9))

    def _on_theme(self) -> None:
        self._style_axes()
        self.refresh()

    def _on_resized(self) -> None:
        if not self._refreshing:
            self._refreshing = True
            try:
                self.refresh()
            finally:
                self._refreshing = False
