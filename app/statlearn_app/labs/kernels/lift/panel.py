"""The field in which a map is typed, and the space of three features, which can be turned."""

from typing import Any

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.drawing.description import picture_words, section
from statlearn_app.drawing.name_tags import name_tags
from statlearn_app.drawing.points import MOST_LETTERED, PointSet
from statlearn_app.drawing.shapes import Traced
from statlearn_app.drawing.space import Angle, Space, outline
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.kernels.state import State
from statlearn_app.runtime.hand import hand
from statlearn_app.text.numbers import Range, counted
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.plot.sketch import Sketch
from statlearn_app.widgets.strokes import pen
from statlearn_core import InputError
from statlearn_core.kernels import Features

Key = Qt.Key
_TURNS = {Key.Key_Left: (6, 0), Key.Key_Right: (-6, 0), Key.Key_Up: (0, -6), Key.Key_Down: (0, 6)}
_DEGREES_A_PIXEL = 0.45
_NO_POINTS = PointSet.of([])


class MapField(NumberField):
    """Its value is its text, once that can be read."""

    def __init__(self, view: LabView[State], name: str) -> None:
        super().__init__(Range(view.model.settings[name].caption, 0, 0))
        self._view = view

    def _parsed(self, text: str) -> Any:
        if Features(text).needs_the_plane and self._view.state.on_a_line:
            raise InputError("On a line, write the features in x alone, such as x, x^2.")
        return text

    def _written(self, value: Any) -> str:
        return str(value)


class SpaceView(Sketch):
    """Until the user turns it, it keeps to an angle from which the separation can be seen."""

    def __init__(self, _view: LabView[State]) -> None:
        super().__init__("The points after the map", bare=True)
        self.angle = Angle()
        self._space: Space | None = None
        self._selected: tuple[int, ...] = ()
        self._is_turned = False
        self._held_at: QPointF | None = None
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setToolTip(
            "Each axis has its own scale. Drag or press the arrow keys to turn it. "
            "A double click or Home turns it back."
        )

    def present(self, now: AnyShowing, space: Space | None) -> None:
        # On the stage, the arrow keys belong to the clicker.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if now.on_stage else Qt.FocusPolicy.StrongFocus)
        if space is None:
            self.draw(_NO_POINTS, [], outline(self.angle))
            return
        old, self._space = self._space, space
        self._selected = tuple(at for at in now.selection if at < len(space.points))
        if old is None or old.points.caption != space.points.caption:  # another map
            self.angle, self._is_turned = space.first_angle(), False
        elif space is not old and not self._is_turned:
            if len(old.points) != len(space.points):
                self.angle = space.first_angle()
            elif not space.shows_the_gap(self.angle):
                self.angle = space.first_angle(self.angle)
        self._redraw()

    def describe(self) -> list[str]:
        if not (self._space and self.picture):
            return []
        plane = ", with the plane on which the score is 0" if self._space.plane else ""
        told = f"{counted(len(self._space.points), 'point')} in three dimensions{plane}"
        return section(self.accessibleName(), [told, *picture_words(self.picture)])

    def _redraw(self) -> None:
        if not (space := self._space):
            return
        picture, points = space.picture(self.angle, self._selected), space.flat_points(self.angle)
        named = range(len(points)) if len(points) <= MOST_LETTERED else ()
        names = Traced(lambda _window: name_tags(points, named, self.frame, 9, []))
        self.draw(_NO_POINTS, [*picture, names], outline(self.angle))

    def _turn(self, around: float, above: float) -> None:
        self.angle, self._is_turned = self.angle.turned(around, above), True
        if self.picture:
            self._redraw()

    def _turn_back(self) -> None:
        if self._space and self.picture:
            self.angle, self._is_turned = self._space.first_angle(), False
            self._redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hand().take(self, object(), self._drop)
        self._held_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held_at is not None:
            way, self._held_at = event.position() - self._held_at, event.position()
            self._turn(-way.x() * _DEGREES_A_PIXEL, way.y() * _DEGREES_A_PIXEL)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        hand().let_go()

    def _drop(self) -> None:
        self._held_at = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._turn_back()

    def event(self, event: QEvent) -> bool:
        is_offer = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if isinstance(event, QKeyEvent) and is_offer and event.key() in (*_TURNS, Key.Key_Home):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if turn := _TURNS.get(Key(event.key())):
            self._turn(*turn)
        elif event.key() == Key.Key_Home:
            self._turn_back()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setPen(pen("accent", 1))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
