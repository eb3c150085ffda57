"""A student's attempts at exercises, which are saved with the lesson."""

from PySide6.QtCore import QObject, Signal

from statlearn_app.contract.goal import AnyGoal
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import SavedAttempt, SavedLab, Scene, exercise_key


def goal_of(scene: Scene) -> AnyGoal:
    assert scene.exercise
    return registry.goals_of(scene.lab)[scene.exercise.goal]


def given_view(scene: Scene, numbers: int) -> SavedLab:
    """Numbers 0 are the lesson's own."""
    vary, own = goal_of(scene).vary, scene.views[0]
    return SavedLab(vary(own.state, numbers)) if vary and numbers else own


class Attempts(QObject):
    """One for each exercise and choice of Numbers. An exercise's last is the one to go on with."""

    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.all: tuple[SavedAttempt, ...] = ()

    def at(self, scene: Scene) -> dict[int, SavedAttempt]:
        """By their Numbers."""
        wanted = scene.lab, exercise_key(scene)
        return {kept.numbers: kept for kept in self.all if (kept.lab, kept.exercise) == wanted}

    def last_numbers(self, scene: Scene) -> int:
        return next(reversed(self.at(scene)), 0)

    def keep(self, attempt: SavedAttempt) -> None:
        """An untouched one is kept only to remember which Numbers were chosen last."""
        others = [kept for kept in self.all if kept.exercise != attempt.exercise]
        earlier = [
            kept
            for kept in self.all
            if kept.exercise == attempt.exercise and kept.numbers != attempt.numbers and kept.begun
        ]
        latest = [attempt] if attempt.begun or attempt.numbers or earlier else []
        self.all = (*others, *earlier, *latest)
        self.changed.emit()
