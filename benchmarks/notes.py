"""Laying out and painting a note, beside the same note at a quarter of its length."""

from collections.abc import Callable
from functools import partial
from itertools import count

from PySide6.QtWidgets import QApplication

from benchmarks.measuring import Rows, in_turn, within
from statlearn_app.lesson.scene import LONGEST_NOTE
from statlearn_app.runtime import theme
from statlearn_app.text.note_markdown import LIMITS
from statlearn_app.text.older_notes import as_meant
from statlearn_app.widgets.typeset.note import Note

_COLUMNS = LIMITS["columns in a table"]
_ROW = "|a" * _COLUMNS + "|\n"
_HEAD = _ROW + "|-" * _COLUMNS + "|\n"
_HEIGHT = 40  # which no note fits, so that each is tried at the same number of sizes
_fresh = count()  # so that no cache helps


def _repeated(piece: str) -> tuple[Callable[[int], str], int]:
    return lambda times: piece * times, LONGEST_NOTE // len(piece)


# How to make each from a number of pieces, and the most pieces that a note can hold.
_NOTES: dict[str, tuple[Callable[[int], str], int]] = {
    "words": _repeated("A line can shatter *three* points.\n\n"),
    "formulas in one paragraph": (lambda times: "$x$ " * times, LIMITS["formulas and pictures"]),
    "too many formulas": _repeated("$x$ "),
    "different displays": (
        lambda times: "".join(f"$$x_{{{next(_fresh)}}}$$\n" for _ in range(times)),
        LIMITS["formulas and pictures"],
    ),
    "boxes": (lambda times: "> **Theorem.** a\n\n" * times, LIMITS["boxes and tables"]),
    "a wide table": (lambda times: _HEAD + _ROW * (times - 1), LIMITS["cells"] // _COLUMNS),
    "too many boxes": _repeated("> a\n\n"),
    "brackets": _repeated("\\("),
    "pauses": _repeated("a\n\\pause\n"),
    "unclosed formulas": _repeated("\\[ `a ``b $5 \\begin{a}\n\n"),
}


def _paint(make: Callable[[int], str], times: int) -> None:
    note = Note(1.5, text=as_meant(f"{next(_fresh)}\n\n{make(times)}"))
    note.setFixedSize(theme.PROJECTOR[0], _HEIGHT)
    note.grab()


def laying_out() -> Rows:
    _ = QApplication.instance() or QApplication([])
    theme.choose("light")
    for name, (make, most) in _NOTES.items():
        long, short = (partial(_paint, make, times) for times in (most, most // 4))
        yield within(f"The longest note of {name}", "a quarter of it", in_turn(long, short, 9), 5)


BENCHMARKS = [laying_out]
