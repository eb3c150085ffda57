"""A student's answer and a task's solution, as notes that can be read without the lab."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

import msgspec

from statlearn_app.contract.goal import changed_fields
from statlearn_app.contract.settings import Menu, Setting
from statlearn_app.drawing.description import point_line, value_text
from statlearn_app.drawing.points import PointState
from statlearn_app.labs import registry
from statlearn_app.lesson import questions
from statlearn_app.lesson.named_numbers import drawn, values_in
from statlearn_app.lesson.scene import LONGEST_NOTE, NUMBER, Option, SavedAttempt, Scene
from statlearn_app.lesson.steps import order_in
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching import ties
from statlearn_app.teaching.exercises.tasks import REMEMBERED_TASKS, given_view, goal_of, task_of
from statlearn_app.teaching.exercises.trial import tried
from statlearn_app.text import notes
from statlearn_app.text.answers import plainly, without_name
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import plain_number, typed
from statlearn_core import InputError

_MOST_POINTS, _LONGEST_VALUE = 30, 200
_PLAYBACK = {"position", "epoch", "mended", "fold", "revealed"}


def task_note(task: Scene, numbers: int) -> Markdown:
    """All that is asked, with the options."""
    shown = worded(task, numbers)
    options = _listed(shown.offered, is_numbered=task.is_broken_proof)
    note = Markdown("\n\n".join([shown.note, task_of(task, numbers), options]).strip())
    return with_live_numbers(note, task, numbers)


def _listed(texts: Sequence[Markdown], is_numbered: bool = True) -> Markdown:
    marks = (f"{at + 1}." if is_numbered else "-" for at in range(len(texts)))
    lines = (" ".join([mark, *text.split()]) for mark, text in zip(marks, texts, strict=True))
    return Markdown("\n".join(lines))


def option_note(shown: Scene, at: int) -> Markdown:
    """An option of a worded scene, as an answer. A step of a broken proof has its number."""
    text = shown.offered[at]
    return Markdown(f"Step {at + 1}: {text}") if shown.is_broken_proof else text


def with_live_numbers(note: Markdown, task: Scene, numbers: int) -> Markdown:
    """One of the task's own texts, with the numbers of its lab as that is given."""
    if not (task.lab and "{{" in note):
        return note
    return notes.filled(note, _live_numbers(task, given_view(task, numbers).state))


@lru_cache(REMEMBERED_TASKS)
def _live_numbers(task: Scene, state: msgspec.Struct) -> Mapping[str, notes.Shown]:
    return ties.worked_out(task, state).values


def answer_note(task: Scene, attempt: SavedAttempt) -> Markdown:
    """Empty if there is no answer. What the student typed stays text."""
    if not attempt.begun:
        return Markdown("")
    if task.is_written:
        return notes.literal("".join(attempt.typed)[:LONGEST_NOTE])
    shown = worded(task, attempt.numbers)
    if task.is_ordering:
        order = order_in(attempt.typed, len(shown.offered)) or ()
        note = _listed([shown.offered[at] for at in order])
        return with_live_numbers(note, task, attempt.numbers)
    if shown.offered:
        by_number = {str(at + 1): option_note(shown, at) for at in range(len(shown.offered))}
        return with_live_numbers(
            by_number.get("".join(attempt.typed), Markdown("")), task, attempt.numbers
        )
    if goal_of(task).asks:
        return typed_note(task, attempt.typed)
    if attempt.view and attempt.lab == task.lab:
        return _changes(task, attempt.numbers, attempt.view.state)
    return Markdown("")


def typed_note(task: Scene, texts: Sequence[str]) -> Markdown:
    """With the name of each value, where several are asked for."""
    names = list(goal_of(task).asks)
    pairs = zip(names, (text.strip()[:_LONGEST_VALUE] for text in texts), strict=False)
    values = (f"{name}: {text}" if names[1:] else text for name, text in pairs if text)
    return notes.literal("; ".join(values))


def solution_note(task: Scene, numbers: int) -> Markdown:
    """For these numbers. Empty if none is known."""
    shown = worded(task, numbers)
    assert shown.exercise
    if task.is_ordering:
        parts = [_listed(shown.offered), questions.solution(task, numbers).working]
    elif task.is_broken_proof:
        broken = [(at, step) for at, step in enumerate(shown.exercise.options) if step.right]
        parts = [text for at, step in broken for text in (option_note(shown, at), step.feedback)]
    elif task.is_question:
        parts = [option.text for option in shown.exercise.options if option.right]
        if parts and shown.exercise.goal == NUMBER:
            parts = _right_numbers(task, numbers)
    elif solution := tried(task, numbers).solution:
        parts = [typed_note(task, [plainly(value) for value in solution.typed]), solution.working]
        if solution.state and not goal_of(task).asks:
            parts.append(_changes(task, numbers, solution.state))
    else:
        parts = []
    # What is written for a lab's task speaks of the lesson's own numbers.
    written = shown.answer if task.is_question or not numbers else ""
    note = Markdown("\n\n".join(filter(None, [*parts, written])))
    is_live = task.lab and "{{" in note
    return notes.filled(note, _live_numbers(task, task.views[-1].state)) if is_live else note


def _right_numbers(task: Scene, numbers: int) -> list[Markdown]:
    """Every right value and the teacher's tolerance, and then the working of the first."""
    assert task.exercise
    values = values_in(task.numbers, drawn(task.numbers, numbers))
    found: dict[float, str] = {}
    for key in (option for option in task.exercise.options if option.right):
        with suppress(InputError):  # it has no value with these numbers
            for value in questions.option_values(task.numbers, key, values):
                found.setdefault(value, _with_key(value, key, task))
    told, first = " or ".join(found.values()), questions.solution(task, numbers)
    if told and (tolerance := task.exercise.tolerance):
        told += f", to within {typed(tolerance)}%"
    return [notes.literal(told), first.working if first.typed or not told else Markdown("")]


def _with_key(value: float, key: Option, task: Scene) -> str:
    """The value, and then the key as it was typed, if that is a sum without any names."""
    written = without_name(key.text).strip()
    if questions.computed_by(task.numbers, key) is not None:
        return plainly(value)
    is_plain = plain_number(written) is not None and "," not in written  # a comma has two readings
    return written if is_plain else f"{plainly(value)} (from {written})"


def _changes(task: Scene, numbers: int, state: msgspec.Struct) -> Markdown:
    if in_words := goal_of(task).in_words:
        return notes.literal(in_words(state))
    return notes.literal("\n".join(_changed_lines(task, given_view(task, numbers).state, state)))


def _changed_lines(task: Scene, given: msgspec.Struct, state: msgspec.Struct) -> Iterator[str]:
    changed = changed_fields(given, state) - _PLAYBACK
    model = registry.model_of(task.lab)
    if isinstance(state, PointState) and changed & {"places", "labels"}:
        points = state.points
        listed = [point_line(points, at) for at in range(min(len(points), _MOST_POINTS))]
        more = [f"and {len(points) - _MOST_POINTS:,} more"] if len(points) > _MOST_POINTS else []
        yield f"Points: {'; '.join([*listed, *more]) or 'none'}"
    for field in state.__struct_fields__:
        if field in changed:
            value = _value_of(state, field, model.settings.get(field))[:_LONGEST_VALUE]
            yield f"{model.controls.get(field, field.capitalize())}: {value}"


def _value_of(state: msgspec.Struct, field: str, setting: Setting | None) -> str:
    """One that is chosen from a list has its title there."""
    value, kind = getattr(state, field), setting and setting.kind
    if not isinstance(kind, Menu):
        return value_text(value)
    titles = kind.options(state) if callable(kind.options) else kind.options
    return titles.get(value, value_text(value))
