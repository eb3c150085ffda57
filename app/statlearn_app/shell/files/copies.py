"""The files in the autosave folder: a copy of a window's work, its origin, and its lock."""

import json
import os
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from statlearn_app.lesson.format import SUFFIX
from statlearn_app.runtime.saving import remove_file, write_file
from statlearn_app.shell.files.reading import LessonFile
from statlearn_core import InputError

# Qt sees at once that a lock's process on this computer is gone. A lock from another computer,
# or an empty one, can only be judged by its age, so a living owner keeps touching it.
STALE_MS = 60_000


class Copy:
    """An autosave file. Its lock tells other windows that its owner is alive."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._origin_path = path.with_suffix(".origin")
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(STALE_MS)

    @classmethod
    def new(cls, folder: Path) -> "Copy":
        return cls(folder / f"{uuid.uuid4().hex}{SUFFIX}")

    @property
    def origin(self) -> LessonFile | None:
        """The file that the work belongs to, as it was when its window last read or saved it."""
        try:
            noted = json.loads(self._origin_path.read_bytes())
            return LessonFile(Path(noted["path"]), bytes.fromhex(noted["sha256"]), None)
        except (OSError, ValueError, LookupError, TypeError):
            return None

    def newest_orphan(self) -> "Copy | None":
        """Of the other copies in its folder, the newest whose owner is gone."""
        with suppress(OSError):
            others = (path for path in self.path.parent.glob(f"*{SUFFIX}") if path != self.path)
            paths = sorted(others, key=lambda path: -path.stat().st_mtime)
            return next((copy for copy in map(Copy, paths) if copy.is_orphan()), None)
        return None

    def is_orphan(self) -> bool:
        """Leaves it unlocked, so that every window can offer it."""
        self._lock.tryLock(0)
        is_owned = self._lock.error() == QLockFile.LockError.LockFailedError
        self._lock.unlock()
        return not is_owned and self.path.exists()

    def write(self, content: Iterable[bytes], origin: LessonFile | None) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{error.strerror}.") from None
        self._hold()
        noted = _as_json(origin)
        if moved := noted != _as_json(self.origin):
            remove_file(self._origin_path)  # first, or a crash could pair it with other work
        write_file(self.path, content)
        if moved and origin:
            write_file(self._origin_path, noted)

    def take_over(self, orphan: "Copy") -> None:
        """Moves its files here. An owner that was only asleep then writes its own again."""
        self.discard()
        self._hold()
        with suppress(OSError):
            orphan.path.replace(self.path)
            orphan._origin_path.replace(self._origin_path)

    def show_life(self) -> bool:
        """Touches the lock. False if another window has meanwhile taken it for stale."""
        try:
            if self._lock.isLocked():
                os.utime(self._lock.fileName())
        except OSError:
            self.release()
            return False
        return True

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        remove_file(self.path)
        remove_file(self._origin_path)
        self.release()

    def _hold(self) -> None:
        if not self._lock.isLocked():
            self._lock.tryLock(0)


def _as_json(origin: LessonFile | None) -> bytes:
    noted = origin and {"path": str(origin.path), "sha256": origin.digest.hex()}
    return json.dumps(noted).encode()
