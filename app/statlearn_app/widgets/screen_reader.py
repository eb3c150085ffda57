"""What a screen reader gets. It asks, so nothing is worked out unless one is running."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import QAbstractItemView, QAccessibleWidget, QLabel, QLineEdit, QWidget

from statlearn_app.text.speech import spoken
from statlearn_app.widgets.describing import VEILED, Describable

_REST_MS = 400  # a drag or a run is spoken of only once it pauses
_MOST_LINES = 40  # of a picture's summary
_Role, _Text = QAccessible.Role, QAccessible.Text


@runtime_checkable
class Speaking(Protocol):
    """A part that is text."""

    def spoken_lines(self) -> list[str]: ...


@runtime_checkable
class Summarised(Protocol):
    """A picture that shows more than its description tells."""

    def summary(self) -> list[str]: ...


def veil(widget: QWidget, veiled: bool) -> None:
    """For a widget that is out of sight without being hidden. It is not read or copied."""
    widget.setProperty(VEILED, veiled)


def is_heard(widget: QWidget) -> bool:
    if not widget.isVisible():
        return False
    while not widget.property(VEILED):
        parent = widget.parentWidget()
        if parent is None or widget.isWindow():
            return not widget.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        widget = parent
    return False


def heard_lines(parts: Iterable[QWidget]) -> list[str]:
    heard = [part for part in parts if is_heard(part)]
    return [line for part in heard if isinstance(part, Speaking) for line in part.spoken_lines()]


def announce(widget: QWidget, text: str) -> None:
    if text and QAccessible.isActive() and is_heard(widget):
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Announcer(QTimer):
    """Says those of the parts' lines that are new, once they have come to rest."""

    def __init__(self, owner: QWidget, parts: Callable[[], Iterable[QWidget]]) -> None:
        super().__init__(owner, singleShot=True, interval=_REST_MS)
        self._owner, self._parts = owner, parts
        self._said: list[str] = []
        self.timeout.connect(self._say)

    def announce_soon(self) -> None:
        if QAccessible.isActive():
            self.start()

    def _say(self) -> None:
        before, self._said = self._said, heard_lines(self._parts())
        announce(self._owner, "\n".join(line for line in self._said if line not in before))


class _Group(QAccessibleWidget):
    """Qt would still list the parts of what is hidden."""

    def childCount(self) -> int:
        return super().childCount() if is_heard(self.widget()) else 0


class _Words(QAccessibleWidget):
    def text(self, kind: QAccessible.Text) -> str:
        return "\n".join(heard_lines([self.widget()])) if kind == _Text.Name else ""


class _Picture(QAccessibleWidget):
    def childCount(self) -> int:
        return 0

    def text(self, kind: QAccessible.Text) -> str:
        picture = self.widget()
        if kind != _Text.Description or not isinstance(picture, Describable):
            return spoken(super().text(kind))
        if not is_heard(picture):
            return ""
        lines = picture.summary() if isinstance(picture, Summarised) else picture.describe()
        lines = [line for line in lines if line != f"{picture.accessibleName()}:"]
        rest = [f"and {len(lines) - _MOST_LINES:,} more lines"] if len(lines) > _MOST_LINES else []
        return ".\n".join(spoken(line).rstrip(".") for line in lines[:_MOST_LINES] + rest)


def _interface(class_name: str, part: QObject) -> QAccessibleInterface | None:
    """Qt asks for each of the part's classes in turn, and knows its own controls."""
    if not isinstance(part, QWidget) or isinstance(part, QAbstractItemView | QLabel | QLineEdit):
        return None
    if isinstance(part, Speaking):
        return _Words(part, _Role.StaticText)
    if isinstance(part, Describable) and part.accessibleName():
        return _Picture(part, _Role.Graphic)
    if class_name in ("QWidget", "QFrame"):
        return _Group(part, _Role.Client)
    return None


@cache
def install() -> None:
    QAccessible.installFactory(_interface)
