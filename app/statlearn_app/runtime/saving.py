"""Writing a file whole or not at all, and only where `replacing` allows it."""

import os
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from statlearn_app.runtime import replacing
from statlearn_app.runtime.paths import real_path
from statlearn_core import InputError

_ON_WINDOWS = sys.platform == "win32"
_ACCESS_DENIED, _SHARING_VIOLATION = 5, 32  # Windows' error codes
_RETRIES, _PAUSE_SECONDS = 20, 0.05


@dataclass(frozen=True)
class Output:
    """A file to be written."""

    path: Path
    inputs: Collection[Path] = ()  # what it is made from, which it never replaces
    forced: bool = False  # whether the user has agreed to replace the file that is there

    def check(self, kind: str) -> None:
        """Refuses now what `write` would refuse after the slow work. `kind` is a usual ending."""
        with self._naming_the_cause():
            if not self._is_stream:
                self._check(real_path(self.path), kind)

    def work_at_risk(self, kind: str) -> str:
        """What the file is, if it can be replaced only when forced. `check` names other faults."""
        try:
            self._check(real_path(self.path), kind)
        except replacing.HoldsWorkError as error:
            return error.what
        except (InputError, OSError):
            pass
        return ""

    def write(self, content: bytes | Iterable[bytes]) -> None:
        """A large file may come in pieces, of which the first shows its kind."""
        pieces = iter([content] if isinstance(content, bytes) else content)
        with self._naming_the_cause():
            start = next(pieces)
            if self._is_stream:
                self.path.write_bytes(b"".join([start, *pieces]))
                return
            target = real_path(self.path)  # a link stays a link
            self._check(target, replacing.kind_of(start, self.path))
            _write_whole(target, chain([start], pieces))

    @property
    def _is_stream(self) -> bool:
        return self.path.is_fifo() or self.path.is_char_device()  # such as /dev/stdout

    def _check(self, target: Path, kind: str) -> None:
        if not target.parent.is_dir():
            raise InputError("Its folder does not exist.")
        if target.is_file() and not os.access(target, os.W_OK):
            raise InputError("It is write-protected.")
        _retry_while_held(lambda: replacing.check(target, kind, self.inputs, self.forced))

    @contextmanager
    def _naming_the_cause(self) -> Iterator[None]:
        try:
            yield
        except (InputError, OSError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            raise InputError(f"{self.path.name} cannot be saved. {cause}") from None


def write_file(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Writes a file that is the caller's own to replace, such as the open lesson's."""
    Output(path, forced=True).write(content)


def remove_file(path: Path) -> None:
    """Removes it if it exists and can be removed."""
    with suppress(OSError, InputError):
        _retry_while_held(path.unlink)


def _write_whole(target: Path, pieces: Iterable[bytes]) -> None:
    """Not by QSaveFile, which loses the cause of a failure."""
    temporary = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("xb") as file:
            for piece in pieces:
                file.write(piece)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            with suppress(OSError):  # a memory stick has no permissions to copy
                shutil.copymode(target, temporary)
        _retry_while_held(lambda: temporary.replace(target))
    finally:
        remove_file(temporary)


def _retry_while_held(work: Callable[[], object]) -> None:
    """On Windows, a virus scanner or OneDrive holds a fresh file for a moment."""
    for retry in range(_RETRIES + 1):
        if retry:
            time.sleep(_PAUSE_SECONDS)
        try:
            work()
        except OSError as error:
            if not _may_be_held(error):
                raise
        else:
            return
    raise InputError(
        "Windows denies access to it. If another program, such as Excel, has it open, "
        "close it there and try again."
    )


def _may_be_held(error: OSError) -> bool:
    """`open` gives no Windows code, but only a PermissionError."""
    code = getattr(error, "winerror", None)
    return code in (_ACCESS_DENIED, _SHARING_VIOLATION) or (
        _ON_WINDOWS and isinstance(error, PermissionError)
    )
