"""Bringing a PDF of slides into a lesson, and saving and opening that lesson."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from benchmarks.driving import lab_with, longest_pause
from benchmarks.measuring import Rows, require_same
from benchmarks.pace import frame, in_frames
from statlearn_app.lesson.scene import MOST_SCENES
from statlearn_app.runtime import theme


def _write_deck(path: Path, pages: int) -> None:
    """Lines of text, and on every fifth page a picture as hard to compress as a photograph."""
    writer, rng = QPdfWriter(str(path)), np.random.default_rng(1)
    writer.setPageSize(QPageSize(QSizeF(960, 540), QPageSize.Unit.Point))
    writer.setResolution(72)
    with QPainter(writer) as painter:
        painter.setFont(theme.font(1.8))
        for page in range(pages):
            if page:
                writer.newPage()
            lines = [f"With {n:,} examples the error falls" for n in rng.integers(1, 10**6, 12)]
            painter.drawText(QRectF(30, 20, 900, 500), Qt.AlignmentFlag.AlignLeft, "\n".join(lines))
            if page % 5 == 0:
                pixels = rng.bytes(160 * 120 * 3)
                photograph = QImage(pixels, 160, 120, QImage.Format.Format_RGB888)
                painter.drawImage(QRectF(560, 100, 360, 270), photograph)


def _round_trip(deck: Path) -> dict[str, float]:
    lesson, copies = deck.with_suffix(".statlearn"), deck.with_name("autosave")
    with lab_with("shattering") as window:
        lessons = window.lessons
        pauses = {"importing": longest_pause(window, partial(window.files.open, deck))}
        imported = window.workspace.document.state
        lessons.protect(copies)
        pauses["autosaving"] = longest_pause(window, lessons.autosave.write_smoothly)
        require_same(list(copies.glob("*.statlearn")), "there being an autosave")
        pauses["saving"] = longest_pause(window, partial(lessons.begin_save_to, lesson))
        require_same(lessons.path == lesson and not lessons.modified, "the lesson being saved")
        pauses["reopening"] = longest_pause(window, partial(window.files.open, lesson))
        reopened = window.workspace.document.state
        require_same(len(imported) == MOST_SCENES and reopened == imported, "the slides")
        require_same(reopened is not imported, "the lesson being read again")
    return pauses


def pdf() -> Rows:
    one_frame = frame()
    with tempfile.TemporaryDirectory() as folder:
        _write_deck(deck := Path(folder, "deck.pdf"), MOST_SCENES)
        pauses = _round_trip(deck)
    for name, pause in pauses.items():
        yield in_frames(f"Longest pause: {name} {MOST_SCENES} PDF pages", [pause], one_frame, 1)


BENCHMARKS = [pdf]
