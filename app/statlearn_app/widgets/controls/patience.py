"""Slow work on the window's own thread, with its progress and a way to cancel it."""

import time
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from statlearn_core.progress import Interrupted, watching

T = TypeVar("T")

_QUIET_SECONDS = 0.3


def with_progress(parent: QWidget, text: str, work: Callable[[], T]) -> T | None:
    """None if it was cancelled."""
    dialog = QProgressDialog(text, "Cancel", 0, 101, parent)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    due = time.monotonic() + _QUIET_SECONDS

    def show_progress(fraction: float | None) -> None:
        nonlocal due
        if fraction is not None and time.monotonic() > due:
            dialog.show()
            with watching(lambda _fraction: None):  # what Qt calls is no part of the work
                dialog.setValue(round(100 * fraction))
                QApplication.processEvents()
            due = time.monotonic() + 0.03
        if dialog.wasCanceled():
            raise Interrupted

    try:
        with watching(show_progress):
            return work()
    except Interrupted:
        return None
    finally:
        dialog.reset()
        dialog.deleteLater()
