"""Makes what is printed reach a terminal or a file, on every system."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from statlearn_core import InputError


def prepare() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # a windowed program on Windows, unless this stream is redirected
            setattr(sys, name, _callers_console())
        elif isinstance(stream, io.TextIOWrapper) and stream.isatty():
            stream.reconfigure(errors="backslashreplace")
        elif isinstance(stream, io.TextIOWrapper):
            # The same bytes everywhere. Windows would use a code page, and end CSV rows in \r\r\n.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def write(text: str | bytes) -> None:
    """Prints it at once. A reader that has had enough, such as `head`, is no failure."""
    try:
        sys.stdout.write(text) if isinstance(text, str) else sys.stdout.buffer.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes the stream again as it exits, and would report the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise InputError(f"The output cannot be written. {error.strerror}.") from None


def _callers_console() -> TextIO:
    """Only with a flag: a plain window would otherwise be closed along with that console."""
    if sys.platform == "win32" and any(argument.startswith("-") for argument in sys.argv[1:]):
        import ctypes

        ctypes.windll.kernel32.AttachConsole(-1)  # the parent's
        with suppress(OSError):
            return open("CONOUT$", "w", encoding="utf-8", errors="backslashreplace")  # noqa: PTH123
    return Path(os.devnull).open("w", encoding="utf-8")
