"""Keeps a copy of unsaved work, and finds the copies that a killed process left behind."""

import contextlib
import uuid
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from statlearn_app.lesson.format import SUFFIX
from statlearn_app.runtime.saving import write_file
from statlearn_core import InputError

_DELAY_MS = 3000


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

    def __init__(self, parent: QObject, unsaved_work: Callable[[], bytes | None]) -> None:
        super().__init__(parent)
        self._unsaved_work = unsaved_work
        self._own: Copy | None = None
        self.orphan: Copy | None = None
        self._works = True
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write)

    @property
    def active(self) -> bool:
        return self._own is not None

    def begin(self, folder: Path) -> None:
        self._own, self.orphan = Copy.new(folder), Copy.orphan(folder)

    def write_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def write(self) -> None:
        if self._own is None:
            return
        try:
            if content := self._unsaved_work():
                self._own.write(content)
                self._works = True
            else:
                self._own.discard()
        except InputError as error:
            if self._works:
                self.failed.emit(f"Autosave does not work, so save often. {error}")
            self._works = False

    def adopt_orphan(self) -> None:
        """Its file becomes this window's own, so the work is on disk even if no write succeeds."""
        assert self._own and self.orphan
        self._own.discard()
        self._own, self.orphan = self.orphan, Copy.orphan(self.orphan.path.parent)

    def discard_orphan(self) -> None:
        assert self.orphan
        self.orphan.discard()
        self.orphan = Copy.orphan(self.orphan.path.parent)

    def end(self, keep: bool = False) -> None:
        """What is kept, and an offer that was not answered, are offered at the next start."""
        if self.orphan:
            self.orphan.release()
        if self._own:
            self._own.release() if keep else self._own.discard()
        self._own = self.orphan = None
