"""From a file or pasted text to something that the window can show. No Qt."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec

from statlearn_app.drawing.image import Image
from statlearn_app.labs import registry
from statlearn_app.lesson import format as lesson_format
from statlearn_app.lesson.scene import MOST_SCENES, Lesson, Scenes
from statlearn_app.runtime.paths import Stamp, stamp_of
from statlearn_app.runtime.replacing import PICTURE_ENDINGS
from statlearn_app.runtime.saving import write_file
from statlearn_app.shell.files import drafts
from statlearn_app.shell.files.drafts import Draft, OpenedPoints, Source, tidy
from statlearn_app.shell.files.marks_file import MarksFile
from statlearn_app.teaching.source.faults import first_of
from statlearn_app.teaching.source.telling import is_pasted_source, is_source
from statlearn_app.text.typed_points import in_decimals
from statlearn_core import InputError
from statlearn_core.tables import text

if TYPE_CHECKING:
    from statlearn_app.teaching.source import reading as sources

_DOCUMENTS = ".pdf", lesson_format.SUFFIX
_QUICKLY_HASHED = 4 * 1024**2


@dataclass(frozen=True)
class LessonFile:
    """A file as it was when it was read or written."""

    path: Path
    digest: bytes
    stamp: Stamp

    @classmethod
    def holding(cls, path: Path, content: bytes, stamp: Stamp = None) -> "LessonFile":
        return cls(path.absolute(), hashlib.sha256(content).digest(), stamp or _stamp(path))

    @classmethod
    def saved(cls, path: Path, lesson: Lesson) -> "LessonFile":
        """Write the lesson there, or raise InputError and leave what was there."""
        digest = hashlib.sha256()

        def pieces() -> Iterator[bytes]:
            for piece in lesson_format.in_pieces(lesson, registry):
                digest.update(piece)
                yield piece

        write_file(path, pieces())
        return cls(path.absolute(), digest.digest(), _stamp(path))

    def fate(self) -> Literal["", "changed", "removed"]:
        if self.stamp and self.stamp == _stamp(self.path):
            return ""
        try:
            with self.path.open("rb") as file:
                same = hashlib.file_digest(file, "sha256").digest() == self.digest
        except OSError:
            return "removed"
        return "" if same else "changed"


def _stamp(path: Path) -> Stamp:
    """Only of a file whose hashing would stall the window, since a disk's clock may be coarse."""
    stamp = stamp_of(path)
    return stamp if stamp and stamp.size > _QUICKLY_HASHED else None


@dataclass(frozen=True)
class OpenedLesson:
    lesson: Lesson
    file: LessonFile | None  # None for a new one
    source: "sources.Source | None" = None  # if it is a lesson as text
    marks: MarksFile | None = None  # and then its marks


@dataclass(frozen=True)
class OpenedSlides:
    """To be added to the open lesson."""

    scenes: Scenes
    name: str


Opened = OpenedPoints | Draft | OpenedLesson | OpenedSlides


def read_lesson(path: Path) -> OpenedLesson:
    stamp, data = _stamp(path), text.read_bytes(path, lesson_format.MOST_BYTES)
    if holds_source(path, data):
        return _read_source(path.absolute())
    file = LessonFile.holding(path, data, stamp)
    return OpenedLesson(lesson_format.decode(data, registry), file)


def holds_source(path: Path, content: bytes) -> bool:
    return not lesson_format.is_lesson(content) and is_source(path, content)


def _read_source(path: Path) -> OpenedLesson:
    from statlearn_app.teaching.source.reading import read_source

    source = read_source(path)
    path = source.path
    if source.faults:
        raise InputError(first_of(source.faults, path.parent))
    lesson, marks = source.lesson, MarksFile.beside(path).read()
    marking = msgspec.structs.replace(marks.record, points=lesson.marking.points)
    file = LessonFile(path, source.digest, None)
    return OpenedLesson(replace(lesson, marking=marking), file, source, marks)


def inputs_of(path: Path) -> list[Path]:
    """The file, and all that it reads if it is a source. No output may replace these."""
    with suppress(InputError):
        if holds_source(path, text.read_bytes(path)):
            from statlearn_app.teaching.source.reading import read_source

            return files_of(read_source(path))
    return [path]


def files_of(source: "sources.Source") -> list[Path]:
    return [*source.folder.stamps, MarksFile.beside(source.path).path]


def read_scenes(copied: bytes) -> OpenedSlides:
    return OpenedSlides(lesson_format.decode(copied, registry).scenes, "Pasted")


def read_file(path: Path, lab: str, room: int = MOST_SCENES) -> Opened:
    """`room` is how many more scenes the open lesson can hold."""
    suffix = path.suffix.lower()
    if suffix == lesson_format.SUFFIX:
        return read_lesson(path)
    if PICTURE_ENDINGS.fullmatch(suffix):
        return read_picture(path, path.stem)
    if suffix == ".pdf" or (data := text.read_bytes(path)).startswith(b"%PDF-"):
        from statlearn_app.teaching.importing import deck

        scenes = deck.scenes_of(text.read_bytes(path, deck.MOST_BYTES), room, tidy(path.name))
        return OpenedSlides(scenes, tidy(path.name))
    if lesson_format.is_lesson(data) or is_source(path, data):
        return read_lesson(path)
    return drafts.as_far_as_plain(Source(path.name, data), lab)


def read_picture(source: Path | bytes, name: str) -> OpenedSlides:
    from statlearn_app.teaching.importing import pictures

    data = pictures.from_file(source) if isinstance(source, Path) else pictures.from_bytes(source)
    slide = pictures.slide_of(tidy(name), Image(pictures.name_for(name), data))
    return OpenedSlides((slide,), tidy(name))


def read_text(content: str, lab: str, lesson: Path | None = None) -> Opened:
    """Pasted scenes may show pictures from the folder of the open `lesson`."""
    if is_pasted_source(content):
        from statlearn_app.teaching.source.reading import read_pasted

        return OpenedSlides(read_pasted(content, lesson), "Pasted")
    return drafts.as_far_as_plain(Source("Pasted points", in_decimals(content)), lab)


def read_pair(paths: Sequence[Path], lab: str) -> Opened:
    for path in paths:
        if PICTURE_ENDINGS.fullmatch(suffix := path.suffix.lower()) or suffix in _DOCUMENTS:
            raise InputError(f"Only features and their labels open together, not {path.name}.")
    return drafts.as_far_as_plain(drafts.pair(paths), lab)
