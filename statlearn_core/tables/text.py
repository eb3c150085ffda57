"""From a file on disk to its lines of text."""

import codecs
import re
from pathlib import Path

from statlearn_core._checks import InputError

MOST_BYTES = 64 * 1024**2

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = re.compile("\r*\n|\r")


def read_lines(path: Path) -> list[str]:
    data = _read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("It is a workbook or an archive. Save the sheet as CSV and open that.")
    text = _decode(data).rstrip("\x1a")  # DOS marks the end of a file
    if _CONTROL.search(text):
        raise InputError("It is a binary file, not text.")
    if not text.strip():
        raise InputError("It is empty.")
    return _LINE_END.split(text)


def _read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError("It is a folder or a device, not a file.")
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"It is larger than the limit of {MOST_BYTES // 1024**2} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{error.strerror or error}.") from None


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:1000]
    if encoding is None and head.count(0) * 3 > len(head):  # UTF-16 without its mark
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise InputError(f"It is cut short or is not valid {encoding.upper()} text.") from None
        return data.decode("cp1252", errors="replace")
