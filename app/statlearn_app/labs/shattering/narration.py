"""Shattering results as sentences."""

from statlearn_app.drawing.conflicts import named
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.shattering.classes.base import ShownClass
from statlearn_app.labs.shattering.model import MOST_IN_GALLERY, Illustration, Result, State
from statlearn_app.text.markup import Markup, Verdict, escape, label_colour, label_sign, tint
from statlearn_app.text.numbers import about, counted, superscript, whole
from statlearn_core.hypotheses.regions import EMPTY
from statlearn_core.shattering import Explanation
from statlearn_core.theory.growth import cover_count

_MOST_SIGNS_SPELLED = 10
_MOST_NAMED = 8

COVER_NOTE = Markup(
    "Cover's count, for points in general position: every labelling is possible up to the VC "
    "dimension N + 1, and exactly half of them at twice that."
)


def verdict(state: State, result: Result | None) -> Verdict:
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
    total = whole(2**size) if size <= 20 else f"2{superscript(size)}"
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


def _signs(points: PointSet) -> str:
    if len(points) > _MOST_SIGNS_SPELLED:
        return "This labelling"
    return " ".join(tint(f"<b>{label_sign(y)}</b>", label_colour(y)) for y in points.labels)


def proof(points: PointSet, explanation: Explanation, shown: ShownClass) -> Markup:
    if explanation.witness:
        reason = shown.reason(points, explanation.witness)
        return Markup(f"{_signs(points)} is impossible, because {reason}.")
    rule = "nowhere" if explanation.hypothesis == EMPTY else shown.rule(explanation.hypothesis)
    return Markup(f"{_signs(points)} is possible: say + {tint(escape(rule), 'weight')}.")


def attempt_verdict(state: State, wrong: tuple[int, ...]) -> Verdict:
    noun = state.shown.noun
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
        Markup(who + advice),
        "warning",
    )


def scope(state: State, result: Result | None) -> Markup:
    """What this one set does and does not show about all sets of its size."""
    size, vc_dim = len(state.points), state.shown.maths.vc_dim
    if result and result.shattered and size:
        return Markup(
            f"<b>Every labelling is possible</b>, so the VC dimension is at least {size}. "
            "One such set is enough."
        )
    lacking = ""
    if result and result.labellings and size <= MOST_IN_GALLERY:
        count = 2**size - len(result.labellings.possible)
        lacking = f"<b>The other {f'{count:,} are' if count > 1 else 'one is'} impossible.</b> "
    if vc_dim is not None and size > vc_dim:
        return Markup(
            f"{lacking}Wherever you put {size:,} points, this class misses some labelling. "
            "See why under VC dimension."
        )
    if not size or result is None or result.shattered is None:
        return Markup("")
    return Markup(
        (
            f"{lacking}That is down to where you put the point{'s' if size > 1 else ''}: "
            f"other sets of {counted(size, 'point')} are shattered. "
            f"Try moving {'one' if size > 1 else 'it'}."
        )
        if lacking
        else (
            f"Other sets of {counted(size, 'point')} are shattered, so this one does not limit "
            "the VC dimension."
        )
    )


def dimension_claim(shown: ShownClass) -> Markup:
    vc_dim = shown.maths.vc_dim
    return Markup(f"<b>The VC dimension is {'infinite' if vc_dim is None else vc_dim}.</b>")


def dimension_argument(shown: ShownClass) -> Markup:
    vc_dim, argument = shown.maths.vc_dim, shown.argument
    return (
        argument
        if vc_dim is None
        else Markup(f"<b>No set of {vc_dim + 1} is shattered.</b> {argument}")
    )


def illustration_caption(state: State, example: Illustration) -> Markup:
    size, words = len(example.points), proof(example.points, example.explanation, state.shown)
    if example.own:
        return Markup(
            f"{'Your points' if size == len(state.points) else f'Your first {size}'}: {words}"
        )
    missing = (state.shown.maths.vc_dim or 0) + 1 - len(state.points)
    invitation = f" Add {counted(missing, 'more point')} to see it on your own."
    return Markup(f"An example: {words}{invitation if state.attempt is None else ''}")


def space_verdict(dimension: int) -> Verdict:
    vc_dim = dimension + 1
    half = about(cover_count(2 * vc_dim, dimension))
    return Verdict(
        Markup(f"Hyperplanes in {counted(dimension, 'dimension')} have VC dimension {vc_dim}."),
        Markup(
            f"They label {vc_dim} points in general position in all {about(2**vc_dim)} ways, but "
            f"{2 * vc_dim} points in only half of the ways: {half}."
        ),
        "accent",
    )
