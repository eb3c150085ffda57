"""The point canvas. It reports gestures as edits, and changes no points itself."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from statlearn_app.drawing.description import point_line
from statlearn_app.drawing.name_tags import name_tags
from statlearn_app.drawing.points import MOST_LETTERED, Indices, PointEdit, PointSet, shifted
from statlearn_app.drawing.shapes import (
    QUERY_RADIUS,
    Circle,
    Markers,
    Picture,
    Rings,
    Side,
    Text,
    marker_radius,
)
from statlearn_app.runtime import theme
from statlearn_app.runtime.hand import hand
from statlearn_app.text.markup import label_colour
from statlearn_app.text.numbers import short, vector
from statlearn_app.text.speech import spoken
from statlearn_app.widgets.canvas import gestures
from statlearn_app.widgets.canvas.in_hand import InHand
from statlearn_app.widgets.describing import points_as_drawn
from statlearn_app.widgets.plot.plane import Plane
from statlearn_app.widgets.plot.plot import Layer
from statlearn_app.widgets.screen_reader import announce
from statlearn_core.arrays import Bools, Floats, Ints

Tool = Literal["add", "flip", "erase", "brush", "select", "ask"]

Key, Modifier, Button = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
_NONE: Ints = np.empty(0, dtype=np.int64)


def class_legend(points: PointSet) -> Picture:
    return [
        Markers(np.empty((0, 2)), _NONE, 0, colour=label_colour(label), legend=name[:30])
        for label, name in zip((1, -1), points.caption.classes[::-1], strict=True)
    ]


class PointCanvas(Plane):
    edited = Signal(object, str, object)  # a PointEdit, its name, and the gesture it is part of
    carried = Signal(object, object)  # a dragged point's PointEdit, and a function that requests it
    let_go = Signal()  # no more steps of the drag will come
    handle_moved = Signal(int, object, object)  # its index, its new place, and the gesture
    query_moved = Signal(object, object)  # its new place or None, and the gesture
    selection_changed = Signal()
    point_clicked = Signal(int)
    pointed = Signal(str)  # the coordinates under the pointer

    def __init__(self, labelled: bool = True) -> None:
        """Without labels the points are x and y of a function, and each axis has its own scale."""
        self.labelled = labelled
        self.points = PointSet.of([])
        self.selection = _NONE
        self.tool: Tool = "add"
        self.label = 1
        self.snap = False
        self.adds_points = True  # if not, it takes only presses on a point or a handle
        self._gesture: gestures.Gesture | None = None
        self._pointer: Floats | None = None
        self._requesting = self._just_added = False
        self._radii: Floats | None = None
        self._hollow: Bools | None = None
        self._labels: Ints | None = None  # that are drawn in the place of the points' own
        self.names_all = True  # while the points are few
        self.needs_labels = True  # or else a point that is typed without one gets the tool's
        self.handle_line: Side | None = None  # dragging it anywhere drags the first handle
        self.handles: Floats = np.empty((0, 2))
        self.query: Floats | None = None  # where its marker is, if that can be dragged
        self._active_handle: int | None = None
        self._named: Sequence[int] = ()
        self._resting_key: object = None
        self._marks: Layer | None = None
        super().__init__(equal_scales=labelled)
        # While a point is dragged, the others stay in a cached layer.
        self._resting, self._moving = self.add_layer(4, cached=True), self.add_layer(5)
        self._marks, self._in_hand = self.add_layer(6), InHand(self)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAccessibleName("Point canvas")

    def show_points(
        self,
        points: PointSet,
        named: Sequence[int] = (),
        radii: Floats | None = None,
        hollow: Bools | None = None,
        labels: Ints | None = None,
    ) -> None:
        """`named` points get their name even in a set too large to name them all."""
        previous, self.points = self.points, points
        if points is not previous and not self._requesting:
            self._gesture = None  # an undo has pulled its points from under it
        self._named, self._radii, self._hollow = named, radii, hollow
        self._labels = labels
        if len(points) != len(previous):
            self.select([])
        self.name_axes(points.caption.axes)
        self._draw_points()

    def show_handles(self, handles: Floats) -> None:
        """Places that the user can drag to shape a hypothesis."""
        if len(handles) != len(self.handles):
            self._active_handle = None
            if isinstance(self._gesture, gestures.HandleDrag):
                self._gesture = None
        self.handles = self.seen(handles)

    def summary(self) -> list[str]:
        return [*self.describe(), *points_as_drawn(self._as_told, MOST_LETTERED)]

    @property
    def as_drawn(self) -> PointSet:
        return self.points if self._labels is None else self.points.relabelled(self._labels)

    @property
    def _as_told(self) -> PointSet:
        return self.as_drawn.first_feature if self.is_line else self.as_drawn

    def refresh(self) -> None:
        super().refresh()
        if self._marks:
            self._draw_marks()

    @property
    def _in_drag(self) -> bool:
        return self._gesture is not None

    def _in_the_way(self) -> Sequence[Layer]:
        return [self._line, self._resting, self._moving, self._marks] if self._marks else []

    def select(self, indices: Indices) -> None:
        chosen = np.asarray(indices, dtype=np.int64)
        if not np.array_equal(chosen, self.selection):
            self.selection, self._active_handle = chosen, None
            self._draw_marks()
            self.selection_changed.emit()

    def request(self, edit: PointEdit, text: str, gesture: object = None) -> None:
        self._requesting = True
        try:
            self.edited.emit(edit, text, gesture)
        finally:
            self._requesting = False

    def place(self, pixels: Floats) -> Floats:
        return self.seen(self.rounded(self.frame.to_data(pixels), self.snap))

    def point_at(self, pixel: Floats) -> int | None:
        if not len(self.points):
            return None
        reach = marker_radius(len(self.points)) * theme.current().stroke + 4
        (x, _), xy = self.frame.to_data(pixel), self.points.xy
        near = np.flatnonzero(np.abs(xy[:, 0] - x) <= (reach + 1) / self.frame.scale[0])[::-1]
        distances = np.hypot(*(self.frame.to_pixels(xy[near]) - pixel).T)  # the topmost first
        return int(near[distances.argmin()]) if (distances <= reach).any() else None

    def _handle_at(self, pixel: Floats) -> int | None:
        distances = np.hypot(*(self.frame.to_pixels(self.handles) - pixel).T)
        return int(distances.argmin()) if (distances <= 12 * theme.current().stroke).any() else None

    def _on_query(self, pixel: Floats) -> bool:
        if self.query is None or self.tool in ("flip", "brush"):
            return False
        away = np.hypot(*(self.frame.to_pixels(self.query) - pixel))
        return bool(away <= (QUERY_RADIUS + 1) * theme.current().stroke)

    def _on_handle_line(self, pixel: Floats) -> bool:
        if self.handle_line is None or self.tool not in ("add", "select"):
            return False
        distance = self.frame.to_data(pixel) @ self.handle_line[:2] + self.handle_line[2]
        return bool(abs(distance) * self.frame.scale[0] <= 5)

    def add_point(self, xy: Floats, label: int) -> None:
        self._just_added = True
        self.add_points(xy, label, "Add point")

    def add_points(self, xy: ArrayLike, label: int, text: str, gesture: object = None) -> None:
        """On a number line, their other coordinates are 0."""

        def added(points: PointSet) -> PointSet:
            blank = np.zeros((len(np.atleast_2d(xy)), points.dimension))
            return points.added(self._completed(xy, blank), label)

        self.request(added, text, gesture)

    def move_points(self, indices: Indices, xy: ArrayLike, text: str, gesture: object) -> None:
        self.request(self._moved(indices, xy), text, gesture)

    def carry(self, move: gestures.Move) -> None:
        """The view decides when the points follow, and a step of a drag that is over is void."""
        moved = self._moved(move.moving, move.places)

        def edit(points: PointSet) -> PointSet:
            return moved(points) if self._gesture is move else points

        def request() -> None:
            if self._gesture is move:
                text = "Move points" if len(move.moving) > 1 else "Move point"
                self.request(moved, text, move.token)

        self.carried.emit(edit, request)

    def show_lag(self, lags: bool) -> None:
        """While the dragged points are behind the mouse, a pale copy of them is under it."""
        move = self._gesture
        if lags and isinstance(move, gestures.Move):
            labels = self.points.labels if self._labels is None else self._labels
            self._in_hand.hold(Markers(move.places, labels[move.moving], self._radius))
        else:
            self._in_hand.hide()

    def _moved(self, indices: Indices, xy: ArrayLike) -> PointEdit:
        """On a number line, they keep their other coordinates."""
        return lambda points: points.placed(
            indices, self._completed(xy, points.xy[np.asarray(indices)])
        )

    def _completed(self, xy: ArrayLike, others: Floats) -> ArrayLike:
        return np.hstack([np.atleast_2d(xy)[:, :1], others[:, 1:]]) if self.is_line else xy

    def click_point(self, index: int) -> None:
        self.select([index])
        self.point_clicked.emit(index)

    def move_handle(self, index: int, to: Floats, gesture: object) -> None:
        self.handle_moved.emit(index, to, gesture)

    def move_query(self, to: Floats | None, gesture: object) -> None:
        self.query_moved.emit(to, gesture)

    def flip_selection(self) -> None:
        self.request(lambda points: points.flipped(self.selection), "Flip labels")

    def erase_selection(self) -> None:
        self.request(lambda points: points.without(self.selection), "Erase points")

    def clear(self) -> None:
        self.request(lambda points: points.without(range(len(points))), "Clear points")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self.box_position(event.position())
        inside = (at >= 0).all() and (at <= self.box_size).all()
        if not (self.adds_points or self._gesture or (inside and self._holds(event, at))):
            event.ignore()
        elif self._gesture is None and inside:
            self._just_added = False
            gesture = self._gesture_for(event, at)
            hand().take(self, gesture.token, self._drop)
            self._gesture = gesture
            if isinstance(gesture, gestures.Sweep | gestures.QueryDrag):
                gesture.begin()
            elif isinstance(gesture, gestures.Brush):
                gesture.spray(np.tile(at, (5, 1)))
            self._draw_points()

    def _holds(self, event: QMouseEvent, at: Floats) -> bool:
        on_something = self.point_at(at) is not None or self._handle_at(at) is not None
        on_something = on_something or self._on_query(at)
        return event.button() == Button.LeftButton and (on_something or self._on_handle_line(at))

    def _gesture_for(self, event: QMouseEvent, at: Floats) -> gestures.Gesture:
        index = self.point_at(at)
        other = event.button() == Button.RightButton or bool(
            event.modifiers() & Modifier.AltModifier
        )
        other = other and self.labelled
        label = -self.label if other else self.label
        if event.button() == Button.MiddleButton or event.modifiers() & Modifier.ControlModifier:
            return gestures.Gesture(self, at)
        if event.modifiers() & Modifier.ShiftModifier:
            return gestures.Band(self, at, self.selection)
        if self._on_query(at) and self.tool == "erase":
            self.move_query(None, None)
            return gestures.Gesture(self, at)
        if self._on_query(at):
            return gestures.QueryDrag(self, at, self.query)
        if (handle := self._handle_at(at)) is not None:
            return gestures.HandleDrag(self, at, handle)
        if self.tool == "ask":
            return gestures.QueryDrag(self, at, None)
        if self.tool == "brush":
            return gestures.Brush(self, at, label)
        if self.tool in ("erase", "flip") or (other and index is not None):
            return gestures.Sweep(self, at, erase=self.tool == "erase")
        if index is not None:
            return gestures.Move(self, at, index)
        if self._on_handle_line(at):
            return gestures.HandleDrag(self, at, 0)
        if self.tool == "select":
            return gestures.Band(self, at, _NONE)
        return gestures.AddOrPan(self, at, label)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.point_at(self.box_position(event.position()))
        plain = event.button() == Button.LeftButton and not event.modifiers()
        plain = plain and not self._on_query(self.box_position(event.position()))
        if index is None or not plain or self.tool not in ("add", "select"):
            self.mousePressEvent(event)
        elif self.labelled and not self._just_added:
            self.select([])
            self.request(lambda points: points.flipped([index]), "Flip label")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = at = self.box_position(event.position())
        if self._gesture and not event.buttons():  # the release went to another window
            self.let_go.emit()
            hand().let_go()
        if self._gesture:
            self._gesture.move(at)
        if isinstance(move := self._gesture, gestures.Move) and move.dragged:
            # The point may still be on its way, so this is not a search under the pointer.
            self.pointed.emit(f"{self.points.name(move.index)} {self._written(move.target, 9)}")
            return
        index = self.point_at(at)
        if index is None:
            self.pointed.emit(self._written(self.place(at), 15))
        else:
            place = self._written(self.points.xy[index], 9)
            self.pointed.emit(f"{self.points.name(index)} {place}")
        movable = index is not None and self.tool in ("add", "select")
        movable = movable or self._handle_at(at) is not None or self._on_handle_line(at)
        movable = movable or self._on_query(at)
        cursor = Qt.CursorShape.OpenHandCursor if movable else Qt.CursorShape.CrossCursor
        if cursor != self.cursor().shape():
            self.setCursor(cursor)
        if self.tool == "brush" or (self._gesture and self._gesture.picture()):
            self._draw_marks()

    def _written(self, xy: Floats, digits: int) -> str:
        return short(float(xy[0]), digits) if self.is_line else vector(xy.tolist(), digits)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.let_go.emit()
        gesture, self._gesture = self._gesture, None
        event.setAccepted(gesture is not None)
        if gesture:
            gesture.release()
        hand().let_go()

    def _drop(self) -> None:
        """The points stay where they were last seen, so a step that is on its way is void."""
        self._gesture = None
        self.let_go.emit()
        self._draw_points()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.pointed.emit("")
        self._draw_marks()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = Key(event.key()), len(self.points)
        if self._gesture:
            return
        if key in _ARROWS and event.modifiers() & Modifier.ControlModifier:
            self.pan(np.array(_ARROWS[key]) * (-60, 60))
        elif key in _ARROWS and event.modifiers() & Modifier.AltModifier:
            self._nudge(np.array(_ARROWS[key]))
        elif key == Key.Key_H and len(self.handles):
            following = 0 if self._active_handle is None else self._active_handle + 1
            self.select([])
            self._active_handle = following % len(self.handles)
            self._draw_marks()
        elif key in (Key.Key_Comma, Key.Key_Period) and count:
            step = 1 if key == Key.Key_Period else -1
            start = self.selection[-1] if len(self.selection) else min(0, -step)
            self.select([(start + step) % count])
            self._say_selection()
        elif (
            key in (Key.Key_A, Key.Key_Insert) and not event.modifiers() & Modifier.ControlModifier
        ):
            self.add_point(self.place(np.array(self.box_size) / 2), self.label)
            self.select(range(count, len(self.points)))
            self._say_selection()
        elif key == Key.Key_Escape and len(self.selection):
            self.select([])
        else:
            event.ignore()

    def _nudge(self, way: Floats) -> None:
        step = np.array([size if self.snap else size / 5 for size in self.grid_steps], dtype=float)
        if (handle := self._active_handle) is not None:
            self.move_handle(handle, shifted(self.handles[handle], way * step), "nudge handle")
        elif self.tool == "ask" and self.query is not None and not len(self.selection):
            self.move_query(shifted(self.query, way * step), "nudge query")
        if not len(self.selection):
            return
        chosen, places = self.selection, shifted(self.points.xy[self.selection], way * step)
        self.move_points(chosen, places, "Move points", ("nudge", chosen.tobytes()))
        self._say_selection()

    def _say_selection(self) -> None:
        if len(self.selection) == 1:
            announce(self, spoken(point_line(self._as_told, int(self.selection[0]))))

    @property
    def _radius(self) -> float:
        radius = marker_radius(len(self.points))
        return radius if self.labelled else min(radius, 5)

    def _draw_points(self) -> None:
        points = self.points
        labels = points.labels if self._labels is None else self._labels
        moving = self._gesture.moving if self._gesture else _NONE
        radius = self._radius

        def markers(indices: Ints) -> Picture:
            hollow = np.zeros(len(indices), bool) if self._hollow is None else self._hollow[indices]
            return [
                Markers(
                    points.xy.take(group, axis=0),
                    labels[group],
                    radius if self._radii is None else radius * self._radii[group],
                    hollow=is_hollow,
                )
                for group, is_hollow in ((indices[hollow], True), (indices[~hollow], False))
                if len(group)
            ]

        key = (
            self._gesture if len(moving) else points,
            *(
                style is None or style.tobytes()
                for style in (self._radii, self._hollow, self._labels)
            ),
        )
        if key != self._resting_key:
            self._resting_key = key
            self._resting.draw(markers(np.delete(np.arange(len(points)), moving)))
        self._moving.draw(markers(moving))
        self._draw_marks()

    def _draw_marks(self) -> None:
        points, radius = self.points, marker_radius(len(self.points))
        named = (
            range(len(points))
            if len(points) <= MOST_LETTERED and self.labelled and self.names_all
            else sorted({*self._named})
        )
        chosen = Rings(points.xy[self.selection], radius + 5, colour="accent", width=1.5, fill=0.12)
        marks: Picture = [
            *([chosen] if len(self.selection) else []),
            *name_tags(points, named, self.frame, radius, self.picture, self.is_line, self._radii),
            *self._handle_marks(),
        ]
        if self._gesture:
            marks += self._gesture.picture()
        if self.tool == "brush" and self._pointer is not None:
            reach = gestures.BRUSH_RADIUS / self.frame.scale[0]
            centre = self.frame.to_data(self._pointer)
            marks.append(Circle(centre, reach, colour=label_colour(self.label), width=1))
        if self._marks:
            self._marks.draw(
                [m if isinstance(m, Text) else replace(m, for_the_mouse=True) for m in marks]
            )

    def _handle_marks(self) -> Picture:
        if not len(self.handles):
            return []
        active = [] if self._active_handle is None else [self._active_handle]
        return [
            Rings(self.handles, 7, colour="paper", width=0, fill=1),
            Rings(self.handles, 7, colour="weight", width=3),
            Rings(self.handles[active], 12, colour="accent", width=1.5, fill=0.12),
        ]
