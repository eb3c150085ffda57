"""Questions that any scene can ask: a choice, a number, a written answer, or a prediction."""

from functools import partial
from typing import Any

from statlearn_app.contract.goal import ANY_NUMBER, AnyGoal, Attempt, Goal, Judgement, Solution
from statlearn_app.contract.limits import require
from statlearn_app.lesson.scene import (
    CHOICE,
    MOST_OPTIONS,
    NUMBER,
    PREDICT,
    WRITTEN,
    Exercise,
    Option,
    Scene,
)
from statlearn_app.text.answers import only_reading, readings
from statlearn_app.text.numbers import Range
from statlearn_core import InputError

TITLES = {
    CHOICE: "Choose the right answer",
    NUMBER: "Type a number",
    WRITTEN: "Write an answer, which is marked by hand",
    PREDICT: "Predict, and then see",
}
TOLERANCE = Range("Tolerance in %", 0, 50)
USUAL_TOLERANCE = 0.5  # three significant figures
_EDGE = 1 + 1e-9  # so that the very edge of the tolerance counts


def check_question(exercise: Exercise) -> None:
    """One with no right option passes, since that is how a student copy holds it."""
    options = exercise.options
    if len(options) > MOST_OPTIONS:
        raise InputError(f"a question may have {MOST_OPTIONS} options")
    if exercise.goal == NUMBER:
        require(exercise, {"target": TOLERANCE})
        for option in options:
            try:
                _values(option)
            except InputError:
                raise InputError(f"the answer {option.text[:40]!r} is no number") from None
    elif exercise.goal == WRITTEN:
        if options:
            raise InputError("a written answer has no options")
    elif len(options) < 2 or not all(option.text.strip() for option in options):
        raise InputError("a choice needs at least two options, each with a text")


def _values(option: Option) -> tuple[float, ...]:
    """A saved key may have two readings, though the editor refuses that. Then either counts."""
    return readings(ANY_NUMBER, option.text)


def unclear_value(exercise: Exercise) -> str:
    """Why one of a number question's values has no single reading, or "" if each has."""
    for option in exercise.options if exercise.goal == NUMBER else ():
        try:
            only_reading(ANY_NUMBER, option.text)
        except InputError as error:
            return f"The value “{option.text[:40]}” is unclear. {error}"
    return ""


def has_key(exercise: Exercise) -> bool:
    return any(option.right for option in exercise.options)


def lacks_key(scene: Scene) -> bool:
    """Whether it is a question that needs a right option, and has none."""
    needs_one = scene.is_question and not scene.is_written
    return needs_one and scene.exercise is not None and not has_key(scene.exercise)


def question_goal(scene: Scene) -> AnyGoal:
    """A choice is typed as its number, from 1."""
    exercise = scene.exercise
    assert exercise
    choices = Range("The choice", 1, max(len(exercise.options), 1), whole=True)
    is_number = exercise.goal == NUMBER
    return Goal(
        title=TITLES[exercise.goal],
        task=lambda _state, _target: scene.question,
        hint="",
        judge=partial(_judge_number if is_number else _judge_choice, exercise),
        asks={} if scene.is_written else {"Answer": ANY_NUMBER if is_number else choices},
        solve=partial(_solve, exercise) if has_key(exercise) else None,
    )


def _judge_choice(exercise: Exercise, attempt: Attempt[Any, Any]) -> Judgement:
    chosen = exercise.options[int(attempt.typed[0]) - 1]
    return Judgement(chosen.right, "", chosen.feedback)


def _judge_number(exercise: Exercise, attempt: Attempt[Any, Any]) -> Judgement:
    def matches(option: Option) -> bool:
        typed, tolerance = attempt.typed[0], exercise.target / 100
        return any(abs(typed - one) <= tolerance * abs(one) * _EDGE for one in _values(option))

    found = sorted(filter(matches, exercise.options), key=lambda option: not option.right)
    return Judgement(found[0].right, "", found[0].feedback) if found else Judgement(False, "")


def _solve(exercise: Exercise, _attempt: Attempt[Any, Any]) -> Solution[Any]:
    at, option = next(pair for pair in enumerate(exercise.options, start=1) if pair[1].right)
    return Solution("", typed=(_values(option)[0] if exercise.goal == NUMBER else at,))
