"""The files in a folder or a zip, and in the zips within. Nothing is unpacked to disk."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from statlearn_app.lesson.format import MOST_BYTES, SUFFIX, is_lesson
from statlearn_app.runtime.paths import is_same_file
from statlearn_app.runtime.replacing import ZIP_COMMENT
from statlearn_app.teaching.marking.platforms import GRADESCOPE_LIST
from statlearn_core import InputError
from statlearn_core.progress import Interrupted, report

_MB = 1024**2
MOST_FILES, MOST_UNPACKED = 20_000, 8192 * _MB  # of everything together
MOST_FILES_IN_INNER_ZIP, LARGEST_INNER_ZIP = 2000, 256 * _MB  # packed or unpacked
LARGEST_PACKED_FILE, MOST_DEPTH = 128 * _MB, 3
_LARGEST_ZIP_DIRECTORY = 16 * _MB
_CLUTTER = "__MACOSX", "Thumbs.db", "desktop.ini"  # that archives and file managers leave


class Upload(NamedTuple):
    path: tuple[str, ...]  # within the download, with a zip's name as a folder's
    fraction: float  # of the download that comes before it
    content: bytes = b""  # of a lesson, or of Gradescope's list. No other file is read
    problem: str = ""
    is_side_file: bool = False  # it is neither a lesson nor a zip
    within: tuple[str, ...] = ()  # the path of the inner zip that holds it


class _Entry(NamedTuple):
    path: tuple[str, ...]
    opened: Callable[[], IO[bytes]]
    packed: zipfile.ZipInfo | None = None


@dataclass
class _Room:
    """How much more may be unpacked. An inner zip has a room of its own, inside the outer one."""

    most_files: int
    most_bytes: int
    outer: "_Room | None" = None
    files: int = 0
    size: int = 0

    def take(self, files: int, size: int) -> None:
        if self.files + files > self.most_files:
            raise InputError(f"It goes past the limit of {self.most_files:,} files.")
        if self.size + size > self.most_bytes:
            raise InputError(f"Unpacked, it goes past the limit of {self.most_bytes // _MB:,} MB.")
        if self.outer:
            self.outer.take(files, size)
        self.files, self.size = self.files + files, self.size + size


def uploads(source: Path, own: Path | None = None) -> Iterator[Upload]:
    """One at a time. `own` is the teacher's file, which is passed over."""
    room = _Room(MOST_FILES, MOST_UNPACKED)
    try:
        if not source.is_file():
            entries = _on_disk(source, own)
            room.take(len(entries), 0)
            yield from _read_each(entries, room, 0, (0, 1))
        elif source.suffix.lower() == SUFFIX:
            yield from _read_each([_Entry((source.name,), partial(_open, source))], room, 0, (0, 1))
        else:
            with _refusing("It is no zip, or is damaged or cut short."), _open(source) as file:
                members = _in_zip(file, (), room) or []
                yield from _read_each(members, room, 1, (0, 1))
    except InputError as error:
        raise InputError(f"{source} cannot be read. {error}") from None


def _on_disk(folder: Path, own: Path | None) -> list[_Entry]:
    def refuse(error: OSError) -> None:
        if error.filename == str(folder):
            raise InputError(f"{error.strerror}.")
        unreadable.append(Path(error.filename))

    def walk() -> Iterator[Path]:
        for parent, folders, files in os.walk(folder, onerror=refuse):
            folders[:] = filter(_is_handed_in, folders)
            yield from (Path(parent, name) for name in files if _is_handed_in(name))

    unreadable: list[Path] = []
    return [
        _Entry(path.relative_to(folder).parts, partial(_open, path))
        for path in list(islice(walk(), MOST_FILES + 1)) + unreadable
        if not (own and is_same_file(path, own))
    ]


def _open(path: Path) -> IO[bytes]:
    if path.exists() and not path.is_file():
        raise InputError("It is a device, or a folder that cannot be read.")
    return path.open("rb")


def _is_handed_in(name: str) -> bool:
    return not name.startswith(".") and name not in _CLUTTER


def _in_zip(file: IO[bytes], path: tuple[str, ...], room: _Room) -> list[_Entry] | None:
    """None for a zip of our own feedback pages."""
    archive = zipfile.ZipFile(_InPieces(file))
    if archive.comment == ZIP_COMMENT:
        return None
    members = [member for member in archive.infolist() if member.filename[-1:] not in "/\\"]
    room.take(len(members), sum(member.file_size for member in members))
    entries = []
    for member in members:
        names = [name for name in re.split(r"[/\\]", member.filename) if name.strip(".")]
        if names and all(map(_is_handed_in, names)):
            entries.append(_Entry((*path, *names), partial(_unpack, archive, member), member))
    return entries


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise InputError("It is protected by a password.")
    # zipfile unpacks the rarer kinds with no bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("It is packed in an unusual way. Unpack it, and mark the folder.")
    return archive.open(member)


def _read_each(
    entries: Sequence[_Entry], room: _Room, depth: int, span: tuple[float, float]
) -> Iterator[Upload]:
    """`span` is where they begin in the whole download, and their share of it."""
    for at, entry in enumerate(sorted(entries, key=lambda one: _in_order(one.path))):
        share = span[1] / len(entries)
        start = span[0] + at * share
        report(start)
        try:
            with _refusing("It is damaged or cut short."), entry.opened() as file:
                if entry.path[-1].lower().endswith(".zip"):
                    yield from _read_zip(entry, file, room, depth + 1, (start, share))
                else:
                    yield _read_file(entry, file, start)
        except InputError as error:
            yield Upload(entry.path, start, problem=str(error))


def _in_order(path: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    return "/".join(path).casefold(), path


def _read_file(entry: _Entry, file: IO[bytes], fraction: float) -> Upload:
    name, start = entry.path[-1], file.read(100)
    if not (name.lower().endswith(SUFFIX) or is_lesson(start) or name == GRADESCOPE_LIST):
        return Upload(entry.path, fraction, problem="It is no StatLearn file.", is_side_file=True)
    most = LARGEST_PACKED_FILE if entry.packed else MOST_BYTES
    return Upload(entry.path, fraction, start + _rest(entry, file, most))


def _read_zip(
    entry: _Entry, file: IO[bytes], room: _Room, depth: int, span: tuple[float, float]
) -> Iterator[Upload]:
    if depth > MOST_DEPTH:
        raise InputError(f"Zips may lie within each other up to {MOST_DEPTH} deep.")
    if entry.packed:
        file = io.BytesIO(_rest(entry, file, LARGEST_INNER_ZIP))
        room = _Room(MOST_FILES_IN_INNER_ZIP, LARGEST_INNER_ZIP, room)
    members = _in_zip(file, entry.path, room)
    if members == []:
        yield Upload(entry.path, span[0], problem="It is an empty zip.", is_side_file=True)
    for upload in _read_each(members or (), room, depth, span):
        yield upload._replace(within=upload.within or entry.path)


def _rest(entry: _Entry, file: IO[bytes], most: int) -> bytes:
    """In pieces, since zipfile holds a member to its stated size only after it has unpacked it."""
    size = entry.packed.file_size if entry.packed else os.fstat(file.fileno()).st_size
    if size > most:
        raise InputError(f"It is larger than the limit of {most // _MB} MB.")
    return b"".join(iter(partial(file.read, _MB), b""))


@contextmanager
def _refusing(damage: str) -> Iterator[None]:
    """On a damaged zip, zipfile and zlib raise errors of many kinds."""
    try:
        yield
    except (InputError, Interrupted):
        raise
    except Exception as error:
        cause = error.strerror if isinstance(error, OSError) and error.filename else None
        raise InputError(f"{cause}." if cause else damage) from error


class _InPieces(io.RawIOBase):
    """A file that refuses large reads. zipfile reads a directory whole, however long it is."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1, /) -> bytes:
        if size > _LARGEST_ZIP_DIRECTORY:
            raise InputError(f"It goes past the limit of {MOST_FILES:,} files.")
        return self._file.read(size)

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        return self._file.seek(offset, whence)

    def seekable(self) -> bool:
        return True
