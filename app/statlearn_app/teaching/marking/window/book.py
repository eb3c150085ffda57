"""The scores that the marking window shows. Each change is an edit of the teacher's lesson."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from statlearn_app.lesson.marking_record import MarkingRecord
from statlearn_app.runtime.document import Document
from statlearn_app.teaching.marking.marker import Marked
from statlearn_app.teaching.marking.scores import Scores
from statlearn_core import InputError

OUTDATED = "The lesson's tasks have changed since they were marked."


class Book(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, marked: Marked, document: Document[MarkingRecord]) -> None:
        super().__init__(parent)
        self.document, self.scores = document, Scores(marked, document.state)
        self.is_being_typed_in = False  # a field must then keep its text
        self.why_outdated = ""  # if the tasks may no longer be those that gave these marks
        document.changed.connect(self._follow)

    def edit(self, record: MarkingRecord, text: str, gesture: object = None) -> None:
        """Only typing has a `gesture`."""
        self.is_being_typed_in = gesture is not None
        try:
            self.document.edit(record, text, gesture)
        finally:
            self.is_being_typed_in = False

    def if_up_to_date(self, make: Callable[[], bytes]) -> bytes:
        """The lesson's source can change while a file is being named, or made."""
        content = make()
        if self.why_outdated:
            raise InputError(self.why_outdated)
        return content

    def _follow(self) -> None:
        self.scores = Scores(self.scores.marked, self.document.state)
        self.changed.emit()
