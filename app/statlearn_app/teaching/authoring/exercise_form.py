"""A scene's goal, with its options, its hints and the scene that teaches it."""

from collections.abc import Mapping
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from statlearn_app.contract.goal import ANY_NUMBER, AnyGoal
from statlearn_app.labs import registry
from statlearn_app.lesson import questions
from statlearn_app.lesson.checks import UNWRITABLE
from statlearn_app.lesson.scene import (
    LONGEST_NOTE,
    LONGEST_TITLE,
    MOST_OPTIONS,
    NUMBER,
    QUESTIONS,
    WRITTEN,
    Exercise,
    Option,
    Scene,
    Scenes,
)
from statlearn_app.teaching import built_in
from statlearn_app.teaching.authoring.writing import TextBox
from statlearn_app.text.answers import only_reading, plainly
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.fields import Choice, NumberField, Switch
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.layout import column, row, stack
from statlearn_core import InputError

_STAGES = "A line \\pause starts the next hint"


def _written(field: QLineEdit) -> str:
    return UNWRITABLE.sub(" ", field.text()).strip()


class OptionLine(QWidget):
    def __init__(self, number: int, option: Option) -> None:
        super().__init__()
        self.right = Switch("Right")
        self.right.show_value(option.right)
        self.text, self.feedback = (
            QLineEdit(text, maxLength=LONGEST_NOTE, cursorPosition=0)
            for text in (option.text, option.feedback)
        )
        self.text.setAccessibleName(f"Option {number}")
        self.feedback.setAccessibleName(f"Feedback on option {number}")
        self.feedback.setPlaceholderText("What to tell a student who gives it")
        self.reading = caption("")
        row((self.text, 2), self.reading, self.right, (self.feedback, 3), within=self)

    def show_reading(self, is_number: bool) -> None:
        """How a number is read, unless that is just what was typed."""
        text = value = self.option.text
        with suppress(InputError):
            value = plainly(only_reading(ANY_NUMBER, text)) if is_number else text
        self.reading.setText(f"read as {value}")
        self.reading.setVisible(value != text)

    @property
    def option(self) -> Option:
        return Option(_written(self.text), self.right.isChecked(), _written(self.feedback))


class ExerciseForm(QWidget):
    changed = Signal()
    goal_chosen = Signal(object)  # one of the lab's

    def __init__(self, scene: Scene, scenes: Scenes) -> None:
        super().__init__()
        exercise = scene.exercise or Exercise("")
        self._lab, self._revision = scene.lab, exercise.revision
        self._set_aside: dict[str, tuple[str, float]] = {}  # another lab's goal and target
        self.goal = Choice("Goal", self._titles)
        self.goal.show_value(exercise.goal)
        self.target, self._target_name = NumberField(self._range or ANY_NUMBER), caption("")
        self.target.show_value(exercise.target)
        blanks = [Option("")] * (MOST_OPTIONS - len(exercise.options))
        self.options = [OptionLine(*one) for one in enumerate([*exercise.options, *blanks], 1)]
        self.hint = TextBox("Hints", exercise.hint, "", 2)
        self.section = QComboBox(editable=True, minimumContentsLength=6)
        self.section.setSizeAdjustPolicy(self.goal.sizeAdjustPolicy())
        self.section.setAccessibleName("The scene that teaches it")
        taught = (*scenes, *built_in.scenes_of(built_in.COURSE))
        self.section.addItems([*dict.fromkeys(["", *(s.title for s in taught if not s.exercise)])])
        self.section.setEditText(exercise.section)
        form = Form({"Goal": self.goal})
        self._options_row = form.add("Options", column(*self.options, gap=3))
        self._target_row = form.add("", (self._target_name, 1), self.target)
        self._rows = form.add("Hints", self.hint), form.add("Taught in", self.section)
        stack(self, form)
        for line in self.options:
            for changed in (line.text.textChanged, line.feedback.textChanged, line.right.chosen):
                changed.connect(self._follow)
        for changed in (self.hint.textChanged, self.target.chosen, self.section.editTextChanged):
            changed.connect(self._follow)
        self.goal.chosen.connect(self._choose_goal)
        self._follow()

    @property
    def exercise(self) -> Exercise | None:
        goal = self.goal.value
        if not goal:
            return None
        options = (line.option for line in self.options if self._has_options)
        return Exercise(
            goal,
            float(self.target.value or 0) if self._range else 0.0,
            self.hint.written,
            tuple(option for option in options if option != Option("")),
            UNWRITABLE.sub(" ", self.section.currentText()).strip()[:LONGEST_TITLE],
            self._revision,
        )

    @property
    def problem(self) -> str:
        unclear = questions.unclear_value(exercise) if (exercise := self.exercise) else ""
        return unclear or (self.target.problem if self._range else "")

    @property
    def _has_options(self) -> bool:
        return self.goal.value in QUESTIONS and self.goal.value != WRITTEN

    @property
    def _lab_goals(self) -> Mapping[str, AnyGoal]:
        return registry.goals_of(self._lab) if self._lab else {}

    @property
    def _titles(self) -> dict[str, str]:
        own = {name: goal.title for name, goal in self._lab_goals.items()}
        return {"": "none: this is no exercise", **own, **questions.TITLES}

    @property
    def _range(self) -> Range | None:
        goal = self._lab_goals.get(self.goal.value)
        own = goal.target if goal else None
        return questions.TOLERANCE if self.goal.value == NUMBER else own

    def turn_to(self, lab: str) -> None:
        """A question goes with any lab or none. A lab's goal comes back with its lab."""
        if lab == self._lab:
            return
        goal, target = self.goal.value, self.target.value
        if goal not in QUESTIONS:
            self._set_aside[self._lab] = goal, target
            goal, target = self._set_aside.get(lab, ("", 0))
        self._lab = lab
        self.goal.offer(self._titles)
        self.goal.show_value(goal)
        self._show_target(target)

    def _show_target(self, target: float) -> None:
        self.target.allowed = self._range or ANY_NUMBER
        self.target.empty()
        self.target.show_value(target)
        self._follow()

    def _choose_goal(self) -> None:
        if goal := self._lab_goals.get(self.goal.value):
            self.goal_chosen.emit(goal)
        self._show_target(goal.usual_target if goal else questions.USUAL_TOLERANCE)

    def _follow(self) -> None:
        chosen, goal = self.goal.value, self._lab_goals.get(self.goal.value)
        filled = [at for at, line in enumerate(self.options, 1) if line.option != Option("")]
        for at, line in enumerate(self.options):
            line.setVisible(at <= max(filled, default=0) or at < 2)
            line.text.setPlaceholderText("A value or a slip" if chosen == NUMBER else "An answer")
            line.show_reading(chosen == NUMBER)
        self._options_row.set_shown(self._has_options)
        self._target_row.set_shown(self._range is not None)
        self._target_name.setText(self._range.name if self._range else "")
        for line_of_form in self._rows:
            line_of_form.set_shown(bool(chosen))
        self.hint.setPlaceholderText(goal.hint if goal else _STAGES)
        self.changed.emit()
