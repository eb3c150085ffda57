"""Tries a task before a student gets it: it must be unsolved, and have a solution. No Qt."""

from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from statlearn_app.contract.goal import Attempt, Solution
from statlearn_app.contract.model import finished
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import NUMBERS, SavedLab, Scene
from statlearn_app.lesson.seeds import candidate_numbers
from statlearn_app.lesson.wording import asked_texts, worded
from statlearn_app.teaching.exercises.fairness import looks_sound
from statlearn_app.teaching.exercises.fairness import question_flaws as question_flaws
from statlearn_app.teaching.exercises.tasks import REMEMBERED_TASKS, given_view, goal_of, varies
from statlearn_app.text import notes
from statlearn_app.text.notations import Markdown
from statlearn_core import InputError
from statlearn_core.arrays import NotSolved

# A task that passes on a fifth of the draws fails all of a student's once in 10⁹ times.
_STUDENT_DRAWS, _TRIAL_DRAWS, _FAIR_DRAWS_NEEDED = 100, 40, 8
_SOLVED_AS_GIVEN = "It is solved as it is given."


class Trial(NamedTuple):
    flaw: str  # why it cannot be set with these numbers, or ""
    solution: Solution[Any] | None = None  # one that passes, where one is known

    @property
    def is_solved_as_given(self) -> bool:
        return self.flaw == _SOLVED_AS_GIVEN


@lru_cache(REMEMBERED_TASKS)
def tried(task: Scene, numbers: int) -> Trial:
    """Of a lab's task. One that has neither a solver nor a solution's view is taken on trust."""
    try:
        return _tried(task, numbers)
    except (NotSolved, InputError):
        return Trial("Its result cannot be computed.")


def _tried(task: Scene, numbers: int) -> Trial:
    assert task.exercise
    goal, given = goal_of(task), given_view(task, numbers).state
    if reason := goal.unfit(given):
        return Trial(f"It cannot be judged: {reason}.")
    model = registry.model_of(task.lab)
    start = Attempt(given, given, finished(model.analyse(given, None)), task.exercise.target)
    if not goal.asks and goal.judge(start).passed:
        return Trial(_SOLVED_AS_GIVEN)

    def passes(solution: Solution[Any]) -> bool:
        state, ranges = solution.state or given, goal.asks.values()
        if goal.unfit(state) or len(solution.typed) != len(ranges):
            return False
        if not all(one.holds(value) for one, value in zip(ranges, solution.typed, strict=True)):
            return False
        result = start.result if state is given else finished(model.analyse(state, None))
        return goal.judge(Attempt(given, state, result, start.target, solution.typed)).passed

    has_own_solution = bool(task.views[1:]) and not numbers
    if has_own_solution and passes(own := Solution(Markdown(""), task.views[-1].state)):
        return Trial("", own)
    if goal.solve:
        if passes(found := goal.solve(start)):
            return Trial("", found)
        return Trial(" ".join(["No solution is found.", *notes.plain_lines(found.working)]))
    return Trial("The view that is its solution does not solve it." if has_own_solution else "")


def solved_view(task: Scene, numbers: int) -> SavedLab | None:
    """The lab with the solution in it, unless it would look as it does in the task."""
    if not task.lab:
        return None
    given = given_view(task, numbers)
    found = None if task.is_question else tried(task, numbers).solution
    if not (found and found.state):
        return given if task.conceals else None
    own = task.views[-1]
    return own if found.state == own.state else SavedLab(found.state, omit=task.views[0].omit)


def own_numbers(seed: str, task: Scene) -> int:
    """The first of the seed's numbers with which the task has no flaw."""
    if not varies(task):
        return 0
    candidates = list(islice(candidate_numbers(seed, task.id), _STUDENT_DRAWS))
    is_sound = looks_sound if task.is_question else lambda *given: not tried(*given).flaw
    return next((one for one in candidates if is_sound(task, one)), candidates[0])


def other_numbers(task: Scene, present: int, first: int) -> int:
    """From `first` on, those with which a question can be asked and looks different."""
    if not (task.is_question and task.numbers):
        return first
    seen = asked_texts(worded(task, present))
    candidates = range(first, min(first + _STUDENT_DRAWS, int(NUMBERS.most) + 1))
    others = (one for one in candidates if asked_texts(worded(task, one)) != seen)
    return next((one for one in others if looks_sound(task, one)), first)


def flaw_as_homework(task: Scene) -> str:
    """Why some students could not be given this task, or ""."""
    if task.is_question:
        return next((cause for _, cause in question_flaws(task)), "")
    if not varies(task):
        return tried(task, 0).flaw
    fair, flaw = 0, ""
    for numbers in islice(candidate_numbers("trial", ""), _TRIAL_DRAWS):
        found = tried(task, numbers).flaw
        fair, flaw = fair + (not found), flaw or found
        if fair == _FAIR_DRAWS_NEEDED:
            return ""
    failed = _TRIAL_DRAWS - fair
    return f"It fails with {failed} of {_TRIAL_DRAWS} students' numbers. For one of them: {flaw}"
