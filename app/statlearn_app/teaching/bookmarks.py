"""Where each lesson was left. With settings, that lasts over a restart."""

import hashlib

from PySide6.QtCore import QSettings

from statlearn_app.lesson.scene import Scenes
from statlearn_app.teaching import built_in
from statlearn_app.teaching.beats import beat_after, counts_at
from statlearn_app.teaching.situation import Place

_Bookmark = tuple[int, int, int]  # the scene, and the breaks and the steps passed in it
# A bookmark in the course that has no title dates from before the course had these scenes.
_LATER_SCENES = {
    "The score is a projection",
    "A million features",
    "A class as a table",
    "Cover's count",
    "More examples close the gap",
    "How far to trust cross-validation",
    "Few support vectors, few errors",
    "Not every formula is a kernel",
    "One step downhill",
}


class Bookmarks:
    def __init__(self, settings: QSettings | None) -> None:
        self._settings = settings
        self._known: dict[str, _Bookmark] = {}

    def of(self, lesson: str, scenes: Scenes) -> Place:
        """Give the place where a lesson was left. `lesson` is a built-in one's name or a path."""
        if self._settings:
            self._settings.sync()  # another window may have moved on
        number, words, steps = self._known.get(lesson) or self._saved(lesson, scenes)
        if number >= len(scenes):
            return Place()
        scene = scenes[number]  # a question's answer is never revealed on arrival
        return Place(number, 0 if scene.is_task else beat_after(scene, words, steps))

    def has(self, lesson: str) -> bool:
        return lesson in self._known or bool(
            self._settings and self._settings.contains(_key(lesson))
        )

    def keep(self, lesson: str, scenes: Scenes, place: Place) -> None:
        bookmark = place.scene, *counts_at(scenes[place.scene], place.beat)
        if self._settings and lesson and bookmark != self._known.get(lesson):
            title = [_digest(scenes[place.scene].title)] if lesson == built_in.COURSE else []
            self._settings.setValue(_key(lesson), " ".join([*map(str, bookmark), *title]))
        self._known[lesson] = bookmark

    def forget_unsaved(self) -> None:
        self._known.pop("", None)

    def _saved(self, lesson: str, scenes: Scenes) -> _Bookmark:
        """The course gains scenes from release to release, so its bookmark also holds a title."""
        saved = str(self._settings.value(_key(lesson), "")).split() if self._settings else []
        counts, title = saved[:3], saved[3:]
        if len(counts) < 3 or not all(part.isdecimal() and len(part) < 12 for part in counts):
            return 0, 0, 0
        number, words, steps = map(int, counts)
        if title:
            same = (at for at, scene in enumerate(scenes) if [_digest(scene.title)] == title)
            number = min(same, key=lambda at: abs(at - number), default=number)
        elif lesson == built_in.COURSE:
            earlier = [at for at, scene in enumerate(scenes) if scene.title not in _LATER_SCENES]
            number = earlier[number] if number < len(earlier) else len(scenes)
        return number, words, steps


def _key(lesson: str) -> str:
    return f"places/{_digest(lesson)}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
