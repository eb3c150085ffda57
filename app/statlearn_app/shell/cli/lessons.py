"""--check and --convert. They need no window."""

import sys
from pathlib import Path

from statlearn_app.labs import registry
from statlearn_app.lesson import format as lesson_format
from statlearn_app.lesson.marking_record import MarkingRecord
from statlearn_app.lesson.scene import Lesson
from statlearn_app.runtime.saving import Output
from statlearn_app.shell.cli import streams
from statlearn_app.shell.files import reading
from statlearn_app.shell.files.reading import OpenedLesson, OpenedSlides
from statlearn_app.teaching import checking
from statlearn_app.teaching.source.faults import Fault
from statlearn_app.teaching.source.reading import read_source
from statlearn_app.teaching.source.telling import SUFFIX
from statlearn_app.teaching.source.writing import as_source
from statlearn_app.text.markup import listing
from statlearn_core import InputError
from statlearn_core.tables.text import read_bytes


def opened_lesson(path: Path) -> OpenedLesson:
    try:
        return reading.read_lesson(path)
    except InputError as error:
        raise InputError(f"{path.name} cannot be opened. {error}") from None


def check(path: Path) -> bool:
    """Prints each fault, and says whether there was none."""
    faults = _faults(path)
    streams.write("".join(f"{fault}\n" for fault in faults))
    return not faults


def _faults(path: Path) -> list[Fault]:
    try:
        content = read_bytes(path, lesson_format.MOST_BYTES)
        if reading.holds_source(path, content):
            return checking.faults_in(read_source(path))
        scenes = reading.read_lesson(path).lesson.scenes
    except InputError as error:
        return [Fault(path, 1, str(error))]
    return checking.faults_in_saved(scenes, path, lesson_format.scene_lines(content))


def convert(path: Path, target: Path, forced: bool) -> None:
    if (kind := target.suffix.lower()) not in (SUFFIX, lesson_format.SUFFIX):
        raise InputError(f"--convert needs a name that ends in {SUFFIX} or {lesson_format.SUFFIX}")
    output = Output(target, reading.inputs_of(path), forced)
    output.check(kind)
    lesson = lesson_or_slides(path, "converted").lesson
    if kind != SUFFIX:
        output.write(lesson_format.encode(lesson, registry))
        return
    as_source(lesson, target).write(output)
    left = {
        "the work in the labs": lesson.labs,
        "the attempts": lesson.attempts,
        "the student's name": lesson.student,
        "the marks given by hand": lesson.marking != MarkingRecord(lesson.marking.points),
    }
    if names := [name for name, is_there in left.items() if is_there]:
        print(
            f"{target.name} holds the scenes. Only {path.name} has {listing(names)}.",
            file=sys.stderr,
        )


def lesson_or_slides(path: Path, done: str) -> OpenedLesson:
    """`done` says what is to be done with it, for the message if that cannot be."""
    try:
        opened = reading.read_file(path, registry.LAB_FOR_DATA)
    except InputError as error:
        raise InputError(f"{path.name} cannot be opened. {error}") from None
    if isinstance(opened, OpenedSlides):
        return OpenedLesson(Lesson(next(iter(registry.LABS)), {}, opened.scenes), None)
    if not isinstance(opened, OpenedLesson):
        raise InputError(f"{path.name} is no lesson, PDF or picture, so it cannot be {done}.")
    return opened
