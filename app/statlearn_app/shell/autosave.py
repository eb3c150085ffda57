"""Keeps a copy of unsaved work, and finds the copies that a killed process left behind."""

import contextlib
import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile

from statlearn_app.lesson.format import SUFFIX
from statlearn_app.runtime.saving import write_file
from statlearn_core import InputError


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
