"""Keeps views that are out of sight outside the window.

Qt restyles and measures every widget in a window, seen or not. Without the shelf, a new theme
takes three times as long once every lab has been visited, although pages are built only as needed.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from statlearn_app.runtime import theme

W = TypeVar("W", bound=QWidget)

_IDLE_MS = 1500


class _Outside(QWidget):
    """It is never shown."""

    def __init__(self) -> None:
        super().__init__()
        self.put_off: dict[tuple[QWidget, Callable[[Any], None]], None] = {}


class Shelf(QObject):
    """Views that are `unused` move here one by one, or before a new theme."""

    def __init__(self, owner: QWidget, unused: Callable[[], Iterable[QWidget]]) -> None:
        super().__init__(owner)
        self._outside, self._unused = _Outside(), unused
        self._timer = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._timer.timeout.connect(self._put_one)
        theme.active.changing.connect(self._put_all)
        owner.destroyed.connect(self._outside.deleteLater)

    def tidy_soon(self) -> None:
        self._timer.start()

    def holds(self, view: QWidget) -> bool:
        return view.parent() is self._outside

    def catch_up(self) -> None:
        """Call this when a view has been put back."""
        due, self._outside.put_off = self._outside.put_off, {}
        for widget, method in due:
            if isValid(widget):
                method(widget)

    def _put_one(self) -> None:
        if waiting := [view for view in self._unused() if not self.holds(view)]:
            waiting[0].setParent(self._outside)
            self._timer.start()

    def _put_all(self) -> None:
        for view in self._unused():
            if not self.holds(view):
                view.setParent(self._outside)


def unless_shelved(method: Callable[[W], None]) -> Callable[[W], None]:
    """For a widget's answer to a new theme, which can wait until it is back."""

    @wraps(method)
    def now_or_later(widget: W) -> None:
        if isinstance(place := widget.window(), _Outside):
            place.put_off[widget, now_or_later] = None
        else:
            method(widget)

    return now_or_later
