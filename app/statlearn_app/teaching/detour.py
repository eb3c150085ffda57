"""From an exercise to the section that it links to, and back."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from statlearn_app.lesson.scene import Scenes
from statlearn_app.teaching import built_in
from statlearn_app.widgets.controls.actions import Action


class Spot(NamedTuple):
    scenes: Scenes
    number: int
    source: str  # the built-in lesson's name, if it is one


class Detour:
    def __init__(self, window: QWidget, show: Callable[[Scenes, int, str], None]) -> None:
        self._show = show
        self._exercise: Spot | None = None
        self.returning = Action(window, "Back to the exercise", self._return)

    def take(self, exercise: Spot, title: str) -> bool:
        """Whether the exercise's own lesson, or else the course, has such a section."""
        course = built_in.scenes_of(built_in.COURSE)
        for scenes, source in ((exercise.scenes, exercise.source), (course, built_in.COURSE)):
            for number, scene in enumerate(scenes):
                if scene.title == title and not scene.is_task:
                    self._show(scenes, number, source)
                    self._exercise = exercise
                    self.returning.setVisible(True)
                    return True
        return False

    def follow_edit(self) -> None:
        """Of the user's own lesson, whose exercise may then be another."""
        if self._exercise and not self._exercise.source:
            self.returning.setVisible(False)

    def _return(self) -> None:
        assert self._exercise
        self._show(*self._exercise)
