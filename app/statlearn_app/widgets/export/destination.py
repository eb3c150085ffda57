"""Asks where to save something, makes it with a way to cancel, and writes it."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QProgressDialog, QWidget

from statlearn_app.runtime.saving import write_file
from statlearn_core.progress import Interrupted, watching

_QUIET_SECONDS = 0.3


def ask_where(parent: QWidget, title: str, proposed: str) -> Path | None:
    """A name typed without the proposed ending gets it."""
    suffix = Path(proposed).suffix
    name, _ = QFileDialog.getSaveFileName(
        parent, title, proposed, f"{suffix[1:].upper()} (*{suffix})"
    )
    if not name:
        return None
    if Path(name).suffix.lower() == suffix:
        return Path(name)
    path = Path(name + suffix)
    question = "A file of that name and this kind exists. Replace it?"
    replaces = (
        not path.exists()
        or QMessageBox.question(parent, title, question) == QMessageBox.StandardButton.Yes
    )
    return path if replaces else None


def export(parent: QWidget, proposed: str, make: Callable[[], bytes]) -> Path | None:
    """The file written, or None if cancelled. `make` may draw, so it runs on this thread."""
    path = ask_where(parent, "Export", proposed)
    if path is None:
        return None
    dialog = QProgressDialog("Exporting…", "Cancel", 0, 101, parent)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    due = time.monotonic() + _QUIET_SECONDS

    def show_progress(fraction: float | None) -> None:
        nonlocal due
        if fraction is not None and time.monotonic() > due:
            dialog.show()
            dialog.setValue(round(100 * fraction))
            QApplication.processEvents()
            due = time.monotonic() + 0.03
        if dialog.wasCanceled():
            raise Interrupted

    try:
        with watching(show_progress):
            write_file(path, make())
    except Interrupted:
        return None
    finally:
        dialog.reset()
        dialog.deleteLater()
    return path
