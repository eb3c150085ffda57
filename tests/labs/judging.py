"""A lab's result and a goal's judgement, without a window."""

from importlib import import_module

from statlearn_app.contract.goal import Attempt, Judgement
from statlearn_app.labs import registry
from statlearn_app.text.markup import plain


def result_of(lab, state):
    *_, result = import_module(f"statlearn_app.labs.{lab}.model").analyse(state, None)
    return result


def judged(lab, goal, state, *typed, target=0):
    attempt = Attempt(state, state, result_of(lab, state), target, typed)
    judgement = registry.goals_of(lab)[goal].judge(attempt)
    return Judgement(judgement.passed, plain(judgement.reason))


def solved(lab, goal, state, target=0):
    attempt = Attempt(state, state, result_of(lab, state), target)
    return registry.goals_of(lab)[goal].solve(attempt)
