"""Puts opened slides into the lesson: beside what it holds, or in place of an older version."""

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from statlearn_app.labs import registry
from statlearn_app.lesson.checks import check_scene
from statlearn_app.lesson.scene import MOST_SCENES, Scenes
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.shell.files.reading import OpenedSlides
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.notice import Notice
from statlearn_core import InputError

if TYPE_CHECKING:
    from statlearn_app.teaching.importing.deck_replacing import Replacement

REPLACE, ADD = "Replace the slides", "Add as well"
_MOST_NAMED, _LONGEST_NAMED = 4, 40

_Compared = tuple[OpenedSlides, Scenes, "Replacement | None"]


class SlideImport(QObject):
    def __init__(self, window: QWidget, workspace: Workspace, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._workspace, self._notice = window, workspace, notice
        self._waiting: OpenedSlides | None = None  # until the lecture or the scene's editing ends
        self.question: QMessageBox | None = None
        self.jobs = JobRunner(self)
        self.jobs.delivered.connect(self._on_compared)
        self.jobs.failed.connect(self._on_failed)
        workspace.presenting_changed.connect(self._go_on, Qt.ConnectionType.QueuedConnection)

    @property
    def _lesson(self) -> Scenes:
        return self._workspace.document.state

    def room(self) -> int:
        """Count the room for slides, which may take the place of those that the lesson has."""
        return MOST_SCENES - sum(not (scene.printed or scene.pictures) for scene in self._lesson)

    def take(self, opened: OpenedSlides) -> None:
        lesson = self._lesson
        if not opened.scenes[0].printed or not lesson or self._workspace.is_student_copy:
            self._add(opened)
            return
        from statlearn_app.teaching.importing import deck_replacing

        def compare() -> Iterator[_Compared]:
            yield opened, lesson, deck_replacing.replacement(lesson, opened.scenes)

        if deck_replacing.holds_slides(lesson):
            self._notice.tell(f"Comparing {opened.name} with the lesson's slides…")
            self.jobs.submit(compare)
        else:
            self._add(opened)

    def forget(self) -> None:
        """Drop the slides that wait, since they were meant for a lesson that is no longer open."""
        self._waiting = None
        self.jobs.cancel()

    def _on_compared(self, compared: _Compared) -> None:
        opened, lesson, change = compared
        if lesson is not self._lesson:
            self.take(opened)
        elif change is None:
            self._add(opened)
        elif self._workspace.situation.is_presenting:
            self._waiting = opened
            self._notice.tell(f"{opened.name} will wait until you stop presenting.")
        elif editor := self._workspace.panel.editor:
            self._waiting = opened
            editor.finished.connect(self._go_on, Qt.ConnectionType.QueuedConnection)
        else:
            self._notice.hide()
            self._ask(opened, change)

    def _go_on(self) -> None:
        if self._waiting and not self._workspace.situation.is_presenting:
            opened, self._waiting = self._waiting, None
            self.take(opened)

    def _ask(self, opened: OpenedSlides, change: "Replacement") -> None:
        lesson = self._lesson
        old = f"the slides of {change.deck}" if change.deck else "slides"
        if change.scenes == lesson:
            text = f"This lesson already holds the slides of {opened.name}, just as they are."
        elif change.is_same_deck and change.deck == opened.name:
            text = f"This lesson seems to hold another version of {opened.name}."
        elif change.is_same_deck:
            text = f"This lesson holds {old}, and {opened.name} seems to be another version."
        else:
            text = f"This lesson holds {old}, but most of this file's slides are different."
        box = self.question = QMessageBox(
            QMessageBox.Icon.Question, "StatLearn", text, parent=self._window
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText("\n\n".join(filter(None, [text, _changes(change)])))
        replacing = box.addButton(REPLACE, QMessageBox.ButtonRole.AcceptRole)
        adding = box.addButton(ADD, QMessageBox.ButtonRole.AcceptRole)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(replacing if change.is_same_deck else adding)

        def answered() -> None:
            self.question, pressed = None, box.clickedButton()
            box.deleteLater()
            if pressed is adding:
                self._add(opened)
            elif pressed is replacing:  # a source's file may have changed the lesson meanwhile
                self._replace(opened.name, change) if lesson is self._lesson else self.take(opened)

        box.finished.connect(answered)
        box.open()

    def _replace(self, name: str, change: "Replacement") -> None:
        try:
            if len(change.scenes) > MOST_SCENES:
                raise InputError(f"a lesson holds at most {MOST_SCENES} scenes")
            for scene in change.scenes:
                check_scene(scene, registry)
        except InputError as error:
            self._notice.tell(f"Nothing was replaced: {error}.", problem=True)
            return
        workspace = self._workspace
        workspace.leave()
        workspace.show_list()
        workspace.document.edit(change.scenes, "Replace slides")
        workspace.panel.select(min(max(workspace.panel.number, 0), len(change.scenes) - 1))
        self._notice.tell(f"{name}: the slides were replaced. Undo brings the old ones back.")

    def _add(self, opened: OpenedSlides) -> None:
        scenes = opened.scenes
        if scenes[0].printed and self._lesson:
            from statlearn_app.teaching.importing.deck_replacing import named

            scenes = named(scenes, self._lesson)
        if self._workspace.add_scenes(scenes, "Import slides"):
            noted = sum(bool(scene.speaker) for scene in scenes)
            notes = f" The notes of {counted(noted, 'slide')} show only on the presenter's console."
            added = f"{opened.name}: {counted(len(scenes), 'scene')} added."
            self._notice.tell(added + (notes if noted else ""))

    def _on_failed(self, error: Exception) -> None:
        sys.excepthook(type(error), error, error.__traceback__)


def _changes(change: "Replacement") -> str:
    lists = {
        "New": change.added,
        "Moved": change.moved,
        "With a new title": change.retitled,
        "Gone": change.removed,
        "Gone from the PDF, but kept for what you added": change.kept,
    }
    return "\n".join(f"{kind}: {_listed(titles)}" for kind, titles in lists.items() if titles)


def _listed(titles: Sequence[str]) -> str:
    short = [t if len(t) <= _LONGEST_NAMED else f"{t[: _LONGEST_NAMED - 1]}…" for t in titles]
    more = len(titles) - _MOST_NAMED
    return ", ".join(f"“{title}”" for title in short[:_MOST_NAMED]) + (
        f" and {more} more" if more > 0 else ""
    )
