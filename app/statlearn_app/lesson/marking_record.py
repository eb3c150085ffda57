"""What a teacher adds to the marks that the app gives. It is saved with the teacher's lesson."""

import msgspec

from statlearn_app.text.numbers import Range

POINTS = Range("A task's worth", 0, 1000)
SHARE = Range("A share of a task's points", 0, 1)
USUAL_POINTS = 1.0


class HandMark(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The teacher's mark or comment for one answer of one student."""

    student: str  # who handed it in, in a form that a later download gives again
    task: str  # its id in their file
    answer: str  # a digest, so that a later, different answer does not inherit the mark
    copy: str = ""  # the file's seed and typed name, on a line each
    share: float | None = None  # of the task's points; None leaves the app's own mark
    overrules: bool | None = None  # whether the app passed the answer when the share was given
    comment: str = ""
    despite_revision: bool = False  # the app judges it by the present task, whatever was set

    @property
    def is_empty(self) -> bool:
        return self.share is None and not (self.comment or self.despite_revision)


class MarkingRecord(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    points: dict[str, float] = {}  # what tasks are worth, by their ids
    by_hand: tuple[HandMark, ...] = ()
    rows: dict[str, str] = {}  # the gradebook's row that the teacher chose for a file
