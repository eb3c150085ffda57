"""Edits a scene's words, what it hides and offers, and its goal."""

from collections.abc import Mapping
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from statlearn_app.contract.goal import ANY_NUMBER, AnyGoal
from statlearn_app.contract.presentation import Part
from statlearn_app.labs import registry
from statlearn_app.lesson.checks import UNWRITABLE, check_scene
from statlearn_app.lesson.scene import LONGEST_NOTE, LONGEST_TITLE, Exercise, Scene
from statlearn_app.runtime import theme
from statlearn_app.text.markup import escape
from statlearn_app.widgets.controls.asking import ask
from statlearn_app.widgets.controls.fields import Choice, NumberField, Switch
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.layout import column, row, scrolling, size_dialog, stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_app.widgets.typeset.note import Note
from statlearn_core import InputError

_PARTS: dict[Part, str] = {
    "answer": "Every result, until the first press",
    "verdict": "The verdict",
    "evidence": "The side panel's tables and charts",
    "playback": "The playback bar",
    "title": "The title",
}
_SYNTAX = "Text, **bold**, and formulas such as $w\\cdot x+b$"


def _text_box(name: str, text: str, advice: str, lines: int) -> QPlainTextEdit:
    box = QPlainTextEdit(text)
    box.setAccessibleName(name)
    box.setPlaceholderText(advice)
    box.setTabChangesFocus(True)
    box.setFixedHeight(theme.em(1.3 * lines) + 18)
    return box


def _written(box: QPlainTextEdit) -> str:
    """Text pasted from a PDF or from slides often holds control characters."""
    return UNWRITABLE.sub(" ", box.toPlainText()).strip()


def _switches(titles: Mapping[str, str], on: tuple[str, ...]) -> dict[str, Switch]:
    switches = {name: Switch(title) for name, title in titles.items()}
    for name, switch in switches.items():
        switch.show_value(name in on)
    return switches


def _grid(title: str, switches: Mapping[str, Switch], columns: int) -> QWidget:
    holder = QWidget()
    grid = QGridLayout(holder)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(3)
    for at, switch in enumerate(switches.values()):
        grid.addWidget(switch, *divmod(at, columns))
    return column(RichLabel(f"<b>{title}</b>"), holder, gap=4)


class SceneEditor(QDialog):
    changed = Signal()

    def __init__(self, parent: QWidget, scene: Scene) -> None:
        super().__init__(parent)
        self.setWindowTitle("Edit the scene")
        size_dialog(self, 70, 35)
        self._scene, self._goals = scene, registry.goals_of(scene.lab)
        self.title = QLineEdit(scene.title, maxLength=LONGEST_TITLE)
        self.title.setAccessibleName("Title")
        self.note = _text_box("Note", scene.note, _SYNTAX, 4)
        self.question = _text_box("Question", scene.question, "What the class should predict", 2)
        self.answer = _text_box(
            "Answer", scene.answer, "Shown after the question, or as the solution", 2
        )
        self.preview = Note()
        texts = {
            "Title": self.title,
            "Note": self.note,
            "Question": self.question,
            "Answer": self.answer,
        }
        self._words = Form(texts)
        words = column(self._words, (scrolling(column(self.preview, None)), 1), gap=10)
        self.hidden = _switches({str(part): _PARTS[part] for part in get_args(Part)}, scene.hidden)
        self.controls = _switches(registry.model_of(scene.lab).CONTROLS, scene.controls)
        self.walks = Switch("The clicker steps through the run or the labellings")
        self.walks.show_value(scene.walks)
        options = column(
            _grid("Hide", self.hidden, 1),
            _grid("Offer", self.controls, 3),
            self.walks,
            self._exercise_form(scene),
            None,
            gap=14,
        )
        self.problem = RichLabel(colour="bad")
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.confirm = buttons.button(QDialogButtonBox.StandardButton.Ok)
        both = row((words, 1), (scrolling(options), 1), gap=18)
        stack(self, (both, 1), row((self.problem, 1), buttons), margins=11, gap=6)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        for box in (self.title, self.note, self.question, self.answer, self.hint):
            box.textChanged.connect(self._follow)
        self.target.chosen.connect(self._follow)
        for switch in (self.walks, *self.hidden.values(), *self.controls.values()):
            switch.chosen.connect(self._follow)
        self.goal.chosen.connect(self._choose_goal)
        self.title.selectAll()
        self._untouched = self.scene
        self._follow()

    @property
    def scene(self) -> Scene:
        exercise = None
        if self._goal:
            target = float(self.target.value or 0) if self._goal.target else 0.0
            exercise = Exercise(self.goal.value, target, _written(self.hint))
        return replace(
            self._scene,
            title=UNWRITABLE.sub(" ", self.title.text()).strip(),
            note=_written(self.note),
            question=_written(self.question),
            answer=_written(self.answer),
            hidden=tuple(name for name, switch in self.hidden.items() if switch.isChecked()),
            controls=tuple(name for name, switch in self.controls.items() if switch.isChecked()),
            walks=self.walks.isChecked(),
            exercise=exercise,
        )

    @property
    def is_changed(self) -> bool:
        return self.scene != self._untouched

    @property
    def draft(self) -> Scene:
        """As much of `scene` as a lesson can hold."""
        scene = self.scene
        if self.confirm.isEnabled():
            return scene
        words = {
            name: getattr(scene, name)[:LONGEST_NOTE]
            for name in ("title", "note", "question", "answer")
        }
        old, hint = self._scene.exercise, _written(self.hint)[:LONGEST_NOTE]
        return replace(self._scene, **words, exercise=old and replace(old, hint=hint))

    def reject(self) -> None:
        answer = "Discard"
        if self.is_changed:
            answer = ask(self, "Keep your changes to this scene?", "Keep", "Discard")
        if answer == "Discard":
            self.abandon()
        elif answer:
            self.confirm.click()  # if there is a problem, the editor stays open and shows it

    def abandon(self) -> None:
        super().reject()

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
        self.hint = _text_box("Hint", exercise.hint, "", 2)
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
        scene, goal, problem = self.scene, self._goal, self.target.problem
        self._target_row.set_shown(bool(goal and goal.target))
        self._hint_row.set_shown(bool(goal))
        self._words.rows["Question"].set_shown(not goal)
        self.walks.setEnabled(not goal)
        self._target_name.setText(goal.target.name if goal and goal.target else "")
        self.hint.setPlaceholderText(goal.hint if goal else "")
        try:
            check_scene(scene, registry)
        except InputError as error:
            problem = problem or f"{str(error)[0].upper()}{str(error)[1:]}."
        asked = scene.question
        if goal and scene.exercise and not problem:
            asked = goal.task(scene.views[0].state, scene.exercise.target)
        self.preview.show_note("\n\n".join([f"# {scene.title}", scene.note, asked, scene.answer]))
        self.problem.show_markup(escape(problem))
        self.confirm.setEnabled(not problem)
        self.changed.emit()
