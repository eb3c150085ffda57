"""A scene's goal, with its numbers, its options, its hints and the scene that teaches it."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from statlearn_app.contract.goal import ANY_NUMBER, AnyGoal
from statlearn_app.labs import registry
from statlearn_app.lesson import questions, steps
from statlearn_app.lesson.checks import UNWRITABLE
from statlearn_app.lesson.named_numbers import MOST_NAMES, Numbers, values_in
from statlearn_app.lesson.scene import (
    BROKEN,
    CHOICE,
    LONGEST_NOTE,
    LONGEST_TITLE,
    MOST_OPTIONS,
    NUMBER,
    ORDER,
    PROOFS,
    QUESTIONS,
    WRITTEN,
    Exercise,
    Option,
    Scene,
    Scenes,
)
from statlearn_app.runtime import theme
from statlearn_app.teaching.authoring.number_lines import as_lines, from_lines
from statlearn_app.teaching.authoring.section_choice import SectionChoice
from statlearn_app.teaching.authoring.writing import TextBox
from statlearn_app.text.answers import plainly
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.fields import Choice, NumberField, Switch
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.layout import column, row, stack
from statlearn_core import InputError

_STAGES = "A line \\pause starts the next hint"
_NUMBERS = "A text shows {{H}}, which is drawn for each student:\nH = [200, 500]\nn = ceil(ln(H))"
_IF_EMPTY = "If this is empty, a whole answer must be exact, and any other may be off by 0.5%."
_NEEDS = "The numbers of the earlier steps that this one uses, such as 1 3, or none."
_PROMPTS = {  # for an option's text and its feedback, by the goal
    CHOICE: ("An answer", "What to tell a student who gives it"),
    NUMBER: ("A value or a slip", "What to tell a student who gives it"),
    ORDER: ("The next step, in a right order", "What to tell a student who puts it too early"),
    BROKEN: ("The next step", "What to tell a student who picks it"),
}


def _written(field: QLineEdit) -> Markdown:
    return Markdown(UNWRITABLE.sub(" ", field.text()).strip())


class _ToleranceField(NumberField):
    """It may be left empty."""

    def _parsed(self, text: str) -> float | None:
        return self.allowed.read_typed(text) if text.strip() else None


class _GrowingBox(TextBox):
    """As high as its lines."""

    def __init__(self, name: str, text: str, advice: str, least_lines: int) -> None:
        super().__init__(name, text, advice)
        self._least_lines = least_lines
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        lines = min(max(self.document().lineCount(), self._least_lines), MOST_NAMES)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 22)


class OptionLine(QWidget):
    def __init__(self, number: int, option: Option) -> None:
        super().__init__()
        self.right = Switch("Right")
        self.right.show_value(option.right)
        self.text, self.feedback = (
            QLineEdit(text, maxLength=LONGEST_NOTE, cursorPosition=0)
            for text in (option.text, option.feedback)
        )
        self.number, self._number = number, caption(f"{number}.")
        self.needs = QLineEdit(steps.written_needs(option.needs))
        self.needs.setToolTip(_NEEDS)
        self.needs.setPlaceholderText("all before")
        self.needs.setAccessibleName(f"The steps that step {number} needs")
        self.needs.setFixedWidth(theme.em(5.5))
        self._needs = row(caption("Needs"), self.needs)
        self.reading = caption("")
        first = row(self._number, (self.text, 1), self.reading, self.right)
        stack(self, first, row((self.feedback, 1), self._needs, margins=(18, 0, 0, 4)), gap=2)

    def suit(self, goal: str) -> None:
        """Show what an option of this kind of question has."""
        name = f"{'step' if goal in PROOFS else 'option'} {self.number}"
        self.text.setAccessibleName(name.capitalize())
        self.feedback.setAccessibleName(f"Feedback on {name}")
        text, feedback = _PROMPTS.get(goal, _PROMPTS[CHOICE])
        self.text.setPlaceholderText(text)
        self.feedback.setPlaceholderText(feedback)
        self._number.setVisible(goal in PROOFS)
        self._needs.setVisible(goal == ORDER and self.number > 1)
        self.right.setText("Broken" if goal == BROKEN else "Right")
        self.right.setVisible(goal != ORDER)

    def show_reading(self, is_number: bool, numbers: Numbers) -> None:
        """Its value with the lesson's own numbers, unless that is just what was typed."""
        text = self.option.text
        value: str = text
        with suppress(InputError):
            own = values_in(numbers, {})
            found = questions.option_values(numbers, self.option, own) if is_number else ()
            value = plainly(found[0]) if len(found) == 1 else text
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
        self.tolerance = _ToleranceField(questions.TOLERANCE)
        self.tolerance.setPlaceholderText("usual")
        self.tolerance.setToolTip(_IF_EMPTY)
        self.tolerance.show_value(exercise.tolerance)
        self.shuffled = Switch("Each student sees the options in another order")
        self.shuffled.show_value(exercise.shuffled)
        self._given_numbers = scene.numbers
        self.number_lines = _GrowingBox("Numbers", as_lines(scene.numbers), _NUMBERS, 3)
        blanks = [Option(Markdown(""))] * (MOST_OPTIONS - len(exercise.options))
        given = [
            replace(one, right=one.right and not scene.is_ordering) for one in exercise.options
        ]
        self.options = [OptionLine(*one) for one in enumerate([*given, *blanks], 1)]
        self.hint = _GrowingBox("Hints", exercise.hint, "", 2)
        self.section = SectionChoice(scenes, exercise.section)
        self.section.setSizeAdjustPolicy(self.goal.sizeAdjustPolicy())
        form = Form({"Goal": self.goal})
        self._numbers_row = form.add("Numbers", self.number_lines)
        self._options_row = form.add("Options", column(*self.options, self.shuffled, gap=3))
        self._tolerance_row = form.add("", (caption(questions.TOLERANCE.name), 1), self.tolerance)
        self._target_row = form.add("", (self._target_name, 1), self.target)
        self._rows = form.add("Hints", self.hint), form.add("Taught in", self.section)
        stack(self, form)
        for line in self.options:
            line.right.chosen.connect(self._follow)
            for field in (line.text, line.feedback, line.needs):
                field.textChanged.connect(self._follow)
        for changed in (self.hint.textChanged, self.target.chosen, self.section.editTextChanged):
            changed.connect(self._follow)
        for changed in (self.number_lines.textChanged, self.tolerance.chosen, self.shuffled.chosen):
            changed.connect(self._follow)
        self.goal.chosen.connect(self._choose_goal)
        self._follow()

    @property
    def exercise(self) -> Exercise | None:
        goal = self.goal.value
        if not goal:
            return None
        options = [line.option for line in self._filled if self._has_options]
        if goal == ORDER:
            options = [replace(option, right=True) for option in options]
            with suppress(InputError):  # which is the form's problem
                needs = self._typed_needs()
                options = [replace(one, needs=needs[at]) for at, one in enumerate(options)]
        return Exercise(
            goal,
            float(self.target.value or 0) if self._range else 0.0,
            self.hint.written,
            tuple(options),
            UNWRITABLE.sub(" ", self.section.currentText()).strip()[:LONGEST_TITLE],
            self._revision,
            self.tolerance.value if goal == NUMBER else None,
            self.shuffled.isChecked() and goal == CHOICE,
        )

    @property
    def _filled(self) -> list[OptionLine]:
        return [line for line in self.options if line.option != Option(Markdown(""))]

    def _typed_needs(self) -> list[tuple[int, ...] | None]:
        """Lines that are left empty are no steps, so the later ones get lower numbers."""
        numbers = {line.number: at for at, line in enumerate(self._filled, start=1)}
        found = []
        for line in self._filled:
            try:
                needs = steps.read_needs(line.needs.text()) if line.number > 1 else None
            except InputError as error:
                raise InputError(f"Step {line.number}: {error}.") from None
            for needed in needs or ():
                if needed not in numbers or needed >= line.number:
                    cause = f"needs step {needed}, which does not stand before it"
                    raise InputError(f"Step {line.number} {cause}.")
            found.append(needs and tuple(numbers[needed] for needed in needs))
        return found

    @property
    def numbers(self) -> Numbers:
        """The scene's own, while the lines cannot be read."""
        try:
            return self._typed_numbers()
        except InputError:
            return self._given_numbers

    def _typed_numbers(self) -> Numbers:
        is_untouched = self.number_lines.written == as_lines(self._given_numbers)
        return self._given_numbers if is_untouched else from_lines(self.number_lines.written)

    @property
    def problem(self) -> str:
        try:
            scene = Scene(title="", exercise=self.exercise, numbers=self._typed_numbers())
            if scene.is_ordering:
                self._typed_needs()
        except InputError as error:
            return str(error)
        if self.goal.value == NUMBER:
            return questions.unclear_value(scene) or self.tolerance.problem
        return self.target.problem if self._range else ""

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
        return goal.target if goal else None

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
        self._show_target(goal.usual_target if goal else 0)

    def _follow(self) -> None:
        chosen, goal = self.goal.value, self._lab_goals.get(self.goal.value)
        numbers = self.numbers
        filled = [line.number for line in self._filled]
        for at, line in enumerate(self.options):
            line.setVisible(at <= max(filled, default=0) or at < 2)
            line.suit(chosen)
            line.show_reading(chosen == NUMBER, numbers)
        self._numbers_row.set_shown(chosen in QUESTIONS or bool(numbers or self._given_numbers))
        self._tolerance_row.set_shown(chosen == NUMBER)
        self.shuffled.setVisible(chosen == CHOICE)
        self._options_row.set_shown(self._has_options)
        self._options_row.name.setText("Steps" if chosen in PROOFS else "Options")
        self._target_row.set_shown(self._range is not None)
        self._target_name.setText(self._range.name if self._range else "")
        for line_of_form in self._rows:
            line_of_form.set_shown(bool(chosen))
        self.hint.setPlaceholderText(goal.hint if goal else _STAGES)
        self.changed.emit()
