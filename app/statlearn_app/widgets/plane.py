"""A view of the plane with equal scale on both axes, which can be panned, zoomed and fitted."""

import math
from decimal import Decimal

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QNativeGestureEvent, QWheelEvent

from statlearn_app.runtime import theme
from statlearn_app.values.frame import Frame, finest_scale, fit
from statlearn_app.values.shapes import Text
from statlearn_app.values.ticks import linear_ticks, multiples, round_step
from statlearn_app.widgets.plot import Plot
from statlearn_core._arrays import Floats
from statlearn_core.tables.labelled import LARGEST_COORDINATE

_SMALLEST_GRID = 26  # pixels
_FILLED = 0.74  # of the view, after fitting
_COARSEST_SCALE = 1e11


class Plane(Plot):
    view_changed = Signal()

    def __init__(self) -> None:
        self._centre: Floats = np.zeros(2)
        self._per_pixel = 0.015
        self._fitted: Floats | None = np.zeros((0, 2))  # kept in view until the user moves it
        self._axis_names = ("x₁", "x₂")
        super().__init__()
        self._names = self.add_layer(2, cached=True)

    @property
    def grid_step(self) -> Decimal:
        return round_step(self._per_pixel * _SMALLEST_GRID)

    def rounded(self, xy: Floats, snap: bool = False) -> Floats:
        """To the grid, or to as few digits as a mouse can tell apart at this zoom."""
        fine = Decimal(1).scaleb(math.ceil(math.log10(self._per_pixel * 0.3)))
        step = self.grid_step if snap else fine
        counts = np.rint(xy / float(step))
        values = [float(step * int(count)) for count in counts.ravel()]
        return np.reshape(values, xy.shape).clip(-LARGEST_COORDINATE, LARGEST_COORDINATE)

    def fit(self, xy: Floats) -> None:
        self._fitted = np.array([xy.min(axis=0), xy.max(axis=0)]) if len(xy) else xy
        self.refresh()

    def pan(self, pixels: Floats) -> None:
        self._look_at(self._centre - pixels / self.frame.scale, self._per_pixel)

    def zoom(self, factor: float, pixel: Floats | None = None) -> None:
        anchor = self._centre if pixel is None else self.frame.to_data(pixel)
        per_pixel = min(max(self._per_pixel / factor, finest_scale(anchor)), _COARSEST_SCALE)
        self._look_at(anchor + (self._centre - anchor) * per_pixel / self._per_pixel, per_pixel)

    def name_axes(self, names: tuple[str, str]) -> None:
        if names != self._axis_names:
            self._axis_names = names
            self.refresh()

    def refresh(self) -> None:
        width, height = self.box_size
        if self._fitted is not None:
            # From the widget's size, since the box's own depends on the labels that result.
            room = (self.width() - 50) * _FILLED, (self.height() - 30) * _FILLED
            self._centre, self._per_pixel = fit(self._fitted, *room)
        self.frame = frame = Frame.centred(self._centre, self._per_pixel, width, height)
        left, right, bottom, top = frame.window
        step = self.grid_step
        widest = self.label_width(linear_ticks(left, right, step))
        label_step = round_step(self._per_pixel * max(theme.em(3), widest + theme.em(1.5)))
        if label_step % step:
            label_step *= 2
        across, up = (
            [float(value) for value in multiples(*ends, step)]
            for ends in ((left, right), (bottom, top))
        )
        grid = [self.grid_lines(across, up), self.grid_lines([0], [0], axes=True)]
        ticks = linear_ticks(left, right, label_step), linear_ticks(bottom, top, label_step)
        self.set_frame(frame, *ticks, grid)
        first, second = (name[:40] for name in self._axis_names)
        self._names.draw(
            [
                Text((right, bottom), first, (-6, 8), colour="muted"),
                Text((left, top), second, (8, -6), colour="muted"),
            ]
        )
        self.view_changed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), self.box_position(event.position()))

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom(max(0.1, 1 + event.value()), self.box_position(event.position()))
            return True
        return super().event(event)

    def _look_at(self, centre: Floats, per_pixel: float) -> None:
        self._centre = centre.clip(-LARGEST_COORDINATE, LARGEST_COORDINATE)
        self._per_pixel = max(per_pixel, finest_scale(self._centre))
        self._fitted = None
        self.refresh()
