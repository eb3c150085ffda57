"""Exercises on the perceptron."""

from dataclasses import replace

from statlearn_app.contract.goal import Goal
from statlearn_app.labs.perceptron.common.analysis import Result, as_kept
from statlearn_app.labs.perceptron.goals import building, by_hand, orders
from statlearn_app.labs.perceptron.goals.setting import Try
from statlearn_app.labs.perceptron.state import State


def _on_kept_numbers(goal: Goal[State, Result]) -> Goal[State, Result]:
    """A task is judged on the rounded numbers, so that no stored attempt changes its mark."""
    judge, solve = goal.judge, goal.solve

    def kept(attempt: Try) -> Try:
        return replace(attempt, result=as_kept(attempt.state, attempt.result))

    return replace(
        goal,
        judge=lambda attempt: judge(kept(attempt)),
        solve=(lambda attempt: solve(kept(attempt))) if solve else None,
    )


GOALS = {
    name: _on_kept_numbers(goal)
    for name, goal in {**building.GOALS, **by_hand.GOALS, **orders.GOALS}.items()
}
