"""Lessons > Student copy, Mark a zip, and Mark a folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from statlearn_app.lesson.format import SUFFIX
from statlearn_app.lesson.scene import Lesson
from statlearn_app.shell.files.lessons import Lessons
from statlearn_app.shell.files.marks_file import MarksFile
from statlearn_app.teaching import built_in
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.widgets.controls.patience import with_progress
from statlearn_app.widgets.export.destination import ask_for_output
from statlearn_core import InputError


class _Source(NamedTuple):
    lesson: Lesson
    name: str
    path: Path | None = None
    is_own: bool = False


class Homework(QObject):
    """Each takes the lesson in front, or the built-in exercises if the open one has no scenes."""

    def __init__(self, window: QWidget, workspace: Workspace, lessons: Lessons) -> None:
        super().__init__(window)
        self._window, self._workspace, self._lessons = window, workspace, lessons
        self.dialog: QDialog | None = None

    def make_copy(self) -> None:
        from statlearn_app.teaching.homework.copy_dialog import CopyDialog

        if not self._is_up_to_date():
            return
        source = self._source()
        if source.lesson.student is not None:
            self._workspace.notice.tell("The open lesson is a student copy already.", True)
            return
        dialog = CopyDialog(self._window, source.lesson.scenes, source.name)
        dialog.confirmed.connect(partial(self._write_copy, source))
        self._open(dialog)

    def mark_zip(self) -> None:
        def ask(title: str, start: str) -> str:
            return QFileDialog.getOpenFileName(self._window, title, start, "Zips (*.zip)")[0]

        self._mark("The download", ask)

    def mark_folder(self) -> None:
        self._mark("The folder of files", partial(QFileDialog.getExistingDirectory, self._window))

    def _mark(self, what: str, ask: Callable[[str, str], str]) -> None:
        workspace = self._workspace
        if workspace.is_student_copy:  # the class's marks would be saved in it
            advice = "Mark with the lesson that it was made from."
            workspace.notice.tell(f"The open lesson is a student copy. {advice}", True)
            return
        if not self._is_up_to_date():
            return
        if chosen := ask(
            f"{what} to mark by “{self._source().name}”", str(workspace.places.folder)
        ):
            self._mark_files(Path(chosen))

    def _mark_files(self, files: Path) -> None:
        from statlearn_app.teaching.handout.saving import save_solved
        from statlearn_app.teaching.marking.marker import mark
        from statlearn_app.teaching.marking.window.dialog import MarksDialog

        workspace = self._workspace
        lesson, name, path, is_own = self._source()
        try:
            marked = with_progress(self._window, "Marking…", partial(mark, lesson, files, path))
        except InputError as error:
            workspace.notice.tell(f"Nothing was marked. {error}", True)
            return
        if not marked:
            return
        workspace.places.imported.add(files)
        dialog = MarksDialog(
            self._window, marked, name, workspace.marking, self._save, lesson.title
        )
        dialog.wanted_again.connect(partial(self._mark_again, dialog, files))
        dialog.review.printing.triggered.connect(lambda: save_solved(dialog.review, lesson, name))
        if is_own:
            dialog.watch(workspace.document, lesson.scenes)
            self._lessons.follower.troubled.connect(dialog.show_trouble)
        self._open(dialog)

    def _mark_again(self, outdated: QDialog, files: Path) -> None:
        outdated.close()
        if self._is_up_to_date():
            self._mark_files(files)

    def _is_up_to_date(self) -> bool:
        """An older version of a source must be neither handed out nor marked by."""
        follower = self._lessons.follower
        if follower.source and not self._workspace.situation.front_built_in:
            follower.catch_up()
            if follower.is_behind:
                self._workspace.notice.tell(follower.trouble, True, until=follower.mended)
                return False
        return True

    def _save(self) -> str:
        """The window's own notice of a failure would lie behind the marks."""
        if not (is_saved := self._lessons.save()) and self._lessons.failure:
            raise InputError(self._lessons.failure)
        if is_saved and self._lessons.follower.source and (path := self._lessons.path):
            marks = f"{MarksFile.beside(path).path.name}, which names students"
            return f"The points are saved in {path.name}, and any marks and comments in {marks}."
        return "The points, marks and comments are saved in the lesson." if is_saved else ""

    def _source(self) -> _Source:
        workspace = self._workspace
        lesson = workspace.as_lesson()
        if workspace.situation.front_built_in or not lesson.scenes:
            name = workspace.situation.front_built_in or built_in.EXERCISES
            return _Source(Lesson(lesson.lab, {}, built_in.scenes_of(name)), built_in.TITLES[name])
        name = workspace.path.stem if workspace.path else "Untitled"
        return _Source(lesson, name, workspace.path, is_own=True)

    def _open(self, dialog: QDialog) -> None:
        self.dialog = dialog
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _write_copy(self, source: _Source, kept: list[int]) -> None:
        from statlearn_app.teaching import checking
        from statlearn_app.teaching.homework.copy_dialog import CopyDialog
        from statlearn_app.teaching.homework.copying import checked_copy

        assert isinstance(self.dialog, CopyDialog)
        name = f"{source.name} for students{SUFFIX}"
        proposed = source.path.with_name(name) if source.path else name
        try:
            if (text := self._lessons.follower.source) and source.is_own:
                checking.require_fit_to_hand_out(text, [source.lesson.scenes[at] for at in kept])
            work = partial(checked_copy, source.lesson.scenes, kept)
            if not (copy := with_progress(self.dialog, "Trying each task…", work)):
                return
            if not (output := ask_for_output(self.dialog, "Save the student copy", proposed)):
                return
            output.write(copy)
        except InputError as error:
            self.dialog.show_problem(str(error))
            return
        self._workspace.note_written(output.path)
        self.dialog.accept()
        told = f"Saved {output.path.name}."
        if any(source.lesson.scenes[at].is_task for at in kept):
            told += (
                f" To mark what comes back, open “{source.name}” and choose Lessons > Mark a zip."
            )
            if source.is_own and self._lessons.has_unsaved_lesson:
                told += " Save your lesson now, since marking needs it."
        self._workspace.notice.tell(told)
