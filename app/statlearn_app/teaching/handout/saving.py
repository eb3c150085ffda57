"""Asks where a handout and its key go, makes them with a way to cancel, and writes them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from statlearn_app.lesson.scene import Lesson
from statlearn_app.runtime.paths import is_same_file
from statlearn_app.teaching.handout.dialog import SHEETS, SOLVED, Choices, HandoutDialog, remembered
from statlearn_app.teaching.handout.printing import as_pdf, key_as_pdf, tasks_of
from statlearn_app.teaching.handout.sheets import Sheet
from statlearn_app.teaching.marking.window.review import Review
from statlearn_app.widgets.controls.patience import with_progress
from statlearn_app.widgets.export.destination import ask_for_output, export
from statlearn_app.widgets.export.places import Places
from statlearn_core import InputError

Tell = Callable[[str, bool], None]  # a notice, and whether it is a problem


def offer_handout(window: QWidget, lesson: Lesson, name: str, tell: Tell) -> None:
    """`name` is that of the lesson's file, without its ending."""
    try:
        Sheet.of(lesson)
    except InputError as error:
        tell(str(error), True)
        return
    dialog = HandoutDialog(window, lesson, Places.of(window).settings)
    dialog.accepted.connect(
        lambda: _telling(partial(_save, window, lesson, name, dialog.choices), tell)
    )
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def save_solved(review: Review, lesson: Lesson, name: str) -> None:
    """Save the tasks of the student under review with their solutions, on the last used paper."""
    file, paper = review.file, remembered(Places.of(review).settings).paper
    held = tuple(task for task in lesson.scenes if task.id in file.marks or not file.marks)
    tasks = tasks_of(replace(lesson, scenes=held, title=lesson.title or name))
    sheet = Sheet(file.shown_name or file.file, file.numbers_for)
    make = partial(as_pdf, tasks, paper, True, [sheet])
    _telling(partial(_exported, review, f"{name} solutions.pdf", make), review.tell)


def _exported(parent: QWidget, proposed: str, make: Callable[[], bytes]) -> list[Path]:
    path = export(parent, proposed, make)
    return [path] if path else []


def _telling(save: Callable[[], list[Path]], tell: Tell) -> None:
    try:
        if paths := save():
            tell(f"Saved {' and '.join(path.name for path in paths)}.", False)
    except InputError as error:
        tell(str(error), True)


def _save(window: QWidget, lesson: Lesson, name: str, chosen: Choices) -> list[Path]:
    if chosen.content == SHEETS:
        return _save_sheets(window, tasks_of(lesson), name, chosen)
    is_solved = chosen.content == SOLVED
    proposed = f"{name} {'with answers' if is_solved else 'handout'}.pdf"  # NAME.pdf may be a deck
    return _exported(window, proposed, partial(as_pdf, lesson, chosen.paper, is_solved))


def _save_sheets(window: QWidget, tasks: Lesson, name: str, chosen: Choices) -> list[Path]:
    """Neither file is written unless both have been made."""
    if not (output := ask_for_output(window, "Save the sheets", f"{name} sheets.pdf")):
        return []
    beside = output.path.with_stem(f"{output.path.stem} key")
    if not (key := ask_for_output(window, "Save their key", beside)):
        return []
    if key.path == output.path or is_same_file(key.path, output.path):
        raise InputError("The sheets and their key need different names, so nothing was saved.")
    sheets = [Sheet.numbered(at + 1) for at in range(chosen.sheets)]

    make_sheets = partial(as_pdf, tasks, chosen.paper, sheets=sheets)
    make_key = partial(key_as_pdf, tasks, chosen.paper, sheets)
    printed = with_progress(window, "Making the sheets…", make_sheets)
    if not (printed and (solved := with_progress(window, "Making their key…", make_key))):
        return []
    output.write(printed)
    key.write(solved)
    Places.of(window).note_saved(output.path)
    return [output.path, key.path]
