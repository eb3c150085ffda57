"""A view of the plane, or of a number line in it, which can be panned, zoomed and fitted."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QNativeGestureEvent, QWheelEvent

from statlearn_app.drawing.charts import Axis
from statlearn_app.drawing.frame import Frame, extremes, finest_scale, fit, fit_each_axis
from statlearn_app.drawing.number_line import number_line
from statlearn_app.drawing.points import dropped
from statlearn_app.drawing.shapes import Segments, Window
from statlearn_app.drawing.ticks import axis_ticks, round_step
from statlearn_app.runtime import theme
from statlearn_app.widgets.plot.legend import band_height, line_height
from statlearn_app.widgets.plot.plot import Layer, Plot
from statlearn_core.arrays import Floats
from statlearn_core.tables.plotting import LARGEST_COORDINATE

_SMALLEST_GRID = 26  # pixels
_FILLED = 0.74  # of the view, after fitting
_COARSEST_SCALE = 1e11
_MOST_CROPPED = 0.09  # of the height, which is less than fitting leaves free above the points
_LONGEST_END, _LONGEST_TITLE = 3, 40  # characters, of an axis's name


class Plane(Plot):
    """One line is always kept for the legend. A further line crops the view, and moves nothing."""

    view_changed = Signal()

    def __init__(self, equal_scales: bool = True) -> None:
        self._equal_scales = equal_scales
        self.is_line = False
        self._centre: Floats = np.zeros(2)
        self._per_pixel: Floats = np.full(2, 0.015)
        self._fitted: Floats | None = np.zeros((0, 2))  # kept in view until the user moves it
        self._asked: Window | None = None  # likewise
        self._axis_names: tuple[str, ...] = ("x₁", "x₂")
        super().__init__()
        self._origin, self._line = self.add_layer(0), self.add_layer(2, cached=True)

    @property
    def grid_steps(self) -> list[Decimal]:
        return [round_step(size * _SMALLEST_GRID) for size in self._per_pixel.tolist()]

    def rounded(self, xy: Floats, snap: bool = False) -> Floats:
        """To the grid, or to as few digits as a mouse can tell apart at this zoom."""
        fine = [Decimal(1).scaleb(math.ceil(math.log10(size * 0.3))) for size in self._per_pixel]
        steps = self.grid_steps if snap else fine
        counts = np.rint(xy / np.array(steps, dtype=float)).ravel()
        values = [float(steps[at % 2] * int(count)) for at, count in enumerate(counts)]
        return np.reshape(values, xy.shape).clip(-LARGEST_COORDINATE, LARGEST_COORDINATE)

    @property
    def saved_window(self) -> Window:
        return self._asked or self._uncropped.window

    @property
    def is_fitted(self) -> bool:
        """To its places, and neither zoomed by the user nor framed by a lesson."""
        return self._fitted is not None and self._asked is None

    def show_window(self, window: Window) -> None:
        self._asked, self._fitted = window, np.reshape(window, (2, 2)).T
        self.refresh()

    def fit(self, xy: Floats) -> None:
        self._asked = None
        self._fitted = extremes(xy) if len(xy) else xy
        self.refresh()

    def pan(self, pixels: Floats) -> None:
        self._look_at(self._centre - pixels / self.frame.scale, self._per_pixel)

    def zoom(self, factor: float, pixel: Floats | None = None) -> None:
        anchor = self._centre if pixel is None else self.frame.to_data(pixel)
        shrink = min(1 / factor, _COARSEST_SCALE / self._per_pixel.max())
        shrink = max(shrink, (self._finest(anchor) / self._per_pixel).max())
        self._look_at(anchor + (self._centre - anchor) * shrink, self._per_pixel * shrink)

    def name_axes(self, names: tuple[str, ...]) -> None:
        if names != self._axis_names:
            self._axis_names = names
            self.refresh()

    def show_as_line(self, is_line: bool) -> None:
        """A number line has no second axis, and moves only sideways."""
        if is_line != self.is_line:
            self.is_line = is_line
            for ruler in (self._left, self._bottom):
                ruler.setVisible(not is_line)
            self._settle()

    def seen(self, xy: Floats) -> Floats:
        """Where these places are drawn."""
        return dropped(xy) if self.is_line else xy

    @contextmanager
    def at_size(self, size: QSize) -> Iterator[None]:
        """What the user has panned or zoomed to stays in view."""
        before = self._centre, self._per_pixel, self._fitted, self._asked
        if self._fitted is None:
            self.show_window(self._uncropped.window)
        with super().at_size(size):
            try:
                yield
            finally:
                self._centre, self._per_pixel, self._fitted, self._asked = before

    def _in_the_way(self) -> Sequence[Layer]:
        return [self._line]

    def _legend_lines(self) -> tuple[int, int]:
        return 1, 1 + int(_MOST_CROPPED * (self.height() - 50) / line_height())

    @property
    def _cropped(self) -> float:
        """The pixels that the legend's further lines take from the top."""
        return max(float(self.view_box.y()) - band_height(1), 0)

    @property
    def _uncropped(self) -> Frame:
        width, height = self.box_size
        return Frame.centred(self._centre, self._per_pixel, width, height + self._cropped)

    def refresh(self) -> None:
        width, height = self.box_size[0], self.box_size[1] + self._cropped
        if self._fitted is not None:
            # From the widget's size, since the box's own depends on the labels that result.
            room = (self.width() - 50) * _FILLED, (self.height() - 50) * _FILLED
            room = (self.width() * _FILLED, height) if self.is_line else room  # it has no rulers
            room = (width, height) if self._asked else room
            fitting = fit if self._equal_scales else fit_each_axis
            self._centre, per_pixel = fitting(self.seen(self._fitted), *room)
            self._per_pixel = np.ones(2) * per_pixel
        self._centre = self.seen(self._centre)
        left, right, bottom, top = self._uncropped.window
        top -= self._cropped * float(self._per_pixel[1])
        (self._draw_line if self.is_line else self._draw_axes)(left, right, bottom, top)
        self.view_changed.emit()

    def _draw_line(self, left: float, right: float, bottom: float, top: float) -> None:
        self.set_axes(Axis("", left, right, "bare"), Axis("", bottom, top, "bare"), (3, 3))
        across, room, step = Axis("", left, right), self.frame.width, self.grid_steps[0]
        most = max(room / theme.em(3), 3)
        widest = self.label_width(axis_ticks(across, most, step))
        ticks = axis_ticks(across, min(most, room / (widest + theme.em(1.2))), step)
        self._origin.draw([])
        self._line.draw(number_line(self.frame, ticks, self._axis_names[0][:40]))

    def _draw_axes(self, left: float, right: float, bottom: float, top: float) -> None:
        gaps = 3, (3 if self._equal_scales else 2)
        first, second = (name[:_LONGEST_TITLE] for name in self._axis_names)
        brief = max(len(first), len(second)) <= _LONGEST_END
        titles, ends = (("", ""), (first, second)) if brief else ((first, second), ("", ""))
        across, up = Axis(titles[0], left, right), Axis(titles[1], bottom, top)
        self.set_axes(across, up, gaps, self.grid_steps, ends)
        self._origin.draw(
            [Segments([(0, bottom), (left, 0)], [(0, top), (right, 0)], colour="border", width=1)]
        )
        self._line.draw([])

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), self.box_position(event.position()))

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom(max(0.1, 1 + event.value()), self.box_position(event.position()))
            return True
        return super().event(event)

    def _finest(self, centre: Floats) -> Floats:
        if self._equal_scales:
            return np.full(2, finest_scale(centre))
        return np.array([finest_scale(centre[:1]), finest_scale(centre[1:])])

    def _look_at(self, centre: Floats, per_pixel: Floats) -> None:
        self._centre = centre.clip(-LARGEST_COORDINATE, LARGEST_COORDINATE)
        self._per_pixel = np.maximum(per_pixel, self._finest(self._centre))
        self._fitted = self._asked = None
        self.refresh()
