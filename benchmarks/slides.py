"""Bringing a PDF of slides into a lesson, and saving and opening that lesson."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from benchmarks.driving import lab_with, longest_pause
from benchmarks.measuring import Row, Rows, mb, ms, require_same, seconds_for
from benchmarks.pace import slowness, timed
from statlearn_app.lesson.scene import MOST_SCENES
from statlearn_app.runtime import theme
from statlearn_app.shell.files.reading import read_file
from statlearn_app.teaching.importing.deck import scenes_of
from statlearn_app.teaching.importing.deck_replacing import replacement
from statlearn_core import InputError

_USUAL = 100  # pages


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


def _round_trip(deck: Path, pages: int) -> tuple[float, int, dict[str, float]]:
    """The import's time, the lesson's size, and the pauses."""
    lesson = deck.with_suffix(".statlearn")
    with lab_with("shattering") as window:
        start = time.perf_counter()
        pauses = {"importing": longest_pause(window, partial(window.files.open, deck))}
        took = time.perf_counter() - start
        imported = window.workspace.document.state
        steps: dict[str, Callable[[], object]] = {
            "saving": partial(window.lessons.save_to, lesson),
            "reopening": partial(window.files.open, lesson),
        }
        pauses |= {name: longest_pause(window, step) for name, step in steps.items()}
        reopened = window.workspace.document.state
        require_same(len(imported) == pages and reopened == imported, "the slides")
    return took, lesson.stat().st_size, pauses


def _refuse(deck: Path) -> None:
    try:
        read_file(deck, "shattering")
    except InputError as error:
        require_same("too many slides" in str(error), "the reason for refusing")
    else:
        require_same(False, "refusing the deck")


def _comparing(deck: Path) -> float:
    """With a lesson that holds the same slides in the opposite order."""
    slides = scenes_of(deck.read_bytes())
    start = time.perf_counter()
    change = replacement(slides[::-1], slides)
    took = time.perf_counter() - start
    require_same(change is not None and not (change.added or change.removed), "the slides found")
    return took


def pdf() -> Rows:
    slow = slowness()
    with tempfile.TemporaryDirectory() as folder:
        decks = {n: Path(folder) / f"{n}.pdf" for n in (_USUAL, MOST_SCENES, 10 * _USUAL)}
        for pages, deck in decks.items():
            _write_deck(deck, pages)
        usual, most = (_round_trip(decks[pages], pages) for pages in (_USUAL, MOST_SCENES))
        refusal = seconds_for(partial(_refuse, decks[10 * _USUAL]))
        few, many = (_comparing(decks[pages]) for pages in (_USUAL, MOST_SCENES))
    ratio, limit = most[0] / usual[0], 1.5 * MOST_SCENES / _USUAL
    yield Row(
        f"Importing a PDF of {MOST_SCENES} pages",
        f"{ms(most[0])}, {mb(most[1])} saved",
        f"{_USUAL} pages: {ms(usual[0])}, {mb(usual[1])} saved",
        f"{ratio:.1f}×",
        f"≤ {limit}×",
        ratio <= limit,
    )
    yield Row(
        f"Finding {MOST_SCENES} slides again in a recompiled PDF",
        ms(many),
        f"{_USUAL} slides: {ms(few)}",
        f"{many / few:.1f}×",
        f"≤ {limit}×",
        many / few <= limit,
    )
    work = f"Refusing a PDF of {10 * _USUAL:,} pages"
    yield Row(work, ms(refusal), "", "", "≤ 1,000 ms", refusal <= 1)
    for pages, (_, _, pauses) in ((_USUAL, usual), (MOST_SCENES, most)):
        for name, pause in pauses.items():
            yield timed(f"Longest pause: {name} {pages} pages", [pause], slow, 0.05)


BENCHMARKS = [pdf]
