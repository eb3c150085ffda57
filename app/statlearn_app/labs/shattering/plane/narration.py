"""The verdict on the points, and the proof for one labelling, as sentences."""

from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.conflicts import named
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.classes.base import ShownClass
from statlearn_app.labs.shattering.plane.counting import Count
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import (
    Markup,
    Verdict,
    escape,
    for_the_mouse,
    label_colour,
    label_sign,
    tint,
)
from statlearn_app.text.numbers import about, counted, superscript, whole
from statlearn_core.hypotheses.regions import EMPTY
from statlearn_core.shattering import Explanation

_MOST_SIGNS_SPELLED = 10
_MOST_NAMED = 8


def question(state: State) -> Markup:
    if state.is_trying:
        return Markup(f"Can you drag your {state.shown.noun} to give the points their labels?")
    return Markup("Can this class of rules label your points + and − in every way?")


def verdict(now: Showing[State, Count]) -> Verdict:
    state = now.state
    return _attempt_verdict(state) if state.is_trying else _count_verdict(state, now.result)


def _count_verdict(state: State, result: Count | None) -> Verdict:
    size, title = len(state.points), state.shown.title
    if not size:
        return Verdict(
            Markup("Click to place points."), Markup(f"Can {title} label them in every way?")
        )
    if result is None:
        return Verdict(Markup("Counting the labellings…"), is_pending=True)
    why = proof(state.points, result.explanation, state.shown)
    if result.shattered is None:
        return Verdict(Markup("Counting the labellings…"), why, is_pending=True)
    total = all_labellings(size)
    if result.shattered:
        return Verdict(
            Markup(f"Shattered: {total} of {total} labellings are possible."), why, "good"
        )
    if result.labellings is None:
        limit = state.shown.maths.count_limit
        return Verdict(
            Markup(f"Not shattered. This class is counted up to {limit} points."), why, "accent"
        )
    count = len(result.labellings.possible)
    share = f"{about(count)} of {total} labellings {'is' if count == 1 else 'are'}"
    return Verdict(Markup(f"Not shattered: {share} possible."), why, "accent")


def all_labellings(size: int) -> str:
    return whole(2**size) if size <= 20 else f"2{superscript(size)}"


def tally(state: State, result: Count | None) -> Markup:
    """The count for the user's points and the proof for their labelling, below another headline."""
    size = len(state.points)
    if not size:
        return Markup("Click to place points of your own.")
    if result is None or result.shattered is None:
        return Markup("Counting the labellings of your points…")
    yours, total = (
        f"Your {size:,} points get" if size > 1 else "Your point gets",
        all_labellings(size),
    )
    if result.shattered:
        count = f"{yours} all {total} labellings."
    elif result.labellings is None:
        count = f"Your {size:,} points are not shattered, and are too many to count."
    else:
        count = f"{yours} {about(len(result.labellings.possible))} of {total} labellings."
    return Markup(f"{count} {proof(state.points, result.explanation, state.shown)}")


def _signs(points: PointSet, shown: ShownClass) -> str:
    """On a number line they run from left to right, as they do in the picture."""
    if len(points) > _MOST_SIGNS_SPELLED:
        return "This labelling"
    labels = points.labels
    if shown.on_a_line and len(points):
        labels = labels[points.xy[:, 0].argsort(kind="stable")]
    return " ".join(tint(f"<b>{label_sign(y)}</b>", label_colour(y)) for y in labels)


def proof(points: PointSet, explanation: Explanation, shown: ShownClass) -> Markup:
    if explanation.witness:
        reason = shown.reason(points, explanation.witness)
        return Markup(f"{_signs(points, shown)} is impossible, because {reason}.")
    rule = "nowhere" if explanation.hypothesis == EMPTY else shown.rule(explanation.hypothesis)
    return Markup(f"{_signs(points, shown)} is possible: say + {tint(escape(rule), 'weight')}.")


def _attempt_verdict(state: State) -> Verdict:
    noun, wrong = state.shown.noun, tuple(state.wrong)
    if not len(state.points):
        return Verdict(
            Markup("Click to place points."), Markup(f"Then drag your {noun} to fit their labels.")
        )
    if not wrong:
        return Verdict(
            Markup(f"Your {noun} gets every point right."),
            Markup("Press → for the next labelling."),
            "good",
        )
    who = f"Wrong: {named(state.points, wrong)}. " if len(wrong) <= _MOST_NAMED else ""
    advice = "Drag the round handles. If you think it cannot be done, switch Try it off to see."
    return Verdict(
        Markup(f"Your {noun} gets {counted(len(wrong), 'point')} wrong."),
        Markup(who + for_the_mouse(advice)),
        "warning",
    )
