"""Which exercises have been solved. They are kept in the settings."""

from PySide6.QtCore import QSettings

from statlearn_app.lesson import version_1
from statlearn_app.lesson.scene import Scene, exercise_key


class Progress:
    def __init__(self, settings: QSettings | None) -> None:
        self._settings = settings
        self._solved = set(str(settings.value("solved", "")).split()) if settings else set()

    def has_solved(self, scene: Scene) -> bool:
        keys = (exercise_key, version_1.exercise_key) if scene.exercise else ()
        return any(key(scene) in self._solved for key in keys)

    def remember(self, scene: Scene) -> None:
        self._solved.add(exercise_key(scene))
        if self._settings:
            self._settings.sync()  # another window may have solved some too
            self._solved |= set(str(self._settings.value("solved", "")).split())
            self._settings.setValue("solved", " ".join(sorted(self._solved)))
