"""Writing a file whole or not at all, and never over a file of another kind."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from statlearn_app.lesson.format import SUFFIX, is_lesson
from statlearn_core import InputError

_SIGNATURES = {b"\x89PNG": ".png", b"GIF8": ".gif", b"%PDF": ".pdf", b"\xff\xd8\xff": ".jpg"}


def write_file(path: Path, content: bytes) -> None:
    """Not by QSaveFile, which loses the cause of a failure."""
    target = Path(os.path.realpath(path))  # a link stays a link
    temporary = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        if path.is_fifo() or path.is_char_device():  # such as /dev/stdout
            path.write_bytes(content)
            return
        if objection := _objection(target, _kind(content) or path.suffix.lower()):
            raise InputError(f"{path.name} cannot be saved. {objection}")
        with temporary.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            with suppress(OSError):  # a memory stick has no permissions to copy
                shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        missing = isinstance(error, FileNotFoundError)
        cause = "Its folder does not exist" if missing else error.strerror
        raise InputError(f"{path.name} cannot be saved. {cause}.") from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def _kind(content: bytes) -> str:
    """The usual ending of such a file, where its first bytes tell."""
    if is_lesson(content):
        return SUFFIX
    return next((kind for mark, kind in _SIGNATURES.items() if content.startswith(mark)), "")


def _objection(target: Path, kind: str) -> str:
    ending = target.suffix.lower()
    if not target.exists():
        return f"Only a lesson may end in {SUFFIX}." if SUFFIX == ending != kind else ""
    if not target.is_file():
        return "It is a folder or a device, not a file."
    with target.open("r+b") as file:  # refused if it is write-protected
        start = file.read(100)
    if start and (_kind(start) or ending) != kind:
        return "It is a file of another kind, which would be lost. Choose another name."
    return ""
