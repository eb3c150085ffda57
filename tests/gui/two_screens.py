"""A lecture on a laptop and a projector. test_presenter.py runs it on a platform with those two."""

import sys
from unittest.mock import patch

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest

from statlearn_app.labs import registry
from statlearn_app.lesson.scene import SavedLab, Scene
from statlearn_app.runtime import desktop, theme
from statlearn_app.shell import application
from statlearn_app.shell.window.main_window import MainWindow

on_a_mac, bars_hidden = sys.argv[1] == "macOS", [False]
desktop.is_mac, desktop.hide_mac_bars = lambda: on_a_mac, bars_hidden.append
app = application.create()
laptop, projector = app.screens()
theme.apply("light")
window = MainWindow()
window.setGeometry(40, 50, 900, 520)
window.show()
before, workspace = window.geometry(), window.workspace
view = SavedLab(registry.model_of("shattering").initial())
scene = Scene(title="", lab="shattering", note="a\n\\pause\nb\n\\pause\nc", views=(view,))
workspace.document.show((scene,))


def press(widget, key):
    widget.activateWindow()
    app.processEvents()
    QTest.keySequence(widget, QKeySequence(key))
    app.processEvents()


def plug(*screens):
    """The platform cannot lose a screen, so Qt's list and its signal stand in for the cable."""
    with patch.object(QGuiApplication, "screens", lambda: list(screens)):
        app.primaryScreenChanged.emit(laptop)
        QTest.qWait(400)
        app.processEvents()


def fills_a_screen(widget):
    """A Mac's own full screen is never used."""
    frameless = bool(widget.windowFlags() & Qt.WindowType.FramelessWindowHint)
    manner = widget.isFullScreen(), frameless, bars_hidden[-1]
    fits = widget.geometry() == widget.screen().geometry()
    return fits and manner == (not on_a_mac, on_a_mac, on_a_mac)


def arrangement():
    desk = console.screen().name() if console.isVisible() else None
    assert fills_a_screen(window) and (not desk or fills_a_screen(console))
    return window.screen().name(), theme.current().text_size, desk, desk and console.text_size


try:
    press(window, "F5")
    stage, console = workspace.stage, workspace.front.presenter.tools.console
    assert arrangement() == ("projector", 30, "laptop", 14), arrangement()
    assert console.place.font().pixelSize() == 14
    press(console, "Right")
    press(window, "PgDown")
    press(console, "PgUp")
    document = window.view.document
    document.edit(what_if := replace(document.state, family="rays"), "What if")
    press(console, "S")
    assert arrangement() == ("laptop", 17, "projector", 27), arrangement()
    press(window, "S")
    plug(laptop)
    assert arrangement() == ("laptop", 17, None, None), arrangement()
    press(window, "N")
    assert console.isVisible() and not fills_a_screen(console) and fills_a_screen(window)
    plug(laptop, projector)
    assert arrangement() == ("projector", 30, "laptop", 14), arrangement()
    assert stage.place == (0, 1) and window.view.state == what_if
    press(console, "Ctrl+1")
    assert workspace.stage is None
    press(console, "Esc")
    assert workspace.stage is stage and theme.current().text_size == 30
    press(console, "Esc")
    assert window.geometry() == before and not window.isFullScreen(), window.geometry()
    assert theme.current() == theme.THEMES["light"] and not bars_hidden[-1]
    full_screen = "Meta+Ctrl+F" if on_a_mac else "F11"
    for key in (full_screen, "F5", "Esc"):
        press(window, key)
    assert fills_a_screen(window) and window.screen() is laptop
    press(window, full_screen)
    assert window.geometry() == before and not bars_hidden[-1], window.geometry()
finally:
    window.lessons.may_discard = lambda: True
    window.close()
