"""Where each lesson was left. With settings, that lasts over a restart."""

import hashlib

from PySide6.QtCore import QSettings

from statlearn_app.lesson.scene import Scenes
from statlearn_app.teaching.beats import beat_after, counts_at
from statlearn_app.teaching.situation import Place

_Bookmark = tuple[int, int, int]  # the scene, and the breaks and the steps passed in it


class Bookmarks:
    def __init__(self, settings: QSettings | None) -> None:
        self._settings = settings
        self._known: dict[str, _Bookmark] = {}

    def of(self, lesson: str, scenes: Scenes) -> Place:
        """Give the place where a lesson was left. `lesson` is a built-in one's name or a path."""
        if self._settings:
            self._settings.sync()  # another window may have moved on
        saved = str(self._settings.value(_key(lesson), "")).split() if self._settings else []
        valid = len(saved) == 3 and all(part.isdecimal() and len(part) < 12 for part in saved)
        number, words, steps = self._known.get(lesson) or (map(int, saved) if valid else (0, 0, 0))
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
            self._settings.setValue(_key(lesson), " ".join(map(str, bookmark)))
        self._known[lesson] = bookmark

    def forget_unsaved(self) -> None:
        self._known.pop("", None)


def _key(lesson: str) -> str:
    return f"places/{hashlib.sha256(lesson.encode(errors='replace')).hexdigest()[:16]}"
