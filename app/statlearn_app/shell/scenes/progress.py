"""Which exercises have been solved. An exercise is known by its content, wherever its file is."""

import hashlib

from msgspec.structs import fields
from PySide6.QtCore import QSettings

from statlearn_app.lesson.scene import Scene
from statlearn_app.values.points import PointState


class Progress:
    def __init__(self, settings: QSettings | None) -> None:
        self._settings = settings
        self._solved = set(str(settings.value("solved", "")).split()) if settings else set()

    def has_solved(self, scene: Scene) -> bool:
        return scene.exercise is not None and _key(scene) in self._solved

    def remember(self, scene: Scene) -> None:
        self._solved.add(_key(scene))
        if self._settings:
            self._settings.sync()  # another window may have solved some too
            self._solved |= set(str(self._settings.value("solved", "")).split())
            self._settings.setValue("solved", " ".join(sorted(self._solved)))


def _key(scene: Scene) -> str:
    assert scene.exercise
    state, goal = scene.views[0].state, (scene.exercise.goal, float(scene.exercise.target))
    places = state.points.xy.astype("<f8").tobytes() if isinstance(state, PointState) else b""
    # Without the defaults, so that a field added later changes no key.
    given = sorted(
        (field.name, value)
        for field in fields(state)
        if field.name != "points" and (value := getattr(state, field.name)) != field.default
    )
    return hashlib.sha256(repr((scene.lab, goal, given)).encode() + places).hexdigest()[:12]
