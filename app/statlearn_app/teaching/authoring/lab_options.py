"""What a scene hides of its lab and offers, and its goal."""

from collections.abc import Mapping

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from statlearn_app.contract.goal import ANY_NUMBER, AnyGoal
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import Exercise, Scene
from statlearn_app.teaching.authoring.writing import TextBox
from statlearn_app.widgets.controls.fields import Choice, NumberField, Switch
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.layout import column, scrolling

_PARTS = {
    "answer": "Hide every result until the first press",
    "verdict": "Hide the verdict",
    "evidence": "Hide the side panel's tables and charts",
    "playback": "Hide the playback bar",
}


def _switches(titles: Mapping[str, str], on: tuple[str, ...]) -> dict[str, Switch]:
    switches = {name: Switch(title) for name, title in titles.items()}
    for name, switch in switches.items():
        switch.show_value(name in on)
    return switches


def _checked(switches: Mapping[str, Switch]) -> tuple[str, ...]:
    return tuple(name for name, switch in switches.items() if switch.isChecked())


def _grid(switches: Mapping[str, Switch]) -> QWidget:
    holder = QWidget()
    grid = QGridLayout(holder)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(3)
    for at, switch in enumerate(switches.values()):
        grid.addWidget(switch, *divmod(at, 2))
    return holder


class LabOptions(QObject):
    """Its `pages` go into the editor's tabs."""

    changed = Signal()

    def __init__(self, parent: QWidget, scene: Scene) -> None:
        super().__init__(parent)
        self.given, self._goals = scene, registry.goals_of(scene.lab)
        self.hidden = _switches(_PARTS, scene.hidden)
        self.controls = _switches(registry.model_of(scene.lab).CONTROLS, scene.controls)
        self.walks = Switch("Presses step through the run or the labellings")
        self.walks.show_value(scene.walks)
        pages: dict[str, list[QWidget]] = {
            "The lab": [*self.hidden.values(), self.walks],
            "Controls": [caption("These stay in reach while you present:"), _grid(self.controls)],
            "Exercise": [self._exercise_form(scene)],
        }
        self.pages = {
            title: scrolling(column(*parts, None, margins=(4, 8, 4, 0), gap=4))
            for title, parts in pages.items()
        }
        for page in self.pages.values():
            page.setParent(parent)
            page.hide()
        self.hint.textChanged.connect(self._follow)
        self.target.chosen.connect(self._follow)
        for control in (self.walks, *self.hidden.values(), *self.controls.values()):
            control.chosen.connect(self._follow)
        self.goal.chosen.connect(self._choose_goal)
        self._follow()

    @property
    def scene(self) -> Scene:
        """Without the changes to its words."""
        exercise = None
        if self._goal:
            target = float(self.target.value or 0) if self._goal.target else 0.0
            exercise = Exercise(self.goal.value, target, self.hint.written)
        return replace(
            self.given,
            hidden=_checked(self.hidden),
            controls=_checked(self.controls),
            walks=self.walks.isChecked(),
            exercise=exercise,
        )

    @property
    def problem(self) -> str:
        return self.target.problem if self._goal else ""

    @property
    def _goal(self) -> AnyGoal | None:
        return self._goals.get(self.goal.value)

    def _exercise_form(self, scene: Scene) -> Form:
        titles = {name: goal.title for name, goal in self._goals.items()}
        exercise = scene.exercise or Exercise("")
        self.goal = Choice("Goal", {"": "none: this is no exercise", **titles})
        self.goal.show_value(exercise.goal)
        self.target = NumberField((self._goal and self._goal.target) or ANY_NUMBER)
        self.target.show_value(exercise.target)
        self.hint = TextBox("Hint", exercise.hint, "", 2)
        form = Form({"Goal": self.goal})
        self._target_name = caption("")
        self._target_row = form.add("", (self._target_name, 1), self.target)
        self._hint_row = form.add("Hint", self.hint)
        return form

    def _choose_goal(self) -> None:
        """A goal hides what would give it away, and offers what it needs."""
        if goal := self._goal:
            self.target.allowed = goal.target or ANY_NUMBER
            self.target.empty()
            self.target.show_value(goal.usual_target)
            for name, switch in self.hidden.items():
                switch.show_value(name in goal.hides)
            for name, switch in self.controls.items():
                needs_settings = not (
                    goal.controls or goal.asks or goal.solve or "attempt" in goal.free
                )
                kept = switch.isChecked() and needs_settings and name not in ("points", "tools")
                switch.show_value(name in goal.controls or kept)
        self._follow()

    def _follow(self) -> None:
        goal = self._goal
        self._target_row.set_shown(bool(goal and goal.target))
        self._hint_row.set_shown(bool(goal))
        self.walks.setEnabled(not goal)
        self._target_name.setText(goal.target.name if goal and goal.target else "")
        self.hint.setPlaceholderText(goal.hint if goal else "")
        self.changed.emit()
