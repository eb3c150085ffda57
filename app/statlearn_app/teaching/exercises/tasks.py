"""What an exercise gives and allows. No Qt."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Literal

from statlearn_app.contract.goal import AnyGoal, permits
from statlearn_app.labs import registry
from statlearn_app.lesson.questions import question_goal
from statlearn_app.lesson.scene import SavedAttempt, SavedLab, Scene
from statlearn_app.lesson.wording import varying_names
from statlearn_app.text.answers import only_reading
from statlearn_app.text.notations import Markdown
from statlearn_core import InputError

Standing = Literal["untouched", "unreadable", "incomplete", "attempted"]

REMEMBERED_TASKS = 8192  # those of a large class, from its marks to its feedback
_REACHED_BY = {"tools": ("places", "labels"), "points": ("places", "labels", "position", "mended")}


def goal_of(scene: Scene, numbers: int = 0) -> AnyGoal:
    """A question's goal holds its numbers. Those of a lab's task are in its given view."""
    assert scene.exercise
    if scene.is_question:
        return question_goal(scene, numbers)
    return registry.goals_of(scene.lab)[scene.exercise.goal]


def varies(scene: Scene) -> bool:
    if scene.is_question:
        return bool(varying_names(scene))
    return scene.exercise is not None and goal_of(scene).vary is not None


def given_view(scene: Scene, numbers: int) -> SavedLab:
    """Give the lab as a task with these Numbers sets it. Numbers 0 are the lesson's own."""
    vary, own = goal_of(scene).vary, scene.views[0]
    return SavedLab(_varied(vary, own.state, numbers)) if vary and numbers else own


@lru_cache(REMEMBERED_TASKS)
def _varied(vary: Callable[[Any, int], Any], state: Any, numbers: int) -> Any:
    """A goal may search for a tenth of a second, and marking asks for each task several times."""
    return vary(state, numbers)


def task_of(scene: Scene, numbers: int) -> Markdown:
    assert scene.exercise
    given = given_view(scene, numbers).state if scene.lab else None
    return goal_of(scene, numbers).task_on_screen(given, scene.exercise.target)


def follows_task(scene: Scene, starts: Iterable[Any], state: Any) -> bool:
    """Whether the state differs from one of `starts` only where the student may change it."""
    offered = (field for name in scene.controls for field in _REACHED_BY.get(name, [name]))
    free = [*goal_of(scene).free, *offered]
    return any(permits(start, free, state) for start in starts)


def standing(scene: Scene, attempt: SavedAttempt | None) -> Standing:
    """How far the attempt has got, as its student is told."""
    if attempt is None or not attempt.begun:
        return "untouched"
    asks = goal_of(scene).asks.values()
    filled = [pair for pair in zip(asks, attempt.typed, strict=False) if pair[1].strip()]
    try:
        for allowed, text in filled:
            only_reading(allowed, text)
    except InputError:
        return "unreadable"
    if len(filled) == len(asks):
        return "attempted"
    return "incomplete" if filled else "untouched"
