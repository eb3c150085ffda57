"""From starting Python to the first frame, in fresh processes."""

import compileall
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import Rows, in_turn, require_same, within

# Both end at once after the frame, so that neither is charged for shutting down.
_UNTIL_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QGraphicsView

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and ready():
            QTimer.singleShot(0, lambda: (print("painted", flush=True), os._exit(0)))
        return False

def run_until_painted(*_):
    watch = Watch()
    for window in QApplication.topLevelWidgets():
        for view in window.findChildren(QGraphicsView):
            view.viewport().installEventFilter(watch)
    return run()

run, QApplication.exec = QApplication.exec, run_until_painted
"""
_EMPTY = """
import pyqtgraph
from PySide6.QtWidgets import QMainWindow
ready = lambda: True
app = QApplication([])
window = QMainWindow()
window.setCentralWidget(pyqtgraph.PlotWidget())
window.resize(1280, 720)
window.show()
app.exec()
"""
_APP = """
from statlearn_app.__main__ import main
def ready():
    windows = [w for w in QApplication.topLevelWidgets() if hasattr(w, "labs")]
    return "8 of 8" in windows[0].view.banner.verdict.text
main([])
"""


def _start(program: str, home: str) -> None:
    folders = {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
    command = [sys.executable, "-c", _UNTIL_PAINTED + program]
    done = subprocess.run(command, env=os.environ | folders, capture_output=True, timeout=60)
    require_same(b"painted" in done.stdout, f"painting a frame: {done.stderr.decode()}")


def launch() -> Rows:
    for folder in ("app", "statlearn_core"):
        compileall.compile_dir(Path(__file__).parent.parent / folder, quiet=1)
    with tempfile.TemporaryDirectory() as home:
        times = in_turn(partial(_start, _APP, home), partial(_start, _EMPTY, home), rounds=11)
    yield within("Launch to the first drawn lab", "an empty PlotWidget", times, 1.25)


BENCHMARKS = [launch]
