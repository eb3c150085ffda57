"""The app's marks together with the teacher's weights, marks and comments."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from statlearn_app.lesson.marking_record import USUAL_POINTS, HandMark, MarkingRecord
from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.marking.judging import Mark
from statlearn_app.teaching.marking.marker import Marked
from statlearn_app.teaching.marking.submission import NO_PLATFORM, Submission
from statlearn_app.text.markup import listing
from statlearn_app.text.numbers import typed

_DECIMALS = 4
_CHANGED, _REJUDGED = "Changed since you marked it", "Judged otherwise since you marked it"


class Scores:
    """A value: each change gives a new record, from which new scores are made."""

    def __init__(self, marked: Marked, record: MarkingRecord) -> None:
        self.marked, self.record = marked, record
        self.tasks, self.submissions = marked.tasks, marked.submissions
        marks = _under_present_names(record.by_hand, self.submissions)
        self._by_hand = {(one.student, one.task, one.answer): one for one in marks}
        self._marked_once = {key[:2] for key in self._by_hand}

    def worth(self, task: Scene) -> float:
        return self.record.points.get(task.id, USUAL_POINTS)

    @property
    def out_of(self) -> float:
        return round(sum(map(self.worth, self.tasks)), _DECIMALS)

    def hand_mark(self, file: Submission, task: Scene) -> HandMark:
        key = _key(file, task)
        return self._by_hand.get(key) or HandMark(*key, file.copy)

    def mark(self, file: Submission, task: Scene) -> Mark:
        """The app's own. It follows the present task, where the teacher has asked for that."""
        mark = file.mark(task)
        if mark.by_present_task and self.hand_mark(file, task).despite_revision:
            return mark.by_present_task
        return mark

    def share(self, file: Submission, task: Scene) -> float | None:
        """Of the task's points, or None while nobody has judged the answer."""
        own, passed = self.hand_mark(file, task).share, self.mark(file, task).passed
        return own if own is not None or passed is None else float(passed)

    def points(self, file: Submission, task: Scene) -> float | None:
        share = self.share(file, task)
        return None if share is None else round(share * self.worth(task), _DECIMALS)

    def total(self, file: Submission) -> float | None:
        """None until each task that counts has its mark, since a part is no total."""
        counting = [task for task in self.tasks if self.worth(task)] or self.tasks
        points = [self.points(file, task) for task in counting]
        return None if None in points else round(sum(filter(None, points)), _DECIMALS)

    def unmarked(self, task: Scene) -> list[Submission]:
        """Those whose file could be marked, but not this task in it."""
        return [one for one in self.submissions if one.marks and self.share(one, task) is None]

    def problems(self, file: Submission, but: str = "") -> list[str]:
        """Without those of the kind `but`, and those of tasks that the teacher has marked."""
        titles = defaultdict(list)
        for task in self.tasks:
            key = _key(file, task)
            if key not in self._by_hand and key[:2] in self._marked_once:
                titles[_CHANGED].append(f"“{worded(task).title}”")
            own, mark = self.hand_mark(file, task), self.mark(file, task)
            if own.share is None and mark.problem:
                titles[mark.problem].append(f"“{worded(task).title}”")
            elif {own.overrules, mark.passed} == {True, False} and own.share != mark.passed:
                titles[_REJUDGED].append(f"“{worded(task).title}”")
        titles.pop(but, None)
        return [*file.problems, *(f"{kind}: {listing(named)}." for kind, named in titles.items())]

    def given(self, file: Submission, task: Scene, share: float | None) -> HandMark:
        """With this share, and a note of what the app said then, since a key may be corrected."""
        overrules = None if share is None else self.mark(file, task).passed
        return replace(self.hand_mark(file, task), share=share, overrules=overrules)

    def changes_from(self, other: "Scores") -> list[tuple[Submission, Scene]]:
        """The answers for which the teacher's mark or comment differs."""
        pairs = product(self.submissions, self.tasks)
        return [pair for pair in pairs if self.hand_mark(*pair) != other.hand_mark(*pair)]

    def with_worth(self, task: Scene, points: float) -> MarkingRecord:
        others = {key: worth for key, worth in self.record.points.items() if key != task.id}
        own = {} if points == USUAL_POINTS else {task.id: points}
        return replace(self.record, points=others | own)

    def with_hand_marks(self, marks: Iterable[HandMark]) -> MarkingRecord:
        """An empty one takes the earlier one away."""
        merged = self._by_hand | {(one.student, one.task, one.answer): one for one in marks}
        kept = (one for one in merged.values() if not one.is_empty)
        return replace(self.record, by_hand=tuple(kept))

    def with_row(self, file: str, label: str) -> MarkingRecord:
        return replace(self.record, rows=self.record.rows | {file: label})


def _under_present_names(marks: Iterable[HandMark], files: list[Submission]) -> Iterator[HandMark]:
    """A mark follows its file to a corrected name, or out of an anonymous download.

    It never goes from one of a platform's students to another.
    """
    present = {file.who for file in files}
    owners: dict[str, set[str]] = defaultdict(set)
    for file in (file for file in files if file.seed):
        owners[file.copy].add(file.who)
        owners[file.seed].add(file.who)
    for mark in marks:
        found = owners.get(mark.copy) or owners.get(mark.copy.partition("\n")[0], set())
        if mark.student not in present and len(found) == 1:
            (who,) = found
            form, earlier_form = (name.partition(" ")[0] for name in (who, mark.student))
            if form != earlier_form or form == NO_PLATFORM:
                mark = replace(mark, student=who)
        yield mark


def _key(file: Submission, task: Scene) -> tuple[str, str, str]:
    mark = file.mark(task)
    return file.who, mark.given_id or task.id, mark.digest


def as_text(points: float | None) -> str:
    return "" if points is None else typed(points)
