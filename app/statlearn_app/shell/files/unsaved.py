"""What the window holds that is not saved."""

from PySide6.QtGui import QUndoStack

from statlearn_app.lesson.scene import SavedAttempt
from statlearn_app.shell.files.following import Follower
from statlearn_app.shell.files.marks_file import MarksFile
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.text.markup import listing


class Unsaved:
    def __init__(self, workspace: Workspace, follower: Follower) -> None:
        self._workspace, self._follower = workspace, follower
        self._saved_attempts = self._attempts
        self._is_recovered = False
        self._being_saved: list[QUndoStack] = []  # those whose edits a save is still writing
        self._attempts_being_saved = self._attempts
        self.marks_file: MarksFile | None = None  # of the open source

    @property
    def anything(self) -> bool:
        if self._follower.source:
            return self.scenes or self.marks or bool(self.beyond_source)
        return (
            self._is_recovered
            or bool(self._being_saved)
            or self._workspace.has_draft
            or self._attempts != self._saved_attempts
            or not all(history.isClean() for history in self._workspace.histories)
        )

    @property
    def scenes(self) -> bool:
        """Whether they differ from those of the source that is open."""
        return self._workspace.has_draft or self._follower.has_unsaved_scenes

    @property
    def marks(self) -> bool:
        """Whether those given by hand differ from the ones beside the open source."""
        return bool(self.marks_file and not self.marks_file.holds(self._workspace.marking.state))

    @property
    def beyond_source(self) -> str:
        """Names the unsaved work that the open source cannot hold, if there is any."""
        labs, recovered = self._workspace.labs, self._is_recovered
        if not self._follower.source:
            return ""
        edited = {lab for lab, view in labs.views.items() if not view.document.undo_stack.isClean()}
        states = (one.state for lab, one in labs.saved().items() if lab in edited or recovered)
        found = {
            "your work in the labs": not all(map(self._follower.holds, states)),
            "your answers": self._attempts != self._saved_attempts,
        }
        return listing([name for name, is_there in found.items() if is_there])

    def settle(self, is_recovered: bool) -> None:
        """The work is as its file has it, unless it has come from an autosave."""
        self._is_recovered = is_recovered
        self._saved_attempts = ((), None) if is_recovered else self._attempts
        for history in self._workspace.histories:
            history.setClean()

    def begin_save(self) -> None:
        """Mark the work as it is now, so that later edits count as unsaved after the save too."""
        self._attempts_being_saved = self._attempts
        self._being_saved = [one for one in self._workspace.histories if not one.isClean()]
        for history in self._being_saved:
            history.setClean()

    def end_save(self, has_succeeded: bool) -> None:
        if has_succeeded:
            self._is_recovered, self._saved_attempts = False, self._attempts_being_saved
        else:
            for history in self._being_saved:
                history.resetClean()
        self._being_saved = []

    @property
    def _attempts(self) -> tuple[tuple[SavedAttempt, ...], str | None]:
        return self._workspace.attempts.all, self._workspace.attempts.student
