"""The commands that take a lesson's scenes elsewhere, or edit what all of them share."""

from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from statlearn_app.lesson.joining import joined
from statlearn_app.lesson.revisions import with_ids
from statlearn_app.lesson.scene import MOST_SCENES, Lesson
from statlearn_app.shell.files.lessons import Lessons
from statlearn_app.teaching import built_in
from statlearn_app.teaching.workspace import Workspace


class LessonCommands(QObject):
    def __init__(self, window: QWidget, workspace: Workspace, lessons: Lessons) -> None:
        super().__init__(window)
        self._window, self._workspace, self._lessons = window, workspace, lessons
        workspace.commands.copying.triggered.connect(self._copy_scenes)
        workspace.commands.macros.triggered.connect(self._edit_macros)
        workspace.commands.handout.triggered.connect(self._export_handout)
        workspace.commands.publishing.triggered.connect(self._publish)

    def _copy_scenes(self) -> None:
        workspace = self._workspace
        own, copied = workspace.document.state, workspace.situation.scenes
        if len(own) + len(copied) > MOST_SCENES:
            limit = f"A lesson holds at most {MOST_SCENES} scenes"
            counts = f"yours has {len(own)}, and these are {len(copied)}"
            workspace.notice.tell(f"Nothing was copied. {limit}: {counts}.", True)
            return
        workspace.document.edit(with_ids(joined(own, len(own), copied)), "Copy scenes")
        workspace.leave()
        workspace.show_list()

    def _edit_macros(self) -> None:
        from statlearn_app.teaching.authoring.macros_dialog import MacrosDialog

        workspace, path = self._workspace, self._workspace.path
        if workspace.has_source and path:
            places = "a block that begins with ```latex macros, or a .tex file that it includes"
            workspace.notice.tell(f"{path.name} takes its macros from {places}. Edit them there.")
        else:
            MacrosDialog(self._window, workspace.document).open()

    def _lesson_in_front(self) -> tuple[Lesson, str]:
        """Give a built-in lesson if one is on the stage, or else the user's, and a name for it."""
        workspace, built = self._workspace, self._workspace.situation.front_built_in
        lesson = workspace.as_lesson()
        if built:
            lesson = Lesson(lesson.lab, {}, built_in.scenes_of(built), title=built_in.TITLES[built])
        return lesson, built or (workspace.path.stem if workspace.path else "lesson")

    def _publish(self) -> None:
        from statlearn_app.teaching.publishing.command import publish

        source = None if self._workspace.situation.front_built_in else self._lessons.follower.source
        publish(self._window, *self._lesson_in_front(), source, self._workspace.notice.tell)

    def _export_handout(self) -> None:
        from statlearn_app.teaching.handout.saving import offer_handout

        workspace, (lesson, name) = self._workspace, self._lesson_in_front()
        title = lesson.title or (name if workspace.path else "")
        offer_handout(self._window, replace(lesson, title=title), name, workspace.notice.tell)
