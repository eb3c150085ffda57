"""The table of marks as CSV."""

import re

from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.marking.scores import Scores, as_text
from statlearn_app.teaching.marking.submission import Submission, printable
from statlearn_app.text.exports import as_csv

_STAYS_AS_IT_IS = re.compile(r"[1-9][0-9]{0,10}")  # a spreadsheet shows a longer one as 1.2E+11
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_LOOKS_LIKE_A_VALUE = re.compile(
    rf"true|false|(?=.*\d)([\d\s.,:/%$€£()+-]|e|[ap]m|({_MONTH})[a-z]*+)++", re.IGNORECASE
)
_LAST_COLUMNS = (
    "total",
    "problem",
    "out of",
    "typed name",
    "platform id",
    "late",
    "time",
    "comments",
)


def marks_csv(scores: Scores) -> bytes:
    titles = (
        f"{number}. {worded(task).title}" for number, task in enumerate(scores.tasks, start=1)
    )
    header = ["file", "student", *titles, *_LAST_COLUMNS]
    return as_csv([header, *(_row(scores, file) for file in scores.submissions)])


def _row(scores: Scores, file: Submission) -> list[str]:
    sender = file.sender
    comments = (scores.hand_mark(file, task).comment for task in scores.tasks)
    return [
        _kept_as_text(file.file),
        _kept_as_text(file.student),
        *(as_text(scores.points(file, task)) for task in scores.tasks),
        as_text(scores.total(file)),
        " ".join(scores.problems(file)),
        as_text(scores.out_of),
        _kept_as_text(file.typed_name),
        _kept_as_text(printable(sender.ids[0])) if sender and sender.ids else "",
        "late" if sender and sender.late else "",
        printable(sender.time) if sender else "",
        " ".join(f"Task {number}: {text}" for number, text in enumerate(comments, 1) if text),
    ]


def _kept_as_text(name: str) -> str:
    """A spreadsheet would drop the zeros of 007, and make a date of 12-3."""
    changes = _LOOKS_LIKE_A_VALUE.fullmatch(name) and not _STAYS_AS_IT_IS.fullmatch(name)
    return f"'{name}" if changes else name
