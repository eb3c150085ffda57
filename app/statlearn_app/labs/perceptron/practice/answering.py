"""What happens when the student answers: a right answer moves the run on, and a slip is counted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from statlearn_app.contract.commands import Browse, Command
from statlearn_app.contract.showing import Unsaved
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.common.playback import fields_at_mark, next_mark
from statlearn_app.labs.perceptron.practice import questions
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup, tint
from statlearn_app.text.numbers import counted


@dataclass(frozen=True, eq=False)
class Feedback:
    """The reply to the last answer."""

    question: object  # beside which it is shown; after a right answer, that is the next one
    words: Markup
    is_right: bool
    slips: int  # since the start of the run


_FEEDBACK = Unsaved[Feedback | None](None)


def question_of(state: State) -> object:
    return state.run_inputs, state.position, state.mended


def asked(now: Now) -> RunMoment | None:
    """The moment about which the page asks, if it does."""
    step = present_moment(now)
    return step if step and not (questions.obstacle(now.state) or questions.is_over(step)) else None


def feedback(now: Now) -> Feedback | None:
    last = now[_FEEDBACK]
    return last if last and last.question == question_of(now.state) else None


def pick(now: Now, point: int | None) -> Command:
    """The student names the next mistake. None stands for "there is none"."""
    step = asked(now)
    if step is None or step.beat == "mistake":
        return ()
    return _reply(now, questions.pick_slip(now.state, step, point), is_last=point is None)


def give_weights(now: Now, w: Sequence[float], b: float) -> Command:
    step = asked(now)
    if step is None or step.beat != "mistake":
        return ()
    return _reply(now, questions.update_slip(now.state, step, w, b))


def withdraw_praise(now: Now) -> Command:
    """“Right.” was said of the last answer, so it goes as soon as the next one is begun."""
    said = feedback(now)
    if said is None or not said.is_right:
        return ()
    now[_FEEDBACK] = replace(said, words=Markup(""), is_right=False)
    return None


def restart(now: Now) -> Command:
    now[_FEEDBACK] = None
    return Browse({"position": 0, "mended": True})


def _reply(now: Now, slip: str, is_last: bool = False) -> Command:
    state, last = now.state, now[_FEEDBACK]
    begins_anew = state.position == 0 and feedback(now) is None
    slips = last.slips if last and not begins_anew else 0
    if slip:
        words = Markup(f"{tint('<b>Not yet.</b>', 'warning')} {slip}")
        now[_FEEDBACK] = Feedback(question_of(state), words, False, slips + 1)
        return None
    fields = fields_at_mark(now, next_mark(now))
    tally = f" You ran it to the end with {counted(slips, 'slip')}." if is_last else ""
    words = Markup(tint("<b>✓ Right.</b>", "good") + tally)
    following = question_of(msgspec.structs.replace(state, **fields))
    now[_FEEDBACK] = Feedback(following, words, True, slips)
    return Browse(fields)
