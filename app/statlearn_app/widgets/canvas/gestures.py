"""What happens on a canvas between pressing and releasing the mouse. Positions are pixels."""

from typing import Protocol

import numpy as np

from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.points import Indices, PointEdit, PointSet, shifted
from statlearn_app.drawing.shapes import Picture, Polygon
from statlearn_core.arrays import Floats, Ints

BRUSH_RADIUS = 36
SWEEP_RADIUS = 14
_CLICK_SLOP = 5  # a shaky click is still a click


class Canvas(Protocol):
    frame: Frame
    points: PointSet
    selection: Ints
    handles: Floats

    @property
    def box_size(self) -> tuple[float, float]: ...
    def pan(self, pixels: Floats) -> None: ...
    def place(self, pixels: Floats) -> Floats: ...
    def point_at(self, pixel: Floats) -> int | None: ...
    def select(self, indices: Indices) -> None: ...
    def click_point(self, index: int) -> None: ...
    def add_point(self, xy: Floats, label: int) -> None: ...
    def add_points(self, xy: Floats, label: int, text: str, gesture: object) -> None: ...
    def carry(self, move: "Move") -> None: ...
    def move_handle(self, index: int, to: Floats, gesture: object) -> None: ...
    def move_query(self, to: Floats | None, gesture: object) -> None: ...
    def request(self, edit: PointEdit, text: str, gesture: object) -> None: ...


class Gesture:
    def __init__(self, canvas: Canvas, start: Floats) -> None:
        self.canvas, self.start, self.last = canvas, start, start
        self.dragged = False
        self.token = object()  # joins this gesture's edits into one undo step
        self.moving: Ints = np.empty(0, dtype=np.int64)

    def move(self, to: Floats) -> None:
        self.dragged = self.dragged or bool(np.hypot(*(to - self.start)) > _CLICK_SLOP)
        if self.dragged:
            self.drag(to)
            self.last = to

    def drag(self, to: Floats) -> None:
        self.canvas.pan(to - self.last)

    def release(self) -> None:
        """Most gestures have done their work by now."""

    def picture(self) -> Picture:
        return []


class AddOrPan(Gesture):
    def __init__(self, canvas: Canvas, start: Floats, label: int) -> None:
        super().__init__(canvas, start)
        self._label = label

    def release(self) -> None:
        if not self.dragged:
            self.canvas.select([])
            self.canvas.add_point(self.canvas.place(self.start), self._label)


class Move(Gesture):
    """Drags one point, or the selection that it belongs to."""

    def __init__(self, canvas: Canvas, start: Floats, index: int) -> None:
        super().__init__(canvas, start)
        self.index = index
        self.moving = canvas.selection if index in canvas.selection else np.array([index])
        self._origins, self._anchor = canvas.points.xy[self.moving], canvas.points.xy[index]
        self._grip = canvas.frame.to_pixels(self._anchor) - start
        self.places, self.target = self._origins, self._anchor  # where the mouse has them

    def drag(self, to: Floats) -> None:
        if self.index not in self.canvas.selection:
            self.canvas.select([])
        target = self.canvas.place((to + self._grip).clip(0, self.canvas.box_size))
        places = shifted(self._origins, target - self._anchor)
        places[self.moving == self.index] = target
        self.places, self.target = places, target
        self.canvas.carry(self)

    def release(self) -> None:
        if not self.dragged:
            self.canvas.click_point(self.index)


class HandleDrag(Gesture):
    def __init__(self, canvas: Canvas, start: Floats, index: int) -> None:
        super().__init__(canvas, start)
        self._index = index
        self._grip = canvas.frame.to_pixels(canvas.handles[index]) - start

    def drag(self, to: Floats) -> None:
        place = self.canvas.place((to + self._grip).clip(0, self.canvas.box_size))
        self.canvas.move_handle(self._index, place, self.token)


class QueryDrag(Gesture):
    """Drags the query by its marker, which is at `held`, or else brings it to the pointer."""

    def __init__(self, canvas: Canvas, start: Floats, held: Floats | None) -> None:
        super().__init__(canvas, start)
        self._is_held = held is not None
        self._grip = np.zeros(2) if held is None else canvas.frame.to_pixels(held) - start

    def begin(self) -> None:
        """On a point it takes that point's own coordinates, which a mouse could not hit."""
        if not self._is_held:
            canvas, index = self.canvas, self.canvas.point_at(self.start)
            place = canvas.place(self.start) if index is None else canvas.points.xy[index]
            canvas.move_query(place, self.token)

    def drag(self, to: Floats) -> None:
        place = self.canvas.place((to + self._grip).clip(0, self.canvas.box_size))
        self.canvas.move_query(place, self.token)


class Sweep(Gesture):
    """Erases or flips each point that the pointer passes over."""

    def __init__(self, canvas: Canvas, start: Floats, erase: bool) -> None:
        super().__init__(canvas, start)
        self._erase = erase
        self._flipped: Ints = np.empty(0, dtype=np.int64)

    def begin(self) -> None:
        index = self.canvas.point_at(self.start)
        if index is not None:
            self._apply(np.array([index]))

    def drag(self, to: Floats) -> None:
        offsets = self.canvas.frame.to_pixels(self.canvas.points.xy) - self.last
        stroke = to - self.last
        along = (offsets @ stroke / (stroke @ stroke or 1)).clip(0, 1)
        near = np.hypot(*(offsets - np.outer(along, stroke)).T) <= SWEEP_RADIUS
        self._apply(np.setdiff1d(np.flatnonzero(near), self._flipped))

    def _apply(self, hit: Ints) -> None:
        if self._erase:
            self.canvas.request(lambda points: points.without(hit), "Erase points", self.token)
        else:
            self._flipped = np.append(self._flipped, hit)
            self.canvas.request(lambda points: points.flipped(hit), "Flip labels", self.token)


class Brush(Gesture):
    def __init__(self, canvas: Canvas, start: Floats, label: int) -> None:
        super().__init__(canvas, start)
        self._label, self._sprayed = label, start
        self._random = np.random.default_rng()

    def spray(self, centres: Floats) -> None:
        angles = self._random.uniform(0, 2 * np.pi, len(centres))
        radii = BRUSH_RADIUS * self._random.uniform(size=len(centres)) ** 0.6
        places = self.canvas.place(centres + (radii * [np.cos(angles), np.sin(angles)]).T)
        self.canvas.add_points(places, self._label, "Brush", self.token)

    def drag(self, to: Floats) -> None:
        count = int(np.hypot(*(to - self._sprayed)) // 9)
        if count:
            self.spray(np.linspace(self._sprayed, to, count + 1)[1:])
            self._sprayed = to


class Band(Gesture):
    """Selects the points in a box, on top of `kept`."""

    def __init__(self, canvas: Canvas, start: Floats, kept: Ints) -> None:
        super().__init__(canvas, start)
        self._kept = kept

    def drag(self, to: Floats) -> None:
        pixels = self.canvas.frame.to_pixels(self.canvas.points.xy)
        inside = (pixels >= np.minimum(self.start, to)) & (pixels <= np.maximum(self.start, to))
        self.canvas.select(np.union1d(self._kept, np.flatnonzero(inside.all(axis=1))))

    def release(self) -> None:
        if not self.dragged:
            index = self.canvas.point_at(self.start)
            self.canvas.select(self._kept if index is None else np.setxor1d(self._kept, [index]))

    def picture(self) -> Picture:
        (left, top), (right, bottom) = self.start, self.last
        corners = self.canvas.frame.to_data(
            [[left, top], [right, top], [right, bottom], [left, bottom]]
        )
        return [Polygon(corners, colour="accent", width=1, fill=0.08)]
