"""A lab's result and a goal's judgement, without a window."""

from statlearn_app.contract.goal import Attempt, Judgement
from statlearn_app.contract.model import finished
from statlearn_app.contract.showing import Showing
from statlearn_app.labs import registry
from statlearn_app.text.markup import plain


def result_of(lab, state):
    return finished(registry.model_of(lab).analyse(state, None))


def showing(lab, state, **more):
    """The lab once its analysis and its page's second job have ended."""
    page = registry.model_of(lab).page_of(state)
    now = Showing(state, [None, *page.analyse(state, None)][-1], **more)
    for output in page.second_job.work(now) if page.second_job and now.result else ():
        now[page.second_job.output] = output
    return now


def verdict_on(lab, state, result=None):
    """What the state's page says of this result, or else of its own."""
    now = showing(lab, state) if result is None else Showing(state, result)
    return registry.model_of(lab).page_of(state).verdict(now)


def judged(lab, goal, state, *typed, target=0):
    attempt = Attempt(state, state, result_of(lab, state), target, typed)
    judgement = registry.goals_of(lab)[goal].judge(attempt)
    return Judgement(judgement.passed, plain(judgement.reason))


def solved(lab, goal, state, target=0):
    attempt = Attempt(state, state, result_of(lab, state), target)
    return registry.goals_of(lab)[goal].solve(attempt)
