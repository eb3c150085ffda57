"""A teacher's small lesson, and files that students hand in."""

import csv
import io
import math
import zipfile
from dataclasses import replace as replace_in_lesson

from msgspec.structs import replace

from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.scene import (
    Exercise,
    Lesson,
    Option,
    SavedAttempt,
    SavedLab,
    Scene,
)
from statlearn_app.teaching.exercises.tasks import given_view
from statlearn_app.teaching.exercises.trial import own_numbers
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.teaching.marking.marker import mark
from statlearn_app.teaching.marking.marks_csv import marks_csv
from statlearn_app.teaching.marking.scores import Scores


def plane(xy):
    return SavedLab(replace(registry.model_of("shattering").initial(), points=PointSet.of(xy)))


IN_A_ROW, TRIANGLE = plane([[0, 0], [1, 1], [2, 2]]), plane([[0, 0], [3, 0], [0, 2]])
SLIDE = Scene(title="Rules", note="Work alone.", speaker="SECRET remark")
BUILD = Scene(
    title="Shatter three",
    id="build",
    lab="shattering",
    answer="SECRET triangle",
    controls=("tools",),
    exercise=Exercise("shatter", 3, "Not in a row.\n\\pause\nA triangle.", section="Rules"),
    views=(IN_A_ROW, plane([[0, 0], [7.25, 0], [0, 1]])),
)
_BOUND = {"bound": "consistent", "unknown": "n", "family": "count", "size": 500}
SIZE = Scene(
    title="How many?",
    id="size",
    lab="pac",
    hidden=("answer",),
    exercise=Exercise("sample_size"),
    views=(SavedLab(replace(registry.model_of("pac").initial(), **_BOUND)),),
)
CHOICE = Scene(
    title="Lines",
    id="choice",
    question="How many points can lines shatter?",
    answer="SECRET Radon",
    exercise=Exercise(
        "choice",
        options=(Option("Two", False, "SECRET more"), Option("Three", True), Option("Four")),
    ),
)
NUMBER = Scene(
    title="A logarithm",
    id="number",
    question="What is $\\ln 100$?",
    exercise=Exercise(
        "number", options=(Option("4.60517", True), Option("6.644", False, "SECRET base 2"))
    ),
)
WRITTEN = Scene(
    title="Why?",
    id="written",
    question="Why can no four points be shattered?",
    answer="SECRET hulls",
    exercise=Exercise("written"),
)
SCENES = SLIDE, BUILD, SIZE, CHOICE, NUMBER
LESSON = Lesson("shattering", {}, SCENES)


def seed_of(name):
    return f"the seed of {name}" if name else ""


def needed_by(name):
    return needed_with(own_numbers(seed_of(name), SIZE))


def needed_with(numbers):
    state = given_view(SIZE, numbers).state
    return math.ceil((math.log(state.size) - math.log(state.delta)) / state.epsilon)


def attempt(name, task, *typed, view=None):
    numbers = own_numbers(seed_of(name), task)
    return SavedAttempt(exercise=task.id, lab=task.lab, numbers=numbers, typed=typed, view=view)


def all_right(name):
    return (
        attempt(name, BUILD, view=TRIANGLE),
        attempt(name, SIZE, str(needed_by(name))),
        attempt(name, CHOICE, "2"),
        attempt(name, NUMBER, "4,61"),
    )


def save(path, lesson):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(lesson, registry))
    return path


def load(path):
    return decode(path.read_bytes(), registry)


def worked(name, attempts=None, scenes=SCENES, typed_as=None):
    attempts = all_right(name) if attempts is None else tuple(attempts)
    student = name if typed_as is None else typed_as
    copy = student_copy(scenes)
    return replace_in_lesson(copy, student=student, seed=seed_of(name), attempts=attempts)


def hand_in(path, name, attempts=None, scenes=SCENES, typed_as=None):
    return save(path, worked(name, attempts, scenes, typed_as))


def file_of(name, attempts=None, scenes=SCENES):
    return encode(worked(name, attempts, scenes), registry)


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def download(folder, files):
    (path := folder / "download.zip").write_bytes(zipped(files))
    return path


def scores_of(source, lesson=LESSON):
    return Scores(mark(lesson, source), lesson.marking)


def table(source, lesson=LESSON):
    """The rows of the marks' CSV, each as a dictionary with its tasks' cells under "marks"."""
    text = marks_csv(scores_of(source, lesson)).decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text))
    tasks = slice(2, header.index("total"))
    return [dict(zip(header, row, strict=True), marks=row[tasks]) for row in rows]


def lesson_of(*scenes):
    return Lesson("shattering", {}, scenes)
