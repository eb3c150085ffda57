"""Sets up the process for Qt and runs the window."""

import logging
import sys
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QSettings,
    QStandardPaths,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon, QPixmapCache
from PySide6.QtWidgets import QApplication

from statlearn_app.runtime import theme
from statlearn_app.runtime.garbage import Collector
from statlearn_app.runtime.resources import resource
from statlearn_app.shell import faults
from statlearn_app.shell.launch import Launch
from statlearn_app.shell.window import MainWindow


class _Application(QApplication):
    file_opened = Signal(object)  # macOS sends a file dropped on the icon as an event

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
    QPixmapCache.setCacheLimit(128 * 1024)  # the default is too small for a canvas at 2× scale
    sys.setswitchinterval(0.0002)  # or a busy worker halves the frame rate
    Collector(app)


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
    theme.apply(launch.theme or (remembered if remembered in theme.THEMES else "light"))
    window = MainWindow(launch.first_lab, settings)

    faults.report_to(window)
    app.file_opened.connect(window.files.open)
    window.resize(window.size().boundedTo(window.screen().availableSize()))
    window.show()
    window.lessons.protect(Path(folder) / "autosave")
    launch.carry_out(window)
    status = app.exec()
    window.close()
    return status
