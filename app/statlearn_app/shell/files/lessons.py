"""The window's work as a file: saving, opening, and the modified mark."""

import sys
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from statlearn_app.lesson.format import SUFFIX
from statlearn_app.lesson.scene import Lesson
from statlearn_app.runtime.paths import is_same_file
from statlearn_app.runtime.saving import Output
from statlearn_app.shell.files.autosave import Autosave, Work
from statlearn_app.shell.files.following import Follower
from statlearn_app.shell.files.marks_file import MarksFile
from statlearn_app.shell.files.opener import FileOpener
from statlearn_app.shell.files.reading import LessonFile, OpenedLesson, read_lesson
from statlearn_app.shell.files.recovery import Recovery
from statlearn_app.shell.files.unsaved import Unsaved
from statlearn_app.shell.files.writer import Writer
from statlearn_app.teaching.source import telling
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.widgets.controls.asking import ask
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.notice import Notice
from statlearn_app.widgets.export.destination import ask_for_output
from statlearn_core import InputError


class Lessons(QObject):
    """Until `protect` is called, nothing is asked and nothing is autosaved.

    A save takes the work as it is, and writes it in the background. The work counts as unsaved
    until that has succeeded, and whatever would replace the work waits for it.
    """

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
        self._notice = notice
        self._file: LessonFile | None = None
        self.failure = ""  # why the last save failed
        self._on_disk = ""  # what has happened to the file, when last looked at
        self._writer = Writer(self)
        self._is_wanted_again = False  # whether Save was chosen while a save went on
        self.follower = Follower(self, workspace)
        self.follower.changed.connect(self._follow_source)
        files.closed.connect(self._close)
        self._unsaved = Unsaved(workspace, self.follower)
        self.autosave = Autosave(self, self._unsaved_work)
        self.autosave.failed.connect(
            partial(notice.tell, problem=True, until=self.autosave.succeeded)
        )
        Recovery(self.autosave, notice, offer, self.may_discard).restored.connect(
            self._take_restored
        )
        self.autosave.writing.connect(workspace.attempts.practice.sync)
        workspace.work_changed.connect(self.follow_edit)
        files.lesson_opened.connect(self.open)
        files.recent.added.connect(self._note_imported)
        self._show_title()

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def busy(self) -> bool:
        return self._writer.busy or self.autosave.writer.busy

    @property
    def modified(self) -> bool:
        """Whether the window holds something that its file does not."""
        return self._unsaved.anything or bool(self._on_disk)

    @property
    def has_unsaved_lesson(self) -> bool:
        """As `modified`, but for what a source cannot hold anyway."""
        if self.follower.source:
            return self._unsaved.scenes or bool(self._on_disk)
        return self.modified or not self.path

    def protect(self, folder: Path) -> None:
        self.autosave.begin(folder)

    def secure(self) -> None:
        """Have all the work on disk, in its file or else in the autosave, before this returns."""
        self._writer.finish()
        self.autosave.write()

    def follow_edit(self) -> None:
        if self.modified != self._window.isWindowModified():  # or each move retitles the window
            self._window.setWindowModified(self.modified)
        self.autosave.write_soon()

    def look_at_disk(self) -> None:
        if self.follower.source:
            self._on_disk = "removed" if self.follower.is_removed else ""
        elif not self._writer.busy:  # or the save itself would seem another program's change
            self._on_disk = self._file.fate() if self._file else ""
        self.follow_edit()

    def save(self) -> bool:
        """Save, wait for the end, and say whether the work was saved."""
        self._writer.finish()
        return self.begin_save() and self.finish_save()

    def save_as(self) -> bool:
        return self.begin_save_as() and self.finish_save()

    def save_to(self, path: Path) -> bool:
        return self.begin_save_to(path) and self.finish_save()

    def finish_save(self) -> bool:
        """Wait for any save that goes on. False if that fails."""
        was_saving = self._writer.busy
        self._writer.finish()
        return not (was_saving and self.failure)

    def begin_save(self) -> bool:
        """False if it was cancelled, or has failed already."""
        if self._writer.busy:
            self._is_wanted_again = True
            return True
        self.failure = ""
        if self._file is None:
            return self.begin_save_as()
        if self.follower.source:
            self.follower.catch_up()
        self.look_at_disk()
        if self.follower.is_removed:
            return self.save_as_text()
        if risk := self._at_risk:
            answer = ask(self._window, risk, "Save as…", "Replace it")
            if answer != "Replace it":
                return bool(answer) and self.begin_save_as()
        if self.follower.source:
            return self._save_to_source()
        return self.begin_save_to(self._file.path)

    @property
    def _at_risk(self) -> str:
        """What saving would replace without having read it."""
        marks, changed = self._unsaved.marks_file, self.path if self._on_disk == "changed" else None
        if marks and self._unsaved.marks and marks.has_changed():
            changed = marks.path
        clash = self.follower.clash
        risks = (
            [f"{clash} Saving gives up the file's version of that. Its other changes stay."]
            if clash
            else []
        )
        if changed:
            risks.append(
                f"{changed.name} was changed on disk after this window last read or saved it. "
                "Replacing it loses those changes."
            )
        return "\n\n".join(risks)

    def save_as_text(self) -> bool:
        from statlearn_app.teaching.source.writing import as_source

        if self._workspace.is_student_copy:
            self._notice.tell("A student copy stays one file, which holds your answers.", True)
            return False
        if not (output := self._ask_where("Save the lesson as text", telling.SUFFIX)):
            return False
        if self.follower.source and self.path and is_same_file(output.path, self.path):
            return self.save()
        try:
            as_source(self._workspace.as_lesson(), output.path).write(output)
            opened = read_lesson(output.path)
        except InputError as error:
            self._tell_unsaved(f"{output.path.name} cannot be saved. {error}")
            return False
        assert opened.source
        self._files.recent.add(output.path)
        self._workspace.note_written(output.path)
        self._belong_to(replace(opened, marks=MarksFile.beside(output.path)))
        self._workspace.exchange_scenes(opened.lesson.scenes)
        return self.save()  # for any marks

    def _save_to_source(self) -> bool:
        assert self.path
        marks = self._unsaved.marks_file
        try:
            if marks and self._unsaved.marks:
                self._unsaved.marks_file = marks.saved(self._workspace.marking.state)
                if not self.follower.is_behind:  # or that notice matters more
                    self._notice.tell(
                        f"Your marks are saved in {marks.path.name}, which names students."
                    )
            if self._unsaved.scenes:
                self.follower.save()
        except InputError as error:
            self._tell_unsaved(f"{self.path.name} cannot be saved. {error}")
            if self.follower.fault:
                self._notice.tell(self.failure, True, until=self.follower.mended)
            return False
        self._workspace.note_written(self.path)
        self._tell_saved_scenes()
        return True

    def _tell_saved_scenes(self) -> None:
        self._follow_source()
        self._tell_settled()
        if self.path and (rest := self._unsaved.beyond_source):
            told = f"The scenes are saved. {self.path.name} cannot hold {rest}."
            self._notice.tell(told, remedy=("Save everything as…", self.begin_save_as))

    def _follow_source(self) -> None:
        if self._file and self.follower.source:
            self._file = replace(self._file, digest=self.follower.source.digest)
            self.look_at_disk()

    def _ask_where(self, title: str, suffix: str) -> Output | None:
        self._writer.finish()
        path = self.path or Path("lesson")
        is_lesson = path.suffix.lower() in (SUFFIX, *telling.MARKDOWN)
        proposed = str(path.with_suffix(suffix) if is_lesson else f"{path}{suffix}")
        proposed = str(path) if path.suffix.lower() == suffix else proposed
        try:
            return ask_for_output(self._window, title, proposed, own=self.path)
        except InputError as error:
            self._tell_unsaved(error)
            return None

    def begin_save_as(self) -> bool:
        if not (output := self._ask_where("Save the lesson", SUFFIX)):
            return False
        own = self._file
        if own and is_same_file(output.path, own.path) and own.fate() == "changed":
            return self.begin_save()  # which asks
        return self.begin_save_to(output.path)

    def new(self) -> None:
        self.open(OpenedLesson(Lesson(self._workspace.labs.lab_id, {}), None))

    def open(self, opened: OpenedLesson) -> None:
        if not self.may_discard():
            return
        # A source is followed, so it catches up by itself.
        if opened.file and not opened.source and opened.file.fate() == "changed":
            self._files.open(opened.file.path)  # as after the save that was just asked for
            return
        lesson = opened.lesson
        if opened.source:  # which has no work in the labs, so each shows its first scene
            labs = {scene.lab: scene.views[0] for scene in reversed(lesson.scenes) if scene.lab}
            labs = {lab: replace(view, omit=()) for lab, view in labs.items()}
            lesson = replace(lesson, labs=labs)
        self._workspace.show_lesson(lesson)
        self._settle(opened)
        self._workspace.choose_bookmarked()

    def may_discard(self) -> bool:
        if not self.finish_save():
            return False  # so that the user sees why
        self.look_at_disk()
        if not (self.autosave.active and self.modified):
            return True
        question, keep, save = "Save your changes first?", "Save", self.save
        if self.path and (rest := self._unsaved.beyond_source):
            if self._unsaved.scenes or self._unsaved.marks:
                answer = ask(self._window, question, keep, "Discard")
                if not answer or (answer == keep and not self.save()):
                    return False
            if not self.follower.source:  # everything has been saved in the other form
                return True
            question = f"{self.path.name} cannot hold {rest}. Save everything as {SUFFIX} first?"
            keep, save = "Save as…", self.save_as
        elif self.path and not self._unsaved.anything:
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

    def _unsaved_work(self) -> Work | None:
        if not self.modified:
            return None
        return Work(self._workspace.as_lesson(), self._file)

    def begin_save_to(self, path: Path) -> bool:
        self._writer.finish()
        if isinstance(field := self._window.focusWidget(), NumberField):
            field.keep_typing()
        self.failure, workspace = "", self._workspace
        lesson, warning = workspace.as_lesson(), workspace.attempts.warning()
        self._unsaved.begin_save()
        report = partial(self._end_save, lesson, warning)
        self._writer.start(partial(LessonFile.saved, path, lesson), report)
        # An open source could change the scenes meanwhile, by no edit.
        return self.finish_save() if self.follower.source else True

    def _end_save(self, lesson: Lesson, warning: str, outcome: Future[LessonFile]) -> None:
        is_wanted_again, self._is_wanted_again = self._is_wanted_again, False
        error = outcome.exception()
        self._unsaved.end_save(has_succeeded=error is None)
        if error:
            is_expected = isinstance(error, InputError)
            self._tell_unsaved(error if is_expected else "The lesson cannot be saved.")
            if not is_expected:
                sys.excepthook(type(error), error, error.__traceback__)
            return
        file = outcome.result()
        self._files.recent.add(file.path)
        self._workspace.note_written(file.path, lesson.scenes)
        self._belong_to(OpenedLesson(lesson, file))
        self._tell_settled()
        if is_wanted_again and self.modified:
            self.begin_save_to(file.path)
        elif warning:
            advice = "Correct that, and save again before you hand the file in."
            self._notice.tell(
                f"Saved. {warning} {advice}", True, until=self._workspace.work_changed
            )

    def _tell_unsaved(self, error: BaseException | str) -> None:
        self.failure = (
            f"{error} Nothing {'in it' if self.follower.source else 'on disk'} was changed."
        )
        self._notice.tell(self.failure, True, until=self.settled)

    def _belong_to(self, opened: OpenedLesson) -> None:
        self._file, self._on_disk = opened.file, ""
        self._workspace.has_source = opened.source is not None
        self._unsaved.marks_file = opened.marks
        self.follower.follow(opened.source)
        self._show_title()

    def _settle(self, opened: OpenedLesson, recovered: bool = False) -> None:
        self._belong_to(opened)
        self._unsaved.settle(recovered)
        self._tell_settled()

    def _tell_settled(self) -> None:
        self._window.setWindowModified(self.modified)
        self.settled.emit()
        self.autosave.write_smoothly()

    def _close(self) -> None:
        self.follower.close()
        self._writer.close()
        self.autosave.writer.close()

    def _take_restored(self, opened: OpenedLesson, warning: str) -> None:
        self._workspace.show_lesson(opened.lesson)
        self._settle(opened, recovered=True)
        if self._workspace.is_student_copy:
            self._workspace.choose_bookmarked()
        if warning:
            self._notice.tell(warning, True, until=self.settled)

    def _show_title(self) -> None:
        self._workspace.places.lesson = self.path
        name = self.path.stem.replace("[*]", "[*][*]") if self.path else "Untitled"
        self._window.setWindowTitle(f"{name}[*] – StatLearn")
