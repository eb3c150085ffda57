"""Marks everything in a folder or a zip by the teacher's lesson."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode
from statlearn_app.lesson.questions import unclear_value
from statlearn_app.lesson.scene import Lesson, Scenes
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.homework.copying import require_keys
from statlearn_app.teaching.marking.download import Upload, uploads
from statlearn_app.teaching.marking.judging import mark_task
from statlearn_app.teaching.marking.pairing import paired
from statlearn_app.teaching.marking.platforms import (
    GRADESCOPE_LIST,
    Names,
    Place,
    Sender,
    gradescope_senders,
)
from statlearn_app.teaching.marking.roll import roll_of
from statlearn_app.teaching.marking.submission import Submission
from statlearn_app.text.markup import listing
from statlearn_app.text.numbers import counted
from statlearn_core import InputError
from statlearn_core.progress import as_one_step

SECONDS_FOR_AN_ATTEMPT = 20.0


@dataclass(frozen=True)
class Marked:
    tasks: Scenes  # those that were set
    submissions: list[Submission]

    @property
    def warnings(self) -> list[str]:
        """About the teacher's lesson."""
        warnings = [
            f"Each reading of a value in “{worded(task).title}” counts. {unclear}"
            for task in self.tasks
            if (unclear := unclear_value(task))
        ]
        if others := [file.other_tasks for file in self.submissions if file.other_tasks]:
            warnings.append(
                f"This lesson lacks tasks that are in {counted(len(others), 'file')}, such as "
                f"“{others[0][0]}”, so no total includes them. Is it the right lesson?"
            )
        return warnings


def mark(lesson: Lesson, source: Path, own: Path | None = None) -> Marked:
    """`own` is the teacher's file, which is passed over if it lies in the folder."""
    if lesson.student is not None:
        raise InputError("A student copy holds no answers. Mark with the lesson it was made from.")
    tasks = tuple(scene for scene in lesson.scenes if scene.is_task)
    if not tasks:
        raise InputError("The lesson has no exercises to mark.")
    files: list[Submission] = []
    listed: dict[Place, list[Sender]] = {}
    for upload in uploads(source, own):
        try:
            if upload.path[-1] == GRADESCOPE_LIST and not upload.problem:
                listed |= gradescope_senders(upload.path, upload.content)
            else:
                files.append(_marked_file(upload, tasks))
        except InputError as error:
            problems = [f"Unreadable: {error}"]
            files.append(
                Submission(upload.path, upload.within, upload.is_side_file, problems=problems)
            )
    roll = roll_of(files, Names([file.path for file in files], listed))
    if not roll:
        raise InputError(f"{source} holds no files to mark.")
    marked = Marked(_tasks_that_were_set(tasks, roll), roll)
    require_keys(marked.tasks)
    return marked


def _marked_file(upload: Upload, tasks: Scenes) -> Submission:
    if upload.problem:
        raise InputError(upload.problem)
    with as_one_step(upload.fraction):
        lesson = decode(upload.content, registry)
    file = Submission(upload.path, upload.within, typed_name=lesson.student or "")
    held = [scene for scene in lesson.scenes if scene.is_task]
    pairs = paired(tasks, held)
    if lesson.student is None or not pairs:
        why = "is no student copy" if pairs else "holds none of this lesson's tasks"
        file.problems.append(f"Foreign: it {why}.")
        return file
    if not file.typed_name.strip():
        file.problems.append("No name was typed.")
    known = {pair.own.id for pair in pairs.values()}
    file.other_tasks = tuple(worded(scene).title for scene in held if scene.id not in known)
    file.seed, file.numbers = lesson.seed, frozenset(one.numbers for one in lesson.attempts)
    for task in (task for task in tasks if task.id in pairs):
        with as_one_step(upload.fraction, SECONDS_FOR_AN_ATTEMPT):
            file.marks[task.id] = mark_task(task, pairs[task.id], lesson)
    return file


def _tasks_that_were_set(tasks: Scenes, roll: list[Submission]) -> Scenes:
    """Those that most files hold. Each file that holds others is told so."""
    held = Counter(frozenset(file.marks) for file in roll if file.marks)
    if not held:
        return tasks
    usual = max(held, key=lambda ids: (held[ids], len(ids)))
    for file in roll:
        if file.marks and file.marks.keys() != usual:
            counts = {
                "missing": usual - file.marks.keys(),
                "not counted": file.marks.keys() - usual,
            }
            told = listing([f"{len(ids)} {what}" for what, ids in counts.items() if ids])
            file.problems.append(f"Altered, or another copy: of its tasks, {told}.")
    return tuple(task for task in tasks if task.id in usual)
