"""Keeps labs, scenes and parts of pages that are out of sight outside the window.

Qt restyles and measures every widget in a window, seen or not. Without the shelf, a new theme
takes three times as long once every lab has been visited, although pages are built only as needed.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from statlearn_app.runtime import theme

W = TypeVar("W", bound=QObject)

_IDLE_MS = 1500
_NEW_LOOK = QEvent.Type.ApplicationFontChange, QEvent.Type.ApplicationPaletteChange


class _Outside(QWidget):
    """It is never shown."""

    def __init__(self) -> None:
        super().__init__()
        self.put_off: dict[tuple[QObject, Callable[[Any], None]], None] = {}

    def event(self, event: QEvent) -> bool:
        """A view takes the new font and colours when it is put back."""
        return event.type() in _NEW_LOOK or super().event(event)


class Shelf(QObject):
    """Views that are `unused` move here one by one, or before a new theme."""

    def __init__(self, owner: QWidget, unused: Callable[[], Iterable[QWidget]]) -> None:
        super().__init__(owner)
        self._outside, self._unused = _Outside(), unused
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._put_one)
        theme.active.changing.connect(self._put_all)
        owner.destroyed.connect(self._outside.deleteLater)

    def tidy_soon(self) -> None:
        self._timer.start(_IDLE_MS)

    def holds(self, view: QWidget) -> bool:
        return view.parent() is self._outside

    def catch_up(self) -> None:
        """Call this when a view has been put back."""
        due, self._outside.put_off = self._outside.put_off, {}
        for widget, method in due:
            if not isValid(widget):
                continue
            if self._outside.isAncestorOf(_widget_of(widget)):
                self._outside.put_off[widget, method] = None
            else:
                method(widget)

    def _put_one(self) -> None:
        if waiting := next((view for view in self._unused() if not self.holds(view)), None):
            waiting.setParent(self._outside)
            self._timer.start(0)

    def _put_all(self) -> None:
        for view in self._unused():
            if not self.holds(view):
                view.setParent(self._outside)


def _widget_of(part: QObject) -> QWidget:
    widget = part if isinstance(part, QWidget) else part.parent()
    assert isinstance(widget, QWidget)
    return widget


def unless_shelved(method: Callable[[W], None]) -> Callable[[W], None]:
    """For a widget's or an action's answer to a new theme, which can wait until it is back."""

    @wraps(method)
    def now_or_later(widget: W) -> None:
        if isinstance(place := _widget_of(widget).window(), _Outside):
            place.put_off[widget, now_or_later] = None
        else:
            method(widget)

    return now_or_later
