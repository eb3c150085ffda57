"""From a file on disk to its lines of text."""

import codecs
import re
from pathlib import Path

from statlearn_core.arrays import InputError
from statlearn_core.progress import report

MOST_BYTES = 64 * 1024**2
LONG_LINE = 2000  # characters, from which a line is worth a report of its own
_TOO_LARGE = "It is larger than the limit of 64 MB."
_LONGEST_LINE, _MOST_LINES = 4_000_000, 2_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def split_lines(text: str) -> list[str]:
    text = text.rstrip("\x1a")  # DOS marks the end of a file
    if len(text) > MOST_BYTES:
        raise InputError(_TOO_LARGE)
    for start in range(0, len(text), _LONGEST_LINE):
        report()
        if _CONTROL.search(text, start, start + _LONGEST_LINE):
            raise InputError("It is a binary file, not text.")
    if not text.strip():
        raise InputError("It is empty.")
    if text.lstrip().startswith(("{", "[", "<")):
        raise InputError("It looks like JSON or XML, not like a table.")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise InputError(f"It has more than {_MOST_LINES:,} lines.")
    for line_end in ("\r\r\n", "\r\n"):  # marked first, or the \r before one would join it
        report()
        text = text.replace(line_end, "\0")
    text = text.replace("\r", "\n").replace("\0", "\n")
    report()
    lines = text.split("\n")
    report()
    if len(longest := max(lines, key=len)) > _LONGEST_LINE:
        raise InputError(
            f"Line {lines.index(longest) + 1} is longer than {_LONGEST_LINE:,} characters."
        )
    return lines


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        if path.exists() and not path.is_file():
            problem = "It is a folder or a device, not a file."
        elif path.stat().st_size > most:
            problem = f"It is larger than the limit of {most // 1024**2} MB."
        else:
            return path.read_bytes()
    except (OSError, ValueError) as error:
        problem = f"{getattr(error, 'strerror', None) or error}."
    raise InputError(problem)


def decode(data: bytes) -> str:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("It is an old or encrypted Excel file. Save it as .xlsx or CSV.")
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
