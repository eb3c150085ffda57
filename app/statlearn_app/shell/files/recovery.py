"""Offers back the work that a window left when it did not close properly."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from statlearn_app.lesson.scene import Lesson
from statlearn_app.shell.files.autosave import Autosave
from statlearn_app.shell.files.reading import LessonFile, OpenedLesson, read_lesson
from statlearn_app.teaching.source.telling import MARKDOWN
from statlearn_app.widgets.controls.notice import Notice
from statlearn_core import InputError

_SINCE = {
    "changed": "has changed since. Save will ask before replacing it.",
    "removed": "cannot be found. Use Save as to choose a place for the work.",
}


class Recovery(QObject):
    restored = Signal(object, str)  # the opened lesson, and any warning about its file

    def __init__(
        self, autosave: Autosave, notice: Notice, offer: Notice, may_discard: Callable[[], bool]
    ) -> None:
        super().__init__(autosave)
        self._autosave, self._may_discard = autosave, may_discard
        self._notice, self._offer = notice, offer
        autosave.orphan_changed.connect(self._offer_orphan)

    def _offer_orphan(self) -> None:
        if not (orphan := self._autosave.orphan):
            self._offer.withdraw()
            return
        origin = orphan.origin
        work = f"your work on {origin.path.name}" if origin else "your work"
        answers = {"Restore it": self._restore, "Discard it": self._autosave.discard_orphan}
        self._offer.ask(f"StatLearn did not close properly, but it kept {work}.", answers)

    def _restore(self) -> None:
        """The offer stays until the work is back."""
        orphan = self._autosave.orphan
        assert orphan
        if not orphan.is_orphan():
            self._notice.tell("Another window has restored or discarded that work meanwhile.")
            self._autosave.do_round()
            return
        try:
            lesson, origin = read_lesson(orphan.path).lesson, orphan.origin
        except InputError as error:
            self._notice.tell(f"The work in {orphan.path} cannot be restored. {error}", True)
            return
        if self._may_discard():
            self._autosave.adopt(orphan)
            self.restored.emit(*_with_its_file(lesson, origin))


def _with_its_file(lesson: Lesson, origin: LessonFile | None) -> tuple[OpenedLesson, str]:
    if not origin or origin.path.suffix.lower() not in MARKDOWN:
        fate = origin.fate() if origin else ""
        warning = f"Your work is back, but {origin.path} {_SINCE[fate]}" if origin and fate else ""
        return OpenedLesson(lesson, origin), warning
    with suppress(InputError):
        if (opened := read_lesson(origin.path)).file == origin:
            return replace(opened, lesson=lesson), ""
    # Saving to a source that has changed since would undo those changes.
    warning = f"Your work is back, as a new lesson, since {origin.path} is no longer as it was."
    return OpenedLesson(lesson, None), warning
