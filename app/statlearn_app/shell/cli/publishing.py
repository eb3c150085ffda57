"""--publish. It draws, but needs no display."""

from pathlib import Path

from statlearn_app.runtime.replacing import PAGE_SUFFIXES
from statlearn_app.runtime.saving import Output
from statlearn_app.shell.cli.lessons import lesson_or_slides
from statlearn_app.shell.cli.unattended import failing_on_errors
from statlearn_app.shell.files.reading import inputs_of
from statlearn_app.teaching.publishing.homework import checked_edition
from statlearn_app.teaching.publishing.page import web_page
from statlearn_core import InputError


def publish(path: Path, target: Path, with_answers: bool, forced: bool) -> None:
    """A bad output is refused before the slow work."""
    if (kind := target.suffix.lower()) not in PAGE_SUFFIXES:
        raise InputError("--publish needs a name that ends in .html")
    output = Output(target, inputs_of(path), forced)
    output.check(kind)
    with failing_on_errors("light"):
        opened = lesson_or_slides(path, "published")
        lesson = opened.lesson
        if with_answers and lesson.student is not None:
            raise InputError(f"{path.name} is a student copy, which has no answers to put in.")
        page = web_page(checked_edition(lesson, with_answers, opened.source), path.stem)
    output.write(page)
