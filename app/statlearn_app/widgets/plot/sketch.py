"""A small picture of the plane with equal scales and no axes."""

from collections.abc import Collection, Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from statlearn_app.drawing.callouts import Callout, Callouts
from statlearn_app.drawing.description import picture_words, section
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.glow import GLOW_OPACITY, glow
from statlearn_app.drawing.lettering import Lettering, without_words
from statlearn_app.drawing.name_tags import name_tags
from statlearn_app.drawing.omission import Omission, without
from statlearn_app.drawing.points import MOST_LETTERED, PointSet
from statlearn_app.drawing.shapes import Markers, Picture, marker_radius
from statlearn_app.runtime import theme
from statlearn_app.widgets.plot.painting import ShapePainter, text_size
from statlearn_app.widgets.strokes import guarded, pen
from statlearn_core.arrays import Floats

_ZOOM = 0.8


class Sketch(QWidget):
    def __init__(self, name: str, bare: bool = False) -> None:
        """A bare one has no border, and hardly a margin."""
        super().__init__()
        self._bare = bare
        self.points, self.picture = PointSet.of([]), Picture()
        self._whole, self._omitted = Picture(), Omission()
        self._around: Floats = np.empty((0, 2))
        self.lit: Collection[str] = ()
        self.callouts = Callouts(text_size)
        self.setAccessibleName(name)
        self.setMinimumHeight(70)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def draw(self, points: PointSet, picture: Picture, around: Floats) -> None:
        self.points, self._whole, self._around = points, picture, around
        self.picture = without(picture, self._omitted.now)
        self.update()

    def omit(self, omitted: Omission) -> None:
        """Leave these objects out, however it is redrawn."""
        if omitted != self._omitted:
            self._omitted = omitted
            self.draw(self.points, self._whole, self._around)

    def light(self, names: Collection[str]) -> None:
        """Its shapes of these names glow, however it is redrawn."""
        if names != self.lit:
            self.lit = names
            self.update()

    def show_callouts(self, callouts: Sequence[Callout]) -> None:
        if callouts != self.callouts.wanted:
            self.callouts.show(callouts)
            self.update()

    @property
    def frame(self) -> Frame:
        margin = min(theme.em(1.4 if self._bare else 2.4), self.height() / 4)
        return Frame.around(self._around, self.width(), self.height(), margin)

    def describe(self) -> list[str]:
        labels = (f"A label says: {callout.words}" for callout in self.callouts.wanted)
        return section(self.accessibleName(), [*picture_words(self.picture), *labels])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, guarded(painter):
            painter.fillRect(self.rect(), theme.colour("paper"))
            self._paint(painter, self.picture)

    def paint_glow(self, painter: QPainter) -> None:
        lit = [shape for shape in without_words(self.picture) if shape.name in self.lit]
        ShapePainter(painter, self.frame, _ZOOM).paint(glow(lit))

    def paint_figure(self, painter: QPainter) -> None:
        self._paint(painter, [shape for shape in self.picture if not shape.for_the_mouse])

    def _paint(self, painter: QPainter, picture: Picture) -> None:
        frame = self.frame
        count, radius = len(self.points), marker_radius(len(self.points))
        markers = Markers(self.points.xy, self.points.labels, radius)
        names = name_tags(
            self.points, range(count if count <= MOST_LETTERED else 0), frame, radius, picture
        )
        zoom, drawn = _ZOOM * theme.current().stroke, without_words(picture)
        painter.setOpacity(GLOW_OPACITY)
        self.paint_glow(painter)
        painter.setOpacity(1)
        ShapePainter(painter, frame, _ZOOM).paint(
            [
                *(shape for shape in drawn if not shape.above_points),
                markers,
                *(shape for shape in drawn if shape.above_points),
                *names,
                *Lettering(text_size).place(picture, frame, zoom, [markers, *names]),
                *self.callouts.place([*picture, markers, *names], frame, zoom, []),
            ]
        )
        painter.setPen(pen("border", 0 if self._bare else 1))
        painter.drawRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5))
