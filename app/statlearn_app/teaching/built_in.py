"""The lessons that come with the app."""

from statlearn_app.lesson.scene import Scenes
from statlearn_app.runtime.resources import resource
from statlearn_core import InputError

COURSE, EXERCISES = "course", "exercises"
LECTURES = {
    "linear-classifiers": "Linear classifiers",
    "pac-learning": "PAC learning and VC dimension",
    "mistakes-losses-boosting": "Mistakes, losses and boosting",
}
TITLES = {COURSE: "Learn", **LECTURES, EXERCISES: "Exercises"}


_read: dict[str, Scenes] = {}


def is_read(name: str) -> bool:
    return name in _read


def scenes_of(name: str) -> Scenes:
    """The first call for a lesson is slow. Every thread gets the very same scenes."""
    from statlearn_app.teaching.source.reading import read_source

    if name not in _read:
        if (source := read_source(resource("lessons", f"{name}.md"))).faults:
            raise InputError(f"A built-in lesson is damaged: {source.faults[0]}")
        _read.setdefault(name, source.scenes)
    return _read[name]
