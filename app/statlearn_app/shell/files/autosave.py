"""Keeps a copy of unsaved work, and finds the copies that a killed process left behind."""

import contextlib
import threading
import uuid
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer, Signal

from statlearn_app.lesson.format import SUFFIX, Encoded
from statlearn_app.runtime.saving import write_file
from statlearn_core import InputError

_DELAY_MS = 3000
_QUICKLY_WRITTEN = 1024**2  # bytes of pictures


class Copy:
    """An autosave file. Its lock tells other instances that its owner is alive."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # a lock is stale when its process is gone, never by age

    @classmethod
    def new(cls, folder: Path) -> "Copy":
        return cls(folder / f"{uuid.uuid4().hex}{SUFFIX}")

    @classmethod
    def orphan(cls, folder: Path) -> "Copy | None":
        """The newest copy whose owner is gone."""
        with contextlib.suppress(OSError):
            paths = sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
            return next((copy for copy in map(cls, paths) if copy._lock.tryLock(0)), None)
        return None

    def write(self, content: bytes) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{error.strerror}.") from None
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        write_file(self.path, content)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink()
        self.release()


class Autosave(QObject):
    failed = Signal(str)
    _written = Signal(str)  # by the thread, with its problem if any

    def __init__(self, parent: QObject, unsaved_work: Callable[[], Encoded | None]) -> None:
        super().__init__(parent)
        self._unsaved_work = unsaved_work
        self._own: Copy | None = None
        self.orphan: Copy | None = None
        self._works = True
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write_smoothly)
        self._writer: threading.Thread | None = None
        self._written.connect(self._note, Qt.ConnectionType.QueuedConnection)

    @property
    def active(self) -> bool:
        return self._own is not None

    def begin(self, folder: Path) -> None:
        self._own, self.orphan = Copy.new(folder), Copy.orphan(folder)

    def write_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def write_smoothly(self) -> None:
        """A lesson with many pictures is written by a thread, or the window would stall."""
        if self._writer and self._writer.is_alive():
            self.write_soon()
        else:
            self._write(wait=False)

    def write(self) -> None:
        self._write(wait=True)

    def _write(self, wait: bool) -> None:
        self._join()
        if self._own is None:
            return
        try:
            work = self._unsaved_work()
        except InputError as error:
            self._note(str(error))
            return
        if work is None:
            self._own.discard()
        elif wait or work.picture_bytes <= _QUICKLY_WRITTEN:
            self._note(_problem_writing(self._own, work))
        else:
            own = self._own
            self._writer = threading.Thread(
                target=lambda: self._written.emit(_problem_writing(own, work)),
                name="statlearn-autosave",
            )
            self._writer.start()

    def adopt_orphan(self) -> None:
        """Its file becomes this window's own, so the work is on disk even if no write succeeds."""
        assert self._own and self.orphan
        self._join()
        self._own.discard()
        self._own, self.orphan = self.orphan, Copy.orphan(self.orphan.path.parent)

    def discard_orphan(self) -> None:
        assert self.orphan
        self.orphan.discard()
        self.orphan = Copy.orphan(self.orphan.path.parent)

    def end(self, keep: bool = False) -> None:
        """What is kept, and an offer that was not answered, are offered at the next start."""
        self._join()
        if self.orphan:
            self.orphan.release()
        if self._own:
            self._own.release() if keep else self._own.discard()
        self._own = self.orphan = None

    def _join(self) -> None:
        if self._writer:
            self._writer.join()

    def _note(self, problem: str) -> None:
        if problem and self._works:
            self.failed.emit(f"Autosave does not work, so save often. {problem}")
        self._works = not problem


def _problem_writing(copy: Copy, work: Encoded) -> str:
    try:
        copy.write(work.content())
    except InputError as error:
        return str(error)
    return ""
