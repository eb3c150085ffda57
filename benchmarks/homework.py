"""Marking a class's download, with its feedback pages, by the command itself."""

import csv
import dataclasses
import io
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from benchmarks.measuring import Row, Rows, mb, require_same
from statlearn_app.labs import registry
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.questions import solution as solved
from statlearn_app.lesson.scene import (
    Lesson,
    SavedAttempt,
    SavedLab,
    Scene,
    Scenes,
)
from statlearn_app.teaching import built_in
from statlearn_app.teaching.exercises.trial import own_numbers, tried
from statlearn_app.teaching.homework.copying import student_copy

_CLASS = 120
_GOALS = "worst_order", "sample_size", "halve", "widen", "degree"  # each student's own numbers


def _attempt(task: Scene, seed: str, is_right: bool) -> SavedAttempt:
    """A wrong one has the student's numbers and no answer, so marking has to try the task."""
    numbers = own_numbers(seed, task)
    untouched = SavedAttempt(exercise=task.id, lab=task.lab, numbers=numbers)
    if not is_right:
        return untouched
    solution = solved(task, numbers) if task.is_question else tried(task, numbers).solution
    assert solution
    view, typed = solution.state and SavedLab(solution.state), tuple(map(str, solution.typed))
    return SavedAttempt(exercise=task.id, lab=task.lab, numbers=numbers, typed=typed, view=view)


def _download(tasks: Scenes, students: int, path: Path) -> dict[str, list[str]]:
    """Writes it as Moodle does, and gives each student's cells. One task in four is not solved."""
    expected = {}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            name, marks = f"s{number}", [(number + at) % 4 > 0 for at in range(len(tasks))]
            expected[name] = [*(str(int(mark)) for mark in marks), str(sum(marks)), ""]
            attempts = tuple(_attempt(t, name, mark) for t, mark in zip(tasks, marks, strict=True))
            copy = dataclasses.replace(
                student_copy(tasks), student=name, seed=name, attempts=attempts
            )
            folder = f"{name}_{number}_assignsubmission_file"
            archive.writestr(f"{folder}/homework.statlearn", encode(copy, registry))
    return expected


def _marked(tasks: Scenes, students: int) -> tuple[float, int]:
    """The seconds, and the most bytes of memory."""
    with tempfile.TemporaryDirectory() as folder:
        own, download, pages = (Path(folder, n) for n in ("own.statlearn", "in.zip", "out.zip"))
        own.write_bytes(encode(Lesson("pac", {}, tasks), registry))
        expected = _download(tasks, students, download)
        start = time.perf_counter()
        flags = [str(own), "--mark", str(download), "--feedback", str(pages)]
        command = [sys.executable, "-m", "statlearn_app", *flags]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert process.stdout
        _header, *rows = csv.reader(io.StringIO(process.stdout.read()))
        peak = os.wait4(process.pid, 0)[2].ru_maxrss * 1024
        seconds = time.perf_counter() - start
        with zipfile.ZipFile(pages) as archive:
            require_same(len(archive.namelist()) == students, "the number of feedback pages")
    require_same({row[1]: row[2 : len(tasks) + 4] for row in rows} == expected, "the marks")
    return seconds, peak


def marking() -> Rows:
    by_goal = {s.exercise.goal: s for s in built_in.scenes_of(built_in.EXERCISES) if s.exercise}
    tasks = tuple(by_goal[goal] for goal in _GOALS)
    seconds, peak = _marked(tasks, _CLASS)
    work = f"Marking {_CLASS} files of {len(tasks)} tasks from five labs, with feedback"
    met = seconds < 60 and peak < 1e9
    yield Row(work, f"{seconds:.1f} s", "", f"at most {mb(peak)}", "< 60 s, < 1 GB", met)


BENCHMARKS = [marking] if sys.platform == "linux" else []
