"""Judges one saved attempt by the teacher's own task. No Qt."""

from typing import Any, NamedTuple

from statlearn_app.contract.goal import Attempt
from statlearn_app.contract.model import finished
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import SavedAttempt, Scene
from statlearn_app.teaching.exercises.tasks import follows_task, given_view, goal_of
from statlearn_app.text.markup import plain
from statlearn_core import InputError


class Mark(NamedTuple):
    passed: bool
    reason: str
    attempt: SavedAttempt | None = None
    is_altered: bool = False  # the app would not have let a student make it


NOT_ATTEMPTED = Mark(False, "Not attempted.")


def judge(task: Scene, attempt: SavedAttempt) -> Mark:
    assert task.exercise
    goal = goal_of(task)
    given: Any = None
    state = result = None
    if attempt.peeked:
        return Mark(False, "It was made with the solution at hand.", attempt, True)
    if not task.is_question:
        given = given_view(task, attempt.numbers).state
        state = attempt.view.state if attempt.view else given
        if attempt.lab != task.lab or not follows_task(task, [given], state):
            return Mark(False, "It changes what the task gives.", attempt, True)
        if reason := goal.unfit(state):
            return Mark(False, f"The task cannot be judged like this: {reason}.", attempt)
    texts = attempt.typed[: len(goal.asks)]
    if len(texts) < len(goal.asks) or not all(text.strip() for text in texts):
        return Mark(False, "An answer is missing.", attempt)
    try:
        typed = tuple(one.read(text) for one, text in zip(goal.asks.values(), texts, strict=True))
    except InputError as error:
        return Mark(False, str(error), attempt)
    if state is not None:
        result = finished(registry.model_of(task.lab).analyse(state, None))
    judgement = goal.judge(Attempt(given, state, result, task.exercise.target, typed))
    return Mark(judgement.passed, plain(judgement.reason), attempt)
