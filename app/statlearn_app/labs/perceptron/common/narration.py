"""What is happening at the present beat, as a headline with its arithmetic."""

from collections.abc import Callable

from statlearn_app.labs.perceptron.common import outcome, working
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment, margins
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup, Verdict, label_sign, tint
from statlearn_core.exact.decimals import dot

_W = tint("w", "weight")


def verdict(now: Now, at_the_start: Callable[[Now], Verdict | None]) -> Verdict:
    """The outcome is told at the end, in an overview, and wherever nothing else can be."""
    state, step, told = now.state, present_moment(now), None
    if len(state.points) and not state.overview:
        if state.position == 0:
            told = at_the_start(now)
        elif step and step.check:
            told = beat(state, step)
    return told or outcome.told_at(now, step)


def of_the_run(now: Now) -> Verdict:
    return verdict(now, lambda now: opening(now.state))


def opening(state: State, advice: str = "") -> Verdict:
    """It needs no result, so it holds still while a point is dragged."""
    points, noun = state.points, state.noun
    if points.has_both_labels:
        outlook = "" if any(state.start) else f" As w starts at 0, there is no {noun} yet."
        outlook += f" {advice}" if advice else ""
        return Verdict(
            Markup("The perceptron learns by correcting its mistakes."),
            Markup(
                f"It checks one point at a time, in search of a {noun} that separates the + points "
                f"from the − points.{outlook}"
            ),
            "accent",
        )
    own, other = label_sign(points.labels[0]), label_sign(-points.labels[0])
    return Verdict(
        Markup(
            f"So far all the points are {own}."
            if len(points) > 1
            else "So far there is only one point."
        ),
        Markup(
            f"Add a {other} point, and the perceptron will look for a {noun} between the two "
            "labels."
        ),
        "accent",
    )


def beat(state: State, step: RunMoment) -> Verdict:
    """Of a step that is a check."""
    assert step.check
    name, test = state.points.tinted_name(step.check.point), working.test(state, step)
    score = margins(step, step.before).functional(step.check.point)
    if step.beat == "update":
        return Verdict(
            _correction(state, step), Markup("<br>".join(working.update(state, step))), "accent"
        )
    if not score and state.ties == "mistake":
        headline = Markup(f"{name} scores 0, and that counts as a mistake.")
    elif not score:
        says, right = "−" if state.ties == "negative" else "+", step.beat == "correct"
        headline = Markup(
            f"{name} scores 0, which says {says}: {'that is right' if right else 'a mistake'}."
        )
    elif not any(step.before[0]):
        says = f"With w = 0, b alone says {'+' if step.before[1] > 0 else '−'}"
        headline = Markup(f"{says}: {'right' if score > 0 else 'a mistake'} for {name}.")
    else:
        headline = Markup(
            f"{name} is on the {'right side, so nothing changes' if score > 0 else 'wrong side'}."
        )
    return Verdict(headline, Markup(f"{working.example(state, step)}<br>{test}"), "accent")


def _correction(state: State, step: RunMoment) -> Markup:
    assert step.check
    point = step.check.point
    name, y = state.points.tinted_name(point), int(state.points.labels[point])
    x, old, new = step.run.history.examples.points.fractions(point), step.before[0], step.after[0]
    if not any(x):
        moves = "only b moves" if step.before != step.after else "nothing moves"
        return Markup(f"{name} is the origin, so {moves}.")
    rate = "η·" if state.eta != 1 else ""
    action = f"Add {rate}{name} to {_W}" if y > 0 else f"Subtract {rate}{name} from {_W}"
    if not any(old):
        return Markup(f"{action}: now there is a {state.noun}.")
    if not any(new):
        return Markup(f"{action}: they cancel, and the {state.noun} is gone.")
    askew = dot(old, old) * dot(x, x) - dot(old, x) ** 2
    if askew <= step.tolerance**2:
        return Markup(
            f"{action}: it {'keeps its direction' if dot(old, new) > 0 else 'turns right round'}."
        )
    return Markup(f"{action}: it turns {'towards' if y > 0 else 'away from'} {name}.")
