"""Keeps a copy of unsaved work, and finds the copies that a killed process left behind."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from statlearn_app.labs import registry
from statlearn_app.lesson.format import in_pieces
from statlearn_app.lesson.scene import Lesson
from statlearn_app.shell.files.copies import STALE_MS, Copy
from statlearn_app.shell.files.reading import LessonFile
from statlearn_app.shell.files.writer import Writer
from statlearn_core import InputError

_DELAY_MS = 3000


class Work(NamedTuple):
    lesson: Lesson
    origin: LessonFile | None


class Autosave(QObject):
    failed = Signal(str)
    succeeded = Signal()
    writing = Signal()  # the time to write anything else that the end of the process would lose
    orphan_changed = Signal()

    def __init__(self, parent: QObject, unsaved_work: Callable[[], Work | None]) -> None:
        super().__init__(parent)
        self._unsaved_work = unsaved_work
        self._own: Copy | None = None
        self.orphan: Copy | None = None
        self._works = True
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write_smoothly)
        self._rounds = QTimer(self, interval=STALE_MS // 4)
        self._rounds.timeout.connect(self.do_round)
        self.writer = Writer(self)
        self._is_wanted_again = False  # once the copy that is being written is finished

    @property
    def active(self) -> bool:
        return self._own is not None

    def begin(self, folder: Path) -> None:
        self._own = Copy.new(folder)
        self._rounds.start()
        self._look_for_orphan()

    def do_round(self) -> None:
        """Keeps this window's lock fresh, and looks whether another's has gone stale."""
        if self._own and not self.writer.busy and not self._own.show_life():
            self.write_smoothly()
        if not (self.orphan and self.orphan.is_orphan()):
            self._look_for_orphan()

    def write_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def write_smoothly(self) -> None:
        """Bring the copy up to date in the background, or remove it if all is saved."""
        self.writing.emit()
        if self.writer.busy:
            self._is_wanted_again = True
        elif self._own:
            self.writer.start(partial(_update, self._own, self._unsaved_work()), self._note)

    def write(self) -> None:
        """The same, but wait until it is done."""
        self.write_smoothly()
        self.writer.finish()

    def adopt(self, orphan: Copy) -> None:
        """Its file becomes this window's own, so the work is on disk even if no write succeeds."""
        assert self._own
        self.writer.finish()
        self._own.take_over(orphan)
        self._look_for_orphan()

    def discard_orphan(self) -> None:
        if self.orphan and self.orphan.is_orphan():
            self.orphan.discard()
        self._look_for_orphan()

    def end(self, keep: bool = False) -> None:
        """What is kept, and an offer that was not answered, are offered at the next start."""
        self.writer.finish()
        self._rounds.stop()
        if self._own:
            self._own.release() if keep else self._own.discard()
        self._own = self.orphan = None

    def _look_for_orphan(self) -> None:
        before, self.orphan = self.orphan, self._own and self._own.newest_orphan()
        if before or self.orphan:
            self.orphan_changed.emit()

    def _note(self, outcome: Future[str]) -> None:
        if self._is_wanted_again:
            self._is_wanted_again = False
            self.write_smoothly()
        problem = outcome.result()
        if problem and self._works:
            self.failed.emit(f"Autosave does not work, so save often. {problem}")
        elif not problem:
            self.succeeded.emit()
        self._works = not problem


def _update(copy: Copy, work: Work | None) -> str:
    """Gives the problem, if there is one."""
    copy.show_life()  # a round passes over a copy that is being written
    try:
        copy.write(in_pieces(work.lesson, registry), work.origin) if work else copy.discard()
    except InputError as error:
        return str(error)
    return ""
