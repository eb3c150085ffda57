"""The window's work as a file: saving, opening, and the modified mark."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from statlearn_app.labs import registry
from statlearn_app.lesson import format as lesson_format
from statlearn_app.lesson.format import SUFFIX
from statlearn_app.lesson.scene import Lesson, SavedAttempt
from statlearn_app.runtime.paths import is_same_file
from statlearn_app.runtime.saving import write_file
from statlearn_app.shell.files.autosave import Autosave, Work
from statlearn_app.shell.files.opener import FileOpener
from statlearn_app.shell.files.reading import LessonFile, OpenedLesson, read_lesson
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.widgets.controls.asking import ask
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.notice import Notice
from statlearn_app.widgets.export.destination import ask_for_output
from statlearn_core import InputError

_SINCE = {
    "changed": "has changed since. Save will ask before replacing it.",
    "removed": "cannot be found. Use Save as to choose a place for the work.",
}


class Lessons(QObject):
    """Until `protect` is called, nothing is asked and nothing is autosaved."""

    settled = Signal()  # the work has been saved, or other work has taken its place

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        files: FileOpener,
        notice: Notice,
        offer: Notice,
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._files = window, workspace, files
        self._notice, self._offer = notice, offer
        self._file: LessonFile | None = None
        self._saved_attempts = self._attempts
        self._recovered = False
        self.failure = ""  # why the last save failed
        self._on_disk = ""  # what has happened to the file, when last looked at
        self.autosave = Autosave(self, self._unsaved_work)
        self.autosave.failed.connect(
            partial(notice.tell, problem=True, until=self.autosave.succeeded)
        )
        self.autosave.orphan_changed.connect(self._offer_orphan)
        self.autosave.writing.connect(workspace.attempts.practice.sync)
        workspace.work_changed.connect(self.follow_edit)
        files.lesson_opened.connect(self.open)
        files.recent.added.connect(self._note_imported)
        self._show_title()

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def modified(self) -> bool:
        """Whether the window holds something that its file does not."""
        return self._edited or bool(self._on_disk)

    @property
    def _attempts(self) -> tuple[tuple[SavedAttempt, ...], str | None]:
        return self._workspace.attempts.all, self._workspace.attempts.student

    @property
    def _edited(self) -> bool:
        return (
            self._recovered
            or self._workspace.has_draft
            or self._attempts != self._saved_attempts
            or not all(history.isClean() for history in self._workspace.histories)
        )

    def protect(self, folder: Path) -> None:
        self.autosave.begin(folder)

    def follow_edit(self) -> None:
        if self.modified != self._window.isWindowModified():  # or each move retitles the window
            self._window.setWindowModified(self.modified)
        self.autosave.write_soon()

    def look_at_disk(self) -> None:
        self._on_disk = self._file.fate() if self._file else ""
        self.follow_edit()

    def save(self) -> bool:
        self.failure = ""
        if self._file is None:
            return self.save_as()
        self.look_at_disk()
        if self._on_disk == "changed":
            question = (
                f"{self._file.path.name} was changed on disk after this window last read or saved "
                "it. Replacing it loses those changes."
            )
            answer = ask(self._window, question, "Save as…", "Replace it")
            if answer != "Replace it":
                return bool(answer) and self.save_as()
        return self.save_to(self._file.path)

    def save_as(self) -> bool:
        proposed = str(self.path or "lesson")
        proposed += "" if proposed.lower().endswith(SUFFIX) else SUFFIX
        try:
            output = ask_for_output(self._window, "Save the lesson", proposed, own=self.path)
        except InputError as error:
            self._tell_unsaved(error)
            return False
        if output is None:
            return False
        own = self._file
        if own and is_same_file(output.path, own.path) and own.fate() == "changed":
            return self.save()  # which asks
        return self.save_to(output.path)

    def new(self) -> None:
        self.open(OpenedLesson(Lesson(self._workspace.labs.lab_id, {}), None))

    def open(self, opened: OpenedLesson) -> None:
        if not self.may_discard():
            return
        if opened.file and opened.file.fate() == "changed":  # as by the save just asked for
            self._files.open(opened.file.path)
        else:
            self._workspace.show_lesson(opened.lesson)
            self._settle(opened.file)
            self._workspace.choose_bookmarked()

    def may_discard(self) -> bool:
        self.look_at_disk()
        if not (self.autosave.active and self.modified):
            return True
        question, keep, save = "Save your changes first?", "Save", self.save
        if self.path and not self._edited:
            question = (
                f"{self.path.name} was {self._on_disk} on disk, so the version in this window is "
                "no longer saved."
            )
            keep, save = "Save as…", self.save_as
        answer = ask(self._window, question, keep, "Discard")
        return save() if answer == keep else bool(answer)

    def _note_imported(self, path: Path) -> None:
        if path.suffix.lower() != SUFFIX:
            self._workspace.places.imported.add(path)

    def _encoded(self) -> bytes:
        return lesson_format.encode(self._workspace.as_lesson(), registry)

    def _unsaved_work(self) -> Work | None:
        if not self.modified:
            return None
        return Work(lesson_format.prepare(self._workspace.as_lesson(), registry), self._file)

    def save_to(self, path: Path) -> bool:
        try:
            try:
                content = self._encoded()
            except InputError as error:
                raise InputError(f"{path.name} cannot be saved. {error}") from None
            write_file(path, content)
        except InputError as error:
            self._tell_unsaved(error)
            return False
        if isinstance(field := self._window.focusWidget(), NumberField):
            field.keep_typing()
        self._files.recent.add(path)
        self._workspace.note_written(path)
        self._settle(LessonFile.holding(path, content))
        if warning := self._workspace.attempts.warning():
            advice = "Correct that, and save again before you hand the file in."
            self._notice.tell(
                f"Saved. {warning} {advice}", True, until=self._workspace.work_changed
            )
        return True

    def _tell_unsaved(self, error: InputError) -> None:
        self.failure = f"{error} Nothing on disk was changed."
        self._notice.tell(self.failure, True, until=self.settled)

    def _settle(self, file: LessonFile | None, recovered: bool = False) -> None:
        self._file, self._recovered, self._on_disk = file, recovered, ""
        self._saved_attempts = self._attempts
        for history in self._workspace.histories:
            history.setClean()
        self._show_title()
        self._window.setWindowModified(recovered)
        self.settled.emit()
        self.autosave.write()

    def _offer_orphan(self) -> None:
        if not (orphan := self.autosave.orphan):
            self._offer.withdraw()
            return
        origin = orphan.origin
        work = f"your work on {origin.path.name}" if origin else "your work"
        answers = {"Restore it": self._restore, "Discard it": self.autosave.discard_orphan}
        self._offer.ask(f"StatLearn did not close properly, but it kept {work}.", answers)

    def _restore(self) -> None:
        """The offer stays until the work is back."""
        orphan = self.autosave.orphan
        assert orphan
        if not orphan.is_orphan():
            self._notice.tell("Another window has restored or discarded that work meanwhile.")
            self.autosave.do_round()
            return
        try:
            lesson, origin = read_lesson(orphan.path).lesson, orphan.origin
        except InputError as error:
            self._notice.tell(f"The work in {orphan.path} cannot be restored. {error}", True)
            return
        if not self.may_discard():
            return
        self._workspace.show_lesson(lesson)
        self.autosave.adopt(orphan)
        self._settle(origin, recovered=True)
        if self._workspace.is_student_copy:
            self._workspace.choose_bookmarked()
        if origin and (fate := origin.fate()):
            warning = f"Your work is back, but {origin.path} {_SINCE[fate]}"
            self._notice.tell(warning, True, until=self.settled)

    def _show_title(self) -> None:
        self._workspace.places.lesson = self.path
        name = self.path.stem.replace("[*]", "[*][*]") if self.path else "Untitled"
        self._window.setWindowTitle(f"{name}[*] – StatLearn")
