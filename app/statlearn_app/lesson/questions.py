"""Questions that any scene can ask: a choice, a number, a text, a prediction, or one on a proof."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from statlearn_app.contract.goal import ANY_NUMBER, AnyGoal, Attempt, Goal, Judgement, Solution
from statlearn_app.contract.limits import require
from statlearn_app.lesson import steps
from statlearn_app.lesson.named_numbers import (
    ROUGHLY,
    Numbers,
    Values,
    drawn,
    expression_of,
    names_of,
    needed_for,
    spelt,
    value_of,
    values_in,
)
from statlearn_app.lesson.scene import (
    BROKEN,
    CHOICE,
    MOST_OPTIONS,
    NUMBER,
    ORDER,
    PREDICT,
    PROOFS,
    WRITTEN,
    Exercise,
    Option,
    Scene,
)
from statlearn_app.lesson.wording import shown, worded
from statlearn_app.text import expressions
from statlearn_app.text.answers import only_reading, readings, without_name
from statlearn_app.text.expression_forms import as_latex
from statlearn_app.text.expressions import Expression, Operation
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import Range, plain_number, short
from statlearn_core import InputError

TITLES = {
    CHOICE: "Choose the right answer",
    NUMBER: "Type a number",
    WRITTEN: "Write an answer, which is marked by hand",
    PREDICT: "Predict, and then see",
    ORDER: "Put the steps of a proof in order",
    BROKEN: "Find the broken step of a proof",
}
TOLERANCE = Range("Tolerance in %", 0, 50)
USUAL_TOLERANCE = 0.5  # three significant figures
_EDGE = 1 + 1e-9  # so that the very edge of the tolerance counts


class _AnyAnswer(Range):
    """Gives an int for a whole number, with the digits that a float would lose."""

    def read(self, text: str) -> int | float:
        value = float(super().read(text))
        if value.is_integer() and (plain := plain_number(text)) is not None:
            return int(plain) if plain == plain.to_integral_value() else value
        with suppress(InputError):
            exact = expressions.value(expressions.read(text), whole=True)
            return exact.numerator if exact.denominator == 1 else value
        return value


ANSWER = _AnyAnswer(ANY_NUMBER.name, ANY_NUMBER.least, ANY_NUMBER.most)


class OptionError(InputError):
    def __init__(self, at: int, cause: str) -> None:
        super().__init__(cause)
        self.at = at  # among the options, from 0


def check_question(scene: Scene) -> None:
    """One with no right option passes, since that is how a student copy holds it."""
    exercise = _exercise(scene)
    options = exercise.options
    if len(options) > MOST_OPTIONS:
        raise InputError(f"a question may have {MOST_OPTIONS} options")
    if exercise.goal == NUMBER:
        require(exercise, {"tolerance": TOLERANCE, "target": TOLERANCE})  # format 2 had it there
        own = values_in(scene.numbers, {})
        for at, option in enumerate(options):
            try:
                option_values(scene.numbers, option, own)
            except InputError as error:
                what = f"{'answer' if option.right else 'slip'} {option.text[:40]!r}"
                raise OptionError(at, f"the {what} is no number. {error}") from None
    elif exercise.goal == WRITTEN:
        if options:
            raise InputError("a written answer has no options")
    elif exercise.goal in PROOFS:
        _check_steps(exercise)
    elif len(options) < 2 or not all(option.text.strip() for option in options):
        raise InputError("a choice needs at least two options, each with a text")


def _check_steps(exercise: Exercise) -> None:
    options, fewest = exercise.options, steps.FEWEST_TO_ORDER if exercise.goal == ORDER else 2
    if len(options) < fewest:
        raise InputError(f"the proof needs at least {fewest} steps")
    if exercise.shuffled:
        raise InputError("the steps of a proof cannot be shuffled as options are")
    for at, step in enumerate(options):
        if not step.text.strip():
            raise OptionError(at, f"step {at + 1} has no text")
        for number in step.needs or ():
            if not 1 <= number <= at:
                cause = f"step {at + 1} needs step {number}, which does not stand before it"
                raise OptionError(at, cause)
    if exercise.goal == ORDER and not steps.has_wrong_order(options):
        raise InputError("no step needs another, so every order would be right")


def _exercise(scene: Scene) -> Exercise:
    assert scene.exercise
    return scene.exercise


def computed_by(numbers: Numbers, option: Option) -> Expression | None:
    """The expression of a value that may use the names. None for one that is read as typed."""
    text = without_name(option.text)
    return (
        expression_of(text, names_of(numbers)) if numbers and expressions.has_words(text) else None
    )


def names_used(numbers: Numbers, option: Option) -> set[str]:
    expression = computed_by(numbers, option)
    return set() if expression is None else expressions.names_in(expression)


def option_values(numbers: Numbers, option: Option, values: Values) -> tuple[float, ...]:
    """A whole number is an int. A saved key may have two readings, and then either counts."""
    if (expression := computed_by(numbers, option)) is None:
        return _typed_values(option.text)
    found = value_of(expression, values)
    if not ANSWER.holds(value := found.value):
        raise InputError(f"An answer may be up to {short(ANSWER.most)} in size.")
    return (value.numerator if found.is_exact and value.denominator == 1 else float(value),)


@lru_cache(1024)
def _typed_values(text: str) -> tuple[float, ...]:
    return readings(ANSWER, text)


def unclear_value(scene: Scene) -> str:
    """Why one of a number question's values has no single reading, or "" if each has."""
    return next((cause for _, cause in unclear_values(scene)), "")


def unclear_values(scene: Scene) -> Iterator[tuple[int, str]]:
    """With the option's index."""
    exercise = scene.exercise
    for at, option in enumerate(exercise.options if exercise and exercise.goal == NUMBER else ()):
        try:
            if not (scene.numbers and expressions.has_words(without_name(option.text))):
                only_reading(ANSWER, option.text)
        except InputError as error:
            yield at, f"The value “{option.text[:40]}” is unclear. {error}"


def has_key(exercise: Exercise) -> bool:
    return any(option.right for option in exercise.options)


def lacks_key(scene: Scene) -> bool:
    """Whether it is a question that needs a right option, and has none."""
    needs_one = scene.is_question and not scene.is_written
    return needs_one and scene.exercise is not None and not has_key(scene.exercise)


def question_goal(scene: Scene, numbers: int = 0) -> AnyGoal:
    """A choice is typed as its number in the scene's order, from 1. An order is a row of such."""
    exercise = _exercise(scene)
    choices = Range("The choice", 1, max(len(exercise.options), 1), whole=True)
    asks = {"Answer": ANSWER if exercise.goal == NUMBER else choices}
    if scene.is_ordering:
        asks = {f"Place {at + 1}": choices for at in range(len(exercise.options))}
    return Goal(
        title=TITLES[exercise.goal],
        task=lambda _state, _target: worded(scene, numbers).question,
        hint=Markdown(""),
        judge=partial(_judge_order if scene.is_ordering else _judge, scene, numbers),
        asks={} if scene.is_written else asks,
        solve=partial(_solve, scene, numbers) if has_key(exercise) else None,
    )


def tolerance_of(exercise: Exercise, value: float) -> float:
    """In %, around one of its values."""
    if exercise.tolerance is not None:
        return exercise.tolerance
    return 0 if isinstance(value, int) else USUAL_TOLERANCE


def reach_of(exercise: Exercise, value: float) -> float:
    """How far from one of its values a typed number may be."""
    return tolerance_of(exercise, value) / 100 * abs(value) * _EDGE


def is_taken_for(exercise: Exercise, typed: float, value: float) -> bool:
    if exercise.tolerance is None and isinstance(value, int):
        return typed == value
    return abs(float(typed) - value) <= reach_of(exercise, value)


def option_given(scene: Scene, numbers: int, typed: float) -> int | None:
    """The index of the option that is chosen, or that a number fits best. A right one wins."""
    exercise = _exercise(scene)
    if exercise.goal != NUMBER:
        return int(typed) - 1
    values, fitting = _values(scene.numbers, numbers), []
    for at, option in enumerate(exercise.options):
        with suppress(InputError):  # nobody makes a slip that has no value
            found = option_values(scene.numbers, option, values)
            near = [value for value in found if is_taken_for(exercise, typed, value)]
            fitting += [(not option.right, abs(typed - value), at) for value in near]
    return min(fitting)[-1] if fitting else None


@lru_cache(1024)
def _values(named: Numbers, numbers: int) -> Values:
    return values_in(named, drawn(named, numbers))


def _judge(scene: Scene, numbers: int, attempt: Attempt[Any, Any]) -> Judgement:
    if (at := option_given(scene, numbers, attempt.typed[0])) is None:
        return Judgement(False, Markup(""))
    option = _exercise(worded(scene, numbers)).options[at]
    return Judgement(option.right, Markup(""), option.feedback)


def _judge_order(scene: Scene, numbers: int, attempt: Attempt[Any, Any]) -> Judgement:
    options = _exercise(worded(scene, numbers)).options
    if (order := steps.order_in(attempt.typed, len(options))) is None:
        return Judgement(False, Markup("Each step must be used once."))
    if (place := steps.first_too_early(options, order)) is None:
        return Judgement(True, Markup("Each step comes after all that it needs."))
    reason = Markup(f"Step {place + 1} stands before something that it needs.")
    return Judgement(False, reason, options[order[place]].feedback)


def _solve(scene: Scene, numbers: int, _attempt: Attempt[Any, Any]) -> Solution[Any]:
    return solution(scene, numbers)


def solution(scene: Scene, numbers: int) -> Solution[Any]:
    """Of a question with a key. It has no value if the key has none with these numbers."""
    exercise = _exercise(scene)
    if scene.is_ordering:
        others = "" if steps.has_one_order(exercise.options) else "Some other orders are right too."
        return Solution(Markdown(others), typed=tuple(range(1, len(exercise.options) + 1)))
    at, option = next(pair for pair in enumerate(exercise.options, start=1) if pair[1].right)
    if exercise.goal != NUMBER:
        return Solution(Markdown(""), typed=(at,))
    values = _values(scene.numbers, numbers)
    try:
        value = option_values(scene.numbers, option, values)[0]
    except InputError:
        return Solution(Markdown("With these numbers the question has no answer."))
    return Solution(Markdown("\n\n".join(_working(scene.numbers, option, values))), typed=(value,))


def _working(numbers: Numbers, option: Option, values: Values) -> Iterator[str]:
    """A line for each expression on the way to the option's value, with the numbers put in."""
    if (last := computed_by(numbers, option)) is None:
        return
    needed = needed_for(numbers, expressions.names_in(last))
    spellings = {named.name: spelt(values[named.name]) for named in needed}
    sums = [expression_of(one.expression, names_of(numbers)) for one in needed if one.expression]
    for step in (step for step in [*sums, last] if isinstance(step, Operation)):
        inputs = {name: spellings[name] for name in expressions.names_in(step)}
        put_in = {name: expressions.read(text.lstrip(ROUGHLY)) for name, text in inputs.items()}
        left = as_latex(expressions.substituted(step, put_in))
        result = shown(spelt(value_of(step, values)))
        is_exact = result.is_exact and ROUGHLY not in "".join(inputs.values())
        if left != result.latex:
            yield "".join(["$", left, " = " if is_exact else r" \approx ", result.latex, "$"])
