"""Lessons > Publish: asks what goes in and where, and writes the page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from statlearn_app.lesson.scene import Lesson
from statlearn_app.teaching.publishing.edition import Edition, may_have_answers
from statlearn_app.teaching.publishing.page import web_page
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.asking import ask
from statlearn_app.widgets.export import destination
from statlearn_core import InputError

WITHOUT_ANSWERS, WITH_ANSWERS = "Leave the answers out", "Put the answers in"


def publish(window: QWidget, lesson: Lesson, name: str, tell: Callable[[str, bool], None]) -> None:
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
    try:
        edition = Edition.of(lesson, choice == WITH_ANSWERS)
        if path := destination.export(window, f"{name}.html", partial(web_page, edition, name)):
            tell(f"Saved {path.name}, which any recent browser opens without a network.", False)
    except InputError as error:
        tell(str(error), True)
