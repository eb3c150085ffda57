"""The window's work as a file: saving, opening, the modified mark, and recovery."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox

from statlearn_app.labs import registry
from statlearn_app.lesson import format as lesson_format
from statlearn_app.lesson.format import SUFFIX
from statlearn_app.lesson.scene import Lesson
from statlearn_app.runtime.saving import write_file
from statlearn_app.shell.autosave import Copy
from statlearn_app.shell.reading import OpenedLesson
from statlearn_app.widgets.exporting import ask_where
from statlearn_core import InputError
from statlearn_core.tables.text import read_bytes

if TYPE_CHECKING:
    from statlearn_app.shell.window import MainWindow

_AUTOSAVE_MS = 3000
Button = QMessageBox.StandardButton


class Lessons(QObject):
    """Until `protect` is called, nothing is asked and nothing is autosaved."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.path: Path | None = None
        self._recovered = self._warned = False
        self._copy: Copy | None = None
        self._orphan: Copy | None = None
        self._autosave = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._autosave.timeout.connect(self.autosave)
        self._show_title()

    @property
    def modified(self) -> bool:
        return self._recovered or not all(history.isClean() for history in self._window.histories)

    def protect(self, folder: Path) -> None:
        self._copy, self._orphan = Copy.new(folder), Copy.orphan(folder)
        if self._orphan:
            answers = {"Restore it": self._restore, "Discard it": self._orphan.discard}
            self._window.offer.ask(
                "StatLearn did not close properly, but it kept your work.", answers
            )

    def follow_edit(self) -> None:
        self._window.setWindowModified(self.modified)
        self.autosave_soon()

    def autosave_soon(self) -> None:
        if not self._autosave.isActive():
            self._autosave.start()

    def autosave(self) -> None:
        if self._copy is None:
            return
        try:
            if self.modified:
                self._copy.write(lesson_format.encode(self._window.as_lesson(), readable=False))
            else:
                self._copy.discard()
        except InputError as error:
            if not self._warned:
                self._warned = True
                self._window.notice.tell(f"Autosave does not work, so save often. {error}", True)

    def save(self) -> bool:
        return self._save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        path = ask_where(self._window, "Save the lesson", str(self.path or f"lesson{SUFFIX}"))
        return path is not None and self._save_to(path)

    def new(self) -> None:
        self.open(OpenedLesson(Lesson(self._window.lab_id, {}), None))

    def open(self, opened: OpenedLesson, recovered: bool = False) -> bool:
        if not self.may_discard():
            return False
        self._window.show_lesson(opened.lesson)
        self._settle(opened.path, recovered)
        return True

    def may_discard(self) -> bool:
        if self._copy is None or not self.modified:
            return True
        buttons = Button.Save | Button.Discard | Button.Cancel
        answer = QMessageBox.warning(
            self._window, "StatLearn", "Save your changes first?", buttons, Button.Save
        )
        return self.save() if answer == Button.Save else answer == Button.Discard

    def close(self) -> None:
        """An offer that was not answered is made again next time."""
        if self._orphan:
            self._orphan.release()
        if self._copy:
            self._copy.discard()
        self._copy = None

    def _save_to(self, path: Path) -> bool:
        try:
            write_file(path, lesson_format.encode(self._window.as_lesson()))
        except InputError as error:
            self._window.notice.tell(f"{error} Nothing on disk was changed.", True)
            return False
        self._window.recent.add(path)
        self._settle(path, recovered=False)
        return True

    def _settle(self, path: Path | None, recovered: bool) -> None:
        self.path, self._recovered = path, recovered
        for history in self._window.histories:
            history.setClean()
        self._show_title()
        self._window.setWindowModified(recovered)
        self.autosave()

    def _restore(self) -> None:
        assert self._orphan
        try:
            lesson = lesson_format.decode(read_bytes(self._orphan.path), registry)
        except InputError as error:
            self._window.notice.tell(
                f"The work in {self._orphan.path} cannot be restored. {error}", True
            )
            return
        if self.open(OpenedLesson(lesson, None), recovered=True):
            self._orphan.discard()

    def _show_title(self) -> None:
        name = self.path.stem.replace("[*]", "[*][*]") if self.path else "Untitled"
        self._window.setWindowTitle(f"{name}[*] – StatLearn")
