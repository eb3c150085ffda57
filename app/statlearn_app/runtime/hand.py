"""The drag that is going on in a picture or on a slider. There is at most one."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

_Type = QEvent.Type


class _Drag(NamedTuple):
    widget: QWidget
    key_taker: QWidget
    gesture: object
    drop: Callable[[], None]


class Hand(QObject):
    """It ends a drag whose widget is hidden, since Qt would go on sending that the mouse."""

    cancelled = Signal(object)  # the gesture, whose edits should be taken back
    emptied = Signal()

    def __init__(self) -> None:
        super().__init__(QApplication.instance())
        self._drag: _Drag | None = None
        self._after_hiding = QTimer(self, singleShot=True, interval=0)  # a layout may show it again
        self._after_hiding.timeout.connect(self._let_go_if_unseen)

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    def holds(self, widget: QWidget) -> bool:
        return self._drag is not None and self._drag.widget is widget

    def take(
        self, widget: QWidget, gesture: object, drop: Callable[[], None] = lambda: None
    ) -> None:
        """Begin a drag. `drop` is called when it ends, however that comes about."""
        self.let_go()
        self._drag = _Drag(widget, QApplication.focusWidget() or widget.window(), gesture, drop)
        for watched in (widget, self._drag.key_taker):
            watched.installEventFilter(self)

    def let_go(self, cancels: bool = False) -> None:
        """End the drag where it is, or else take it back."""
        drag, self._drag = self._drag, None
        if drag is None:
            return
        for watched in filter(isValid, (drag.widget, drag.key_taker)):
            watched.removeEventFilter(self)
        if isValid(drag.widget):
            drag.drop()
        if cancels:
            self.cancelled.emit(drag.gesture)
        self.emptied.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.Hide:
            self._after_hiding.start()
        elif kind in (_Type.MouseMove, _Type.MouseButtonRelease):
            self._let_go_if_unseen()
        elif kind == _Type.WindowDeactivate:  # the release will go elsewhere
            self.let_go()
        elif isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            if kind == _Type.KeyPress:
                self.let_go(cancels=True)
            return True
        return False

    def _let_go_if_unseen(self) -> None:
        if self._drag and not (isValid(self._drag.widget) and self._drag.widget.isVisible()):
            self.let_go()


@cache
def hand() -> Hand:
    return Hand()
