"""Axes, a grid and layers of shapes, on a pyqtgraph plot."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QVBoxLayout, QWidget

from statlearn_app.drawing.callouts import Callout, Callouts
from statlearn_app.drawing.charts import Axis
from statlearn_app.drawing.description import picture_words, section
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.glow import GLOW_OPACITY, glow
from statlearn_app.drawing.lettering import Box, Lettering, without_words
from statlearn_app.drawing.omission import Omission, without
from statlearn_app.drawing.shapes import Inset, Picture, Shape, Text
from statlearn_app.drawing.ticks import Ticks, axis_ticks
from statlearn_app.runtime import theme
from statlearn_app.widgets.one_frame import scenes_in_sight
from statlearn_app.widgets.plot.legend import Legend, Room, band_height, line_height
from statlearn_app.widgets.plot.painting import ShapePainter, room_for_inset, text_size
from statlearn_app.widgets.plot.resizing import resized
from statlearn_app.widgets.plot.ruler import Ruler
from statlearn_app.widgets.shelf import unless_shelved
from statlearn_app.widgets.strokes import guarded
from statlearn_core.arrays import Floats

_MOST_FOR_THE_LEGEND = 0.4  # of the height


class Layer(QGraphicsItem):
    """Shapes that are repainted together. A cached layer costs nothing while it stays the same."""

    def __init__(self, plot: "Plot", depth: int, cached: bool = False) -> None:
        super().__init__()
        self._plot = plot
        self.shapes: Sequence[Shape] = ()
        self.setParentItem(plot.view_box)
        self.setZValue(depth)
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)  # for what is exposed
        self.hide()
        if cached:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def draw(self, shapes: Sequence[Shape]) -> None:
        if bool(shapes) != bool(self.shapes):
            self.setVisible(bool(shapes))
        self.shapes, self._plot.placed_words = shapes, None
        self.update()

    def boundingRect(self) -> QRectF:
        return self._plot.bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        with guarded(painter):
            painter.setClipRect(self.boundingRect(), Qt.ClipOperation.IntersectClip)
            shown = (s for s in self._painted() if not (s.for_the_mouse and self._plot.exporting))
            is_whole = self._plot.exporting or option.exposedRect.contains(self._plot.bounds)
            exposed = None if is_whole else option.exposedRect
            ShapePainter(painter, self._plot.frame, exposed=exposed).paint(shown)

    def _painted(self) -> Sequence[Shape]:
        return self.shapes


class _PictureLayer(Layer):
    """A part of the plot's picture, whose words are left to the layer above the points."""

    def _painted(self) -> Sequence[Shape]:
        return without_words(self.shapes)


class _TopLayer(Layer):
    """What is above the points. Words are placed as it is painted, when all else is known."""

    def draw(self, shapes: Sequence[Shape]) -> None:
        self.shapes, self._plot.placed_words = shapes, None
        self.show()
        self.update()

    def _painted(self) -> Sequence[Shape]:
        if self._plot.placed_words is None:
            self._plot.placed_words = self._plot.words_and_labels()
        return [*without_words(self.shapes), *self._plot.placed_words]


class Plot(QWidget):
    """Subclasses decide the axes in `refresh`, and handle the mouse themselves."""

    def __init__(self) -> None:
        super().__init__()
        self.frame = Frame((0, 1, 0, 1), 100, 100)
        self.bounds = QRectF(0, 0, 100, 100)
        self.picture: Picture = []
        self._whole: Picture = []  # with what is omitted
        self._omitted = Omission()
        self.placed_words: Picture | None = None  # which stay while nothing is drawn anew
        self.exporting = False
        self._surface = pg.GraphicsLayoutWidget()
        self._surface.setBackground(theme.colour("paper"))
        self._surface.setCacheMode(self._surface.CacheModeFlag.CacheNone)  # it is one colour
        self._surface.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._surface.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._surface.setAcceptDrops(False)
        # From its parts, since a PlotWidget builds a large menu even if it is never shown.
        parts = self._surface.ci
        parts.setContentsMargins(2, band_height(0), 8, 2)
        parts.setSpacing(0)
        self.view_box = parts.addViewBox(0, 1, enableMenu=False, enableMouse=False)
        self.view_box.disableAutoRange()
        self._left, self._bottom = Ruler("left", self.view_box), Ruler("bottom", self.view_box)
        parts.addItem(self._left, 0, 0)
        parts.addItem(self._bottom, 1, 1)
        self._under, self._over = _PictureLayer(self, 1), _TopLayer(self, 8)
        self.layers: list[Layer] = [self._under, self._over]
        self._lettering, self.callouts = Lettering(text_size), Callouts(text_size)
        self.glow = self.add_layer(0, cached=True)  # so that it fades as a whole
        self.glow.setOpacity(GLOW_OPACITY)
        self._lit: Collection[str] = ()
        self._lit_beside: Picture = []
        self.legend = Legend(parts)
        self._legend_sized_for: object = None
        self._is_held = False  # the legend's band may then not grow either
        self._refreshing = False
        self._framed: object = None
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._surface)
        self.setMinimumSize(160, 110)
        self.view_box.sigResized.connect(self._on_resized)
        theme.active.changed.connect(self._on_theme)

    def add_layer(self, depth: int, cached: bool = False) -> Layer:
        self.layers.append(Layer(self, depth, cached))
        return self.layers[-1]

    def draw(self, picture: Picture) -> None:
        self._whole, self.picture = picture, without(picture, self._omitted.now)
        self._explain()
        self._under.draw([shape for shape in self.picture if not shape.above_points])
        self._over.draw([shape for shape in self.picture if shape.above_points])
        if self._lit:
            self.light(self._lit, self._lit_beside)

    def omit(self, omitted: Omission) -> None:
        """Leave these objects out, however it is redrawn."""
        if omitted != self._omitted:
            if omitted.throughout != self._omitted.throughout:
                self._legend_sized_for = None
            self._omitted = omitted
            self.draw(self._whole)

    def words(self) -> list[Text]:
        """What is written in the picture, each where it now has room."""
        stroke = theme.current().stroke
        return self._lettering.place(
            self.picture, self.frame, stroke, self._other_shapes, self._insets, self._in_drag
        )

    def words_and_labels(self) -> Picture:
        """A scene's labels take the room that the picture's own words leave."""
        words, others = self.words(), self._other_shapes
        if not self.callouts.wanted:
            return [*words]
        texts = [*words, *(shape for shape in others if isinstance(shape, Text))]
        covered = [*self._insets, *map(self._lettering.box_of, texts)]
        drawn, stroke = [*self.picture, *others], theme.current().stroke
        return [*words, *self.callouts.place(drawn, self.frame, stroke, covered)]

    def show_callouts(self, callouts: Sequence[Callout]) -> None:
        """They follow what they name, however it is redrawn."""
        if callouts != self.callouts.wanted:
            self.callouts.show(callouts)
            self._over.draw(self._over.shapes)

    @property
    def _other_shapes(self) -> Picture:
        return [shape for layer in self._in_the_way() for shape in layer.shapes]

    @property
    def _insets(self) -> list[Box]:
        boxes = (room_for_inset(s, self.frame) for s in self.picture if isinstance(s, Inset))
        return [(box.center().x(), box.center().y(), box.width(), box.height()) for box in boxes]

    def fit_legend(self) -> None:
        """Give the legend no more lines than it now needs, as when another picture begins."""
        self._legend_sized_for = None
        self._explain()

    @property
    def _in_drag(self) -> bool:
        """Whether more frames are sure to follow, the last of them at rest."""
        return False

    def _in_the_way(self) -> Sequence[Layer]:
        """The layers, other than the picture's, that words keep clear of."""
        return ()

    def _explain(self) -> None:
        """The legend's band does not shrink when entries go, so that the picture stays still."""
        parts, lines = self._surface.ci, self.legend.lines
        fewest, most = self._legend_lines()
        sized_for = parts.size(), theme.current()
        if sized_for == self._legend_sized_for:
            fewest, most = (
                (lines, lines) if self._is_held else (max(fewest, lines), max(most, lines))
            )
        self._legend_sized_for = sized_for
        room = Room(parts.width(), self.view_box.x(), fewest, most)
        if self._omitted.now != self._omitted.throughout:  # it has room for what is to come
            self.legend.explain(without(self._whole, self._omitted.throughout), self.frame, room)
            room = Room(parts.width(), self.view_box.x(), self.legend.lines, most)
        self.legend.explain(self.picture, self.frame, room)
        if parts.layout.getContentsMargins()[1] != (height := band_height(self.legend.lines)):
            parts.setContentsMargins(2, height, 8, 2)

    def _legend_lines(self) -> tuple[int, int]:
        """The fewest and the most lines that the legend's band may have."""
        return 0, max(1, int(_MOST_FOR_THE_LEGEND * self._surface.ci.height() / line_height()))

    def light(self, names: Collection[str], others: Picture) -> None:
        """Its shapes of these names glow, however it is redrawn. So do the `others`."""
        self._lit, self._lit_beside = names, others
        self.glow.draw(glow([*(shape for shape in self.picture if shape.name in names), *others]))

    def describe(self) -> list[str]:
        labels = (f"A label says: {callout.words}" for callout in self.callouts.wanted)
        return section(self.accessibleName(), [*picture_words(self.picture), *labels])

    @property
    def least_width(self) -> int:
        """That at which the title of its bottom axis is whole."""
        title = self._bottom.label
        return round(title.boundingRect().width()) + theme.em(5) if title.isVisible() else 0

    def paint_figure(self, painter: QPainter) -> None:
        """The scene that is on screen, without its caches, which are pixels."""
        self._surface.ci.layout.activate()  # the legend may have just asked for room
        self.exporting = True
        try:
            with self._uncached():
                self._surface.scene().render(painter, self._surface.range, self._surface.range)
        finally:
            self.exporting = False

    def paint_glow(self, painter: QPainter) -> None:
        """Draw only what is lit, at full strength and in its place in the figure."""
        painter.translate(self.view_box.scenePos())
        painter.setClipRect(self.bounds)
        ShapePainter(painter, self.frame).paint(self.glow.shapes)

    def showEvent(self, event: QShowEvent) -> None:
        scenes_in_sight.add(self._surface.scene())

    def hideEvent(self, event: QHideEvent) -> None:
        scenes_in_sight.discard(self._surface.scene())
        with self._uncached():  # which frees megabytes of pixels
            pass

    @contextmanager
    def _uncached(self) -> Iterator[None]:
        items: list[QGraphicsItem] = [self._left, self._bottom, self.legend, *self.layers]
        caches = {item: item.cacheMode() for item in items}
        try:
            for item in items:
                item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
            yield
        finally:
            for item, mode in caches.items():
                item.setCacheMode(mode)

    @contextmanager
    def at_size(self, size: QSize) -> Iterator[None]:
        try:
            with resized(self, size):
                self._settle()
                yield
        finally:
            self._settle()

    def _settle(self) -> None:
        """The labels size the box, which in turn decides the labels."""
        for _ in range(3):
            self.refresh()
            self._surface.ci.layout.activate()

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

    def set_axes(
        self,
        across: Axis,
        up: Axis,
        gaps: tuple[float, float],
        grid: Sequence[Decimal | None] = (None, None),
        ends: tuple[str, str] = ("", ""),
    ) -> None:
        """`gaps` are the least distances between labels, in ems; `grid` has its two steps.

        `ends` are short names, which stand at the far ends of the rulers in place of titles.
        """
        # As floats, since numpy takes an int of 2⁶⁴ or more for an object.
        window = float(across.low), float(across.high), float(up.low), float(up.high)
        frame = Frame(window, *self.box_size)
        if (wanted := (frame, across, up, ends, theme.current())) == self._framed:
            return
        for layer in self.layers:
            layer.prepareGeometryChange()
            layer.update()
        self.frame, self._framed, self.placed_words = frame, wanted, None
        self.bounds = QRectF(0, 0, frame.width, frame.height)
        self._explain()
        most = max(frame.width / theme.em(gaps[0]), 3)
        widest = self.label_width(axis_ticks(across, most, grid[0]))
        below = axis_ticks(across, min(most, frame.width / (widest + theme.em(1.5))), grid[0])
        beside = axis_ticks(up, max(frame.height / theme.em(gaps[1]), 3), grid[1])
        self._bottom.mark(across, below, grid[0], ends[0])
        self._left.mark(up, beside, grid[1], ends[1])
        # An AxisItem would size itself while it is painted, and so move the box in mid-frame.
        line, labels = theme.em(1.5), max(self.label_width(beside), theme.em(1.9))
        is_diagram = across.kind == up.kind == "bare" and not (across.title or up.title)
        self._bottom.setHeight(0 if is_diagram else 2 * line if across.title else line)
        self._left.setWidth(0 if is_diagram else labels + 10 + (line if up.title else 0))
        for ruler in (self._bottom, self._left):
            ruler.setOpacity(0 if is_diagram else 1)

    def label_width(self, ticks: Ticks) -> int:
        metrics = QFontMetrics(theme.tick_font())
        return max((metrics.horizontalAdvance(label) for _, label in ticks), default=0)

    @unless_shelved
    def _on_theme(self) -> None:
        self._surface.setBackground(theme.colour("paper"))
        self._left.use_theme()
        self._bottom.use_theme()
        self.refresh()

    def _on_resized(self) -> None:
        if not self._refreshing:
            self._refreshing = True
            try:
                self.refresh()
            finally:
                self._refreshing = False
