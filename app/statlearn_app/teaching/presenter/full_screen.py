"""A window that fills a screen, and its way back.

macOS leaves its own full screen slowly, Qt drops a request to enter it meanwhile, and a window
that is hidden there leaves a black screen. So on a Mac our windows never use it. They lose their
frame and take the screen's size instead.
"""

from typing import NamedTuple

from PySide6.QtCore import QByteArray, QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QWidget

from statlearn_app.runtime import desktop

_BARE = Qt.WindowType.FramelessWindowHint | Qt.WindowType.NoDropShadowWindowHint
_FRAMED = "framed"  # the property in which a bare window keeps its former geometry


class WindowPlace(NamedTuple):
    """Where a window was, so that it can go back."""

    geometry: QByteArray
    screen: QScreen
    was_bare: bool

    @classmethod
    def of(cls, window: QWidget) -> "WindowPlace":
        return cls(window.saveGeometry(), window.screen(), _is_bare(window))

    def take_back(self, window: QWidget) -> None:
        is_there = self.screen in QGuiApplication.screens()
        screen = self.screen if is_there else QGuiApplication.primaryScreen()
        if self.was_bare:
            fill(window, screen)
        else:
            leave(window)
            window.setScreen(screen)  # or one that was in full screen stays on the projector
            window.restoreGeometry(self.geometry)


def prepare(window: QWidget) -> None:
    """Prepare a window before it is shown. On a Mac, its green button then only enlarges it."""
    if desktop.is_mac():
        window.setWindowFlag(Qt.WindowType.WindowFullscreenButtonHint, False)


def toggle(window: QWidget) -> None:
    if not desktop.is_mac():
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
    elif _is_bare(window):
        leave(window)
    else:
        fill(window, window.screen())


def fill(window: QWidget, screen: QScreen) -> None:
    if desktop.is_mac():
        _fill_without_frame(window, screen)
        return
    if window.isVisible() and window.isFullScreen() and window.geometry() == screen.geometry():
        return
    if window.screen() is not screen or window.isFullScreen():
        # A window manager moves neither a full-screen nor a maximised window.
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setScreen(screen)
        window.setGeometry(middle_of(screen) if window.isVisible() else screen.geometry())
    window.showFullScreen()


def leave(window: QWidget) -> None:
    if _is_bare(window):
        _change_flags(window, window.windowFlags() & ~_BARE)
        window.restoreGeometry(window.property(_FRAMED))
    else:
        window.setWindowState(Qt.WindowState.WindowNoState)
    if desktop.is_mac():
        shown = filter(QWidget.isVisible, QApplication.topLevelWidgets())
        desktop.hide_mac_bars(any(map(_is_bare, shown)))


def middle_of(screen: QScreen) -> QRect:
    room = screen.availableGeometry()
    across, up = room.width() // 10, room.height() // 10
    return room.adjusted(across, up, -across, -up)


def _fill_without_frame(window: QWidget, screen: QScreen) -> None:
    if not _is_bare(window):
        window.setProperty(_FRAMED, window.saveGeometry())
        window.setWindowState(Qt.WindowState.WindowNoState)
        _change_flags(window, window.windowFlags() | _BARE)
    desktop.hide_mac_bars(True)
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    window.show()


def _is_bare(window: QWidget) -> bool:
    return window.windowFlags() & _BARE == _BARE


def _change_flags(window: QWidget, flags: Qt.WindowType) -> None:
    """Change the flags without `setWindowFlags`, which hides the window and all its parts."""
    window.overrideWindowFlags(flags)
    if handle := window.windowHandle():
        handle.setFlags(flags)
