"""Lessons > Publish: asks what goes in and where, and writes the page."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from statlearn_app.lesson.scene import Lesson
from statlearn_app.teaching.publishing.edition import may_have_answers
from statlearn_app.teaching.publishing.homework import checked_edition
from statlearn_app.teaching.publishing.page import web_page
from statlearn_app.teaching.source.reading import Source
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.asking import ask
from statlearn_app.widgets.export import destination
from statlearn_core import InputError

WITHOUT_ANSWERS, WITH_ANSWERS = "Leave the answers out", "Put the answers in"


def publish(
    window: QWidget,
    lesson: Lesson,
    name: str,
    source: Source | None,
    tell: Callable[[str, bool], None],
) -> None:
    """`tell` takes a notice, and whether it is a problem."""
    choice = WITHOUT_ANSWERS
    if may_have_answers(lesson):
        tasks = counted(sum(scene.is_task for scene in lesson.scenes), "task")
        question = (
            f"This lesson has {tasks}. With the answers, the page checks a student's own and shows "
            "the solutions, to anyone who opens it. Without them, the tasks are done in the app, "
            "as homework. Speaker notes are never published."
        )
        choice = ask(window, question, WITHOUT_ANSWERS, WITH_ANSWERS)
    if not choice:
        return
    with_answers = choice == WITH_ANSWERS
    proposed = f"{name} with answers.html" if with_answers else f"{name}.html"

    def make() -> bytes:
        return web_page(checked_edition(lesson, with_answers, source), name)

    try:
        if path := destination.export(window, proposed, make):
            tell(f"Saved {path.name}, which any recent browser opens without a network.", False)
    except InputError as error:
        tell(str(error), True)
