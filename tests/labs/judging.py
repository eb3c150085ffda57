"""A lab's result and a goal's judgement, without a window."""

from statlearn_app.contract.goal import Attempt, Judgement
from statlearn_app.contract.model import finished
from statlearn_app.labs import registry
from statlearn_app.text.markup import plain


def result_of(lab, state):
    return finished(registry.model_of(lab).analyse(state, None))


def judged(lab, goal, state, *typed, target=0):
    attempt = Attempt(state, state, result_of(lab, state), target, typed)
    judgement = registry.goals_of(lab)[goal].judge(attempt)
    return Judgement(judgement.passed, plain(judgement.reason))


def solved(lab, goal, state, target=0):
    attempt = Attempt(state, state, result_of(lab, state), target)
    return registry.goals_of(lab)[goal].solve(attempt)
