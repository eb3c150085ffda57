"""Sets up the process for Qt and runs the window."""

import logging
import os
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QSettings,
    QSize,
    QStandardPaths,
    QTimer,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from statlearn_app.runtime import process, theme
from statlearn_app.runtime.overrides import protect_overrides
from statlearn_app.runtime.resources import resource
from statlearn_app.runtime.workers import wait_for_closed
from statlearn_app.shell import faults
from statlearn_app.shell.launch import Launch
from statlearn_app.shell.system_files import SystemFiles
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.widgets import screen_reader

_WINDOW_FRAME = QSize(0, 40)  # room for a title bar, whose height is unknown until it shows


class _Application(QApplication):
    file_opened = Signal(object)  # macOS sends a file to open as an event

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def prepare(app: QApplication) -> None:
    app.setApplicationName("StatLearn")
    app.setOrganizationName("StatLearn")
    app.setDesktopFileName("statlearn")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(resource("icons", "app.png"))))
    protect_overrides()
    screen_reader.install()
    process.tune()


def _log_qt_message(kind: QtMsgType, _context: object, text: str) -> None:
    if "propagateSizeHints" not in text:  # the offscreen platform says this of every window
        logging.getLogger("statlearn").warning("Qt: %s", text)


def create() -> _Application:
    qInstallMessageHandler(_log_qt_message)
    app = _Application(sys.argv[:1])
    prepare(app)
    return app


def run(launch: Launch) -> int:
    app = create()
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    faults.keep_log(Path(folder))
    settings = QSettings()
    remembered = str(settings.value("theme", ""))
    theme.choose(launch.theme or (remembered if remembered in theme.CHOICES else theme.SYSTEM))
    window = MainWindow(launch.first_lab, settings)

    faults.report_to(window)
    system_files = SystemFiles(window, launch, sys.argv)
    app.file_opened.connect(system_files.open)
    room = window.screen().availableSize() - _WINDOW_FRAME
    fits = window.size() == window.size().boundedTo(room)
    window.resize(window.size().boundedTo(room))
    window.show() if fits else window.showMaximized()
    window.lessons.protect(Path(folder) / "autosave")
    _keep_work_when_ended(app, window)
    launch.carry_out(window)
    window.preloading.start()
    status = app.exec()
    window.close()
    if not wait_for_closed(0):  # Python would wait for the thread, and Qt abort under it
        settings.sync()
        os._exit(status)
    return status


def _keep_work_when_ended(app: QApplication, window: MainWindow) -> None:
    """By logging out, or by a signal. The next start offers the work back."""
    lessons = window.lessons

    def end(number: int) -> None:
        lessons.secure()
        lessons.autosave.end(keep=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    app.commitDataRequest.connect(lessons.secure)
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            # From the event loop, since the signal may come in the middle of an edit.
            signal.signal(number, lambda got, _: QTimer.singleShot(0, partial(end, got)))
