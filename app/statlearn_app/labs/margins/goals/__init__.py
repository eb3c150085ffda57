"""Exercises on margins, which can be set on any page."""

from dataclasses import replace
from typing import Any

from statlearn_app.contract.goal import Attempt, Goal
from statlearn_app.labs.margins.goals import lines, widest_line
from statlearn_app.labs.margins.state import State
from statlearn_app.labs.margins.your_line.analysis import Result, measure


def _on_any_page(goal: Goal[State, Result]) -> Goal[State, Any]:
    """The goal, which measures the user's line itself on a page that does not."""
    judge, solve = goal.judge, goal.solve

    def measured(attempt: Attempt[State, Any]) -> Attempt[State, Result]:
        if isinstance(attempt.result, Result):
            return attempt
        return replace(attempt, result=measure(attempt.state, attempt.result))

    return replace(
        goal,
        judge=lambda attempt: judge(measured(attempt)),
        solve=(lambda attempt: solve(measured(attempt))) if solve else None,
    )


GOALS = {name: _on_any_page(goal) for name, goal in (widest_line.GOALS | lines.GOALS).items()}
