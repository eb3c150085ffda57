"""What the release of format 2 stored is still read.

In `handed-in`, one student copy has every task solved and the other every second one. `marks.csv`
is that release's result for them. `settings.ini` is the progress of someone who has solved every
built-in task, has attempts at twenty, and has read three scenes of each chapter.
"""

import json
import shutil

import msgspec
import pytest
from PySide6.QtCore import QSettings

from homework import scores_of
from released import as_json, defaults, folder, lessons, read, schema, stored
from statlearn_app.drawing.points import Caption
from statlearn_app.labs import registry
from statlearn_app.lesson.format import VERSION, decode, encode
from statlearn_app.lesson.scene import AttemptOf, Exercise, Option, SavedAttempt, SceneOf
from statlearn_app.teaching import built_in
from statlearn_app.teaching.bookmarks import Bookmarks
from statlearn_app.teaching.exercises.attempts import Attempts, Purpose
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.teaching.marking.judging import judge
from statlearn_app.teaching.marking.marks_csv import marks_csv
from statlearn_app.teaching.situation import Place

SCHEMA = schema(2)
PARTS = {
    "scene": SceneOf,
    "exercise": Exercise,
    "option": Option,
    "attempt": AttemptOf,
    "caption": Caption,
}


def field_names(kind):
    return {field.name for field in msgspec.inspect.type_info(kind).fields}


@pytest.mark.sample(2)
@pytest.mark.parametrize("name", [*lessons(2), "handed-in/all-right", "handed-in/odd-right"])
def test_saving_again_loses_nothing(name):
    def holds(new, old):
        if isinstance(old, dict):
            return all(key in new and holds(new[key], value) for key, value in old.items())
        if isinstance(old, list):
            return len(new) == len(old) and all(map(holds, new, old))
        return new == old

    def with_pictures_in_place(lesson):
        shared = lesson.pop("pictures", [])
        for scene in lesson.get("scenes", []):
            for picture in scene.get("pictures", []):
                if isinstance(picture["data"], int):
                    picture["data"] = shared[picture["data"]]
        return lesson

    new, old = json.loads(encode(read(2, name), registry)), stored(2, name)
    assert (new.pop("version"), old.pop("version")) == (VERSION, 2)
    for exercise in (scene.get("exercise") or {} for scene in old.get("scenes", [])):
        if exercise.get("goal") == "number":
            exercise["tolerance"] = exercise.pop("target")
    attempts = new.pop("attempts", [])  # a student's untouched tasks gain one, for their numbers
    lost = [one for one in old.pop("attempts", []) if not any(holds(a, one) for a in attempts)]
    is_whole = holds(*map(with_pictures_in_place, (new, old)))
    assert is_whole and not lost


@pytest.mark.parametrize("lab", SCHEMA["labs"])
def test_every_field_is_read_and_a_missing_one_has_its_old_default(lab):
    fields = SCHEMA["labs"][lab]["state"]
    usual, saved = defaults(fields), stored(2, "every-field")["labs"][lab]["state"]
    assert saved.keys() == fields.keys() and not any(saved[f] == usual[f] for f in usual)
    for name, expected in (("every-field", saved), ("no-field", usual)):
        found = as_json(read(2, name).labs[lab].state)
        assert {field: found[field] for field in expected} == expected


def test_each_part_of_a_file_still_has_its_fields():
    assert all(set(SCHEMA[part]) <= field_names(kind) for part, kind in PARTS.items())
    for lab, listed in SCHEMA["labs"].items():
        assert set(listed["controls"]) <= set(registry.model_of(lab).controls)
        assert set(listed["goals"]) <= set(registry.goals_of(lab))


@pytest.mark.sample(1)
@pytest.mark.parametrize("master", ["as released", "built in"])
def test_files_that_were_handed_in_get_the_same_marks(master):
    lesson = read(2, "exercises")
    if master == "built in":
        lesson = type(lesson)(lesson.lab, {}, built_in.scenes_of(built_in.EXERCISES))
    marks = marks_csv(scores_of(folder(2) / "handed-in", lesson)).decode("utf-8-sig")
    released = (folder(2) / "marks.csv").read_text("utf-8-sig")
    rows = list(zip(marks.splitlines(), released.splitlines(), strict=True))
    assert all(now.startswith(f"{then},") for now, then in rows[master == "built in" :])
    assert [row.split(",")[-2] for row in released.splitlines()] == ["total", "48", "24"]


@pytest.mark.parametrize(("typed", "passed"), [("5.5", True), ("1.5", True), ("11", False)])
def test_a_key_with_a_space_between_digits_opens_and_either_reading_counts(typed, passed):
    exercise = {"goal": "number", "target": 1, "options": [{"text": "1 1/2", "right": True}]}
    scene = {"title": "Spaced", "question": "How much?", "exercise": exercise}
    file = {"format": "statlearn", "version": 2, "lab": "pac", "scenes": [scene]}
    (task,) = decode(json.dumps(file).encode(), registry).scenes
    assert task.exercise.options[0].text == "1 1/2"
    assert judge(task, SavedAttempt(exercise="", lab="", typed=(typed,))).passed == passed


@pytest.fixture
def settings(tmp_path):
    return QSettings(shutil.copy(folder(2) / "settings.ini", tmp_path), QSettings.Format.IniFormat)


@pytest.mark.parametrize("name", [built_in.COURSE, built_in.EXERCISES])
def test_ticks_find_their_built_in_tasks(settings, name):
    progress = Progress(settings)
    tasks = [scene for scene in built_in.scenes_of(name) if scene.is_task]
    assert len(tasks) >= sum(scene.is_task for scene in read(2, name).scenes) > 0
    assert [task.title for task in tasks if not progress.has_solved(task)] == []


def test_practice_attempts_find_their_built_in_tasks(application, settings):
    attempts = Attempts(settings=settings)
    attempts.purpose = Purpose.PRACTICE
    scenes = [*built_in.scenes_of(built_in.COURSE), *built_in.scenes_of(built_in.EXERCISES)]
    found = {one.exercise: one for s in scenes if s.exercise for one in attempts.at(s).values()}
    kept = json.loads(settings.value("practice"))["attempts"]
    assert len(found) == 20
    assert sorted(list(one.typed) for one in found.values()) == sorted(one["typed"] for one in kept)


def test_the_place_in_the_course_is_kept(settings):
    scenes = built_in.scenes_of(built_in.COURSE)
    assert [Progress(settings).scenes_read(s) for s in scenes if s.chapter] == [3] * 11
    at, beat = Bookmarks(settings).of(built_in.COURSE, scenes)
    assert (scenes[at].title, beat) == (read(2, "course").scenes[40].title, 0)  # it has one beat
    paused = (msgspec.structs.replace(scenes[at], note="a\n\\pause\nb\n\\pause\nc"),) * 41
    assert Bookmarks(settings).of(built_in.COURSE, paused) == (40, 1)


def test_a_place_in_the_course_stays_with_its_scene_as_scenes_are_added(settings):
    """If this fails after a scene was added, list its title among the bookmarks' later scenes."""
    scenes = built_in.scenes_of(built_in.COURSE)
    (key,) = (key for key in settings.allKeys() if key.startswith("places/"))
    for number, old in enumerate(read(2, "course").scenes):
        settings.setValue(key, f"{number} 0 0")
        assert scenes[Bookmarks(settings).of(built_in.COURSE, scenes).scene].title == old.title
    Bookmarks(settings).keep(built_in.COURSE, scenes, Place(50, 0))
    assert Bookmarks(settings).of(built_in.COURSE, scenes).scene == 50
    assert Bookmarks(settings).of(built_in.COURSE, (scenes[0], *scenes)).scene == 51
