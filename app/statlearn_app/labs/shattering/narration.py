"""Shattering results as sentences."""

from statlearn_app.labs.shattering.model import Result, State, countable
from statlearn_app.values import conflicts
from statlearn_app.values.equations import linear
from statlearn_app.values.numbers import counted, superscript, whole
from statlearn_app.values.points import PointSet
from statlearn_app.values.text import Verdict, label_colour, label_sign, tint
from statlearn_core.hypotheses import CLASSES
from statlearn_core.hypotheses.halfplanes import HalfSpace

_MOST_SIGNS_SPELLED = 10


def verdict(state: State, result: Result | None) -> Verdict:
    size = len(state.points)
    if not size:
        return Verdict("Click to place points.", "Can a line produce every labelling of them?")
    proof = _proof(state, result) if result else ""
    if not countable(state):
        limit = CLASSES[state.family].count_limit
        return Verdict(f"Not shattered. Labellings are counted up to {limit} points.", proof, "bad")
    if result is None or result.census is None:
        return Verdict("Counting the labellings…", proof)
    found = result.census.found
    total = whole(2**size) if size <= 20 else f"2{superscript(size)}"
    if found.shattered:
        return Verdict(f"Shattered: {total} of {total} labellings.", proof, "good")
    return Verdict(f"Not shattered: {whole(found.count)} of {total} labellings.", proof, "bad")


def _signs(points: PointSet) -> str:
    if len(points) > _MOST_SIGNS_SPELLED:
        return "This labelling"
    return " ".join(tint(f"<b>{label_sign(y)}</b>", label_colour(y)) for y in points.labels)


def _proof(state: State, result: Result) -> str:
    points, explanation = state.points, result.explanation
    if explanation.witness:
        reason = conflicts.describe(points, explanation.witness)
        return f"{_signs(points)} is impossible, because {reason}."
    line = explanation.hypothesis
    assert isinstance(line, HalfSpace)
    rule = tint(f"{linear(line.w, line.b, 40)} &gt; 0", "weight")
    return f"{_signs(points)} is possible: say + where {rule}."


def scope(state: State, result: Result | None) -> str:
    """What this one set does and does not show about all sets of its size."""
    size = len(state.points)
    if size > 3:
        return (
            f"<b>No set of {size:,} points is shattered</b> by half-planes, wherever they lie. "
            "That takes an argument, not this one example: of any four points, one lies in the "
            "hull of the others, or two segments cross."
        )
    if not size or result is None or result.census is None:
        return ""
    if result.census.found.shattered:
        return (
            f"<b>This set is shattered</b>, so the VC dimension is at least {size}. "
            "One such set is enough."
        )
    return (
        "<b>This set is not shattered</b>, but that says nothing about the VC dimension: "
        f"other sets of {counted(size, 'point')} are. Try moving one."
    )
