"""Remakes docs/tour.gif from the running app: `.venv/bin/python scripts/tour.py`."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from statlearn_app.shell.cli.unattended import settle, unattended_window
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.widgets.export.animation import as_gif

TARGET = Path(__file__).resolve().parent.parent / "docs" / "tour.gif"
WIDTH = 880


def picture(window: MainWindow, frames: int = 1) -> list[QImage]:
    settle(window)
    image = window.grab().toImage().scaledToWidth(WIDTH, Qt.TransformationMode.SmoothTransformation)
    return [image.convertToFormat(QImage.Format.Format_RGB32)] * frames


def tour(window: MainWindow) -> Iterator[QImage]:
    view = window.labs.open("shattering")
    yield from picture(window, 6)
    view.browse(points=view.state.points.added((2, 1.5), 1))
    for place in np.linspace((2, 1.5), (0, 0), 8).round(2):
        view.browse(points=view.state.points.placed([3], place))
        yield from picture(window)
    yield from picture(window, 4)
    view = window.labs.open("perceptron")
    settle(window)
    stops = view.clicker_stops()
    assert stops
    for stop in range(1, stops.last + 1):
        stops.go(stop)
        yield from picture(window, 5)
    view = window.labs.open("pac")
    for variables in (5, 6, 7):
        view.document.show(replace(view.state, k=variables))
        yield from picture(window, 4)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with unattended_window(None, "light") as window:
        TARGET.write_bytes(as_gif(tour(window), 200))


if __name__ == "__main__":
    main()
