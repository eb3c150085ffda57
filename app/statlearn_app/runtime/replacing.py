"""The rule on which existing files an output may replace."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import BinaryIO

import msgspec

from statlearn_app.lesson.format import MOST_BYTES, SUFFIX, VERSION, is_lesson
from statlearn_app.runtime.paths import is_same_file
from statlearn_core import InputError

SOURCE_SUFFIX = ".md"
PAGE_SUFFIXES = ".html", ".htm"
PDF_CREATOR = "StatLearn"
PAGE_MARK = b'<meta name="generator" content="StatLearn">'
ZIP_COMMENT = b"Feedback pages by StatLearn"
# Also those that cannot be read, so that a refusal to open one speaks of pictures, not of tables.
PICTURE_ENDINGS = re.compile(r"\.(png|jpe?g|gif|bmp|tiff?|svg|webp|heic|avif)")

_SIGNATURES = {b"\x89PNG": ".png", b"GIF8": ".gif", b"%PDF": ".pdf", b"\xff\xd8\xff": ".jpg"}
_CREATOR_AS_QT_WRITES_IT = b"\n/Creator (\xfe\xff%b)\n" % PDF_CREATOR.encode("utf-16-be")
_OTHER_NAME = "Choose another name."


class HoldsWorkError(InputError):
    """The file is of the output's kind, so the user may still choose to replace it."""

    def __init__(self, what: str) -> None:
        advice = "Choose another name, or replace it with --force."
        super().__init__(f"It is {what}. {advice}")
        self.what = what


class _Outline(msgspec.Struct):
    """The parts of a lesson file that show whether anyone has worked in it."""

    version: int
    student: str | None = None
    labs: dict[str, msgspec.Raw] = {}
    attempts: list[msgspec.Raw] = []


def kind_of(start: bytes, name: Path) -> str:
    """The usual ending of such a file: by its first bytes where they tell, or else by its name."""
    if is_lesson(start):
        return SUFFIX
    known = (kind for mark, kind in _SIGNATURES.items() if start.startswith(mark))
    return next(known, name.suffix.lower())


def check(target: Path, kind: str, inputs: Collection[Path], forced: bool) -> None:
    """Raises InputError if an output of this kind must not be written there."""
    if target.exists():
        _check_replaceable(target, kind, inputs, forced)
    _check_ending(target.suffix.lower(), kind)


def _check_replaceable(target: Path, kind: str, inputs: Collection[Path], forced: bool) -> None:
    if not target.is_file():
        raise InputError("It is a folder or a device, not a file.")
    for source in inputs:
        if is_same_file(source, target):
            raise InputError(f"It would replace its own input, {source.name}. {_OTHER_NAME}")
    with target.open("r+b") as file:  # refused if it is write-protected
        if not (start := file.read(100)):
            return
        if kind_of(start, target) != kind:
            raise InputError(f"It is a file of another kind, which would be lost. {_OTHER_NAME}")
        if not forced:
            _check_holds_no_work(file, kind)


def _check_ending(ending: str, kind: str) -> None:
    """These endings decide how a file is opened, whatever it holds."""
    owners = {SUFFIX: "a lesson", SOURCE_SUFFIX: "a lesson as text", ".pdf": "a PDF"}
    if ending != kind and ending in owners:
        raise InputError(f"Only {owners[ending]} may end in {ending}. {_OTHER_NAME}")
    if kind == SUFFIX and PICTURE_ENDINGS.fullmatch(ending):
        raise InputError(f"Only a picture may end in {ending}. {_OTHER_NAME}")


def _check_holds_no_work(file: BinaryIO, kind: str) -> None:
    file.seek(0)
    if kind == SUFFIX and not _is_untouched_copy(file.read(MOST_BYTES)):
        raise HoldsWorkError("a lesson or a student's work")
    if kind == SOURCE_SUFFIX:
        raise HoldsWorkError("a text that may hold work")
    if kind == ".pdf" and not _is_as_exported(file.read(MOST_BYTES)):
        raise HoldsWorkError("a PDF that StatLearn does not recognise as its own export")
    if kind in PAGE_SUFFIXES and PAGE_MARK not in file.read(200):
        raise HoldsWorkError("a web page that StatLearn did not publish")
    if kind == ".zip" and not _ends_with(file, ZIP_COMMENT):
        raise HoldsWorkError("a zip that holds something other than feedback pages")


def _ends_with(file: BinaryIO, ending: bytes) -> bool:
    file.seek(max(file.seek(0, os.SEEK_END) - len(ending), 0))
    return file.read() == ending


def _is_untouched_copy(lesson: bytes) -> bool:
    try:
        found = msgspec.json.decode(lesson, type=_Outline)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        return False
    return found.version <= VERSION and found.student == "" and not (found.labs or found.attempts)


def _is_as_exported(pdf: bytes) -> bool:
    """Qt names the creator in the first object. A viewer adds notes under a second `startxref`."""
    first_object = pdf.partition(b"\nendobj")[0]
    return _CREATOR_AS_QT_WRITES_IT in first_object and pdf.count(b"startxref") == 1
