"""Hypotheses and conflicts in each class's own terms."""

from itertools import groupby
from math import inf

from statlearn_app.drawing import conflicts
from statlearn_app.drawing.conflicts import named
from statlearn_app.drawing.points import PointSet
from statlearn_app.text.equations import linear
from statlearn_app.text.markup import escape, label_sign, listing, tint
from statlearn_app.text.numbers import counted, is_exact, short, vector
from statlearn_core.exact.decimals import square_root
from statlearn_core.hypotheses.base import Hypothesis, Witness
from statlearn_core.hypotheses.regions import Box, Boxes, Disc, HalfSpace, Intersection

_DIGITS = 40  # the parameters are short already; cutting them could break the proof


def rule(hypothesis: Hypothesis) -> str:
    """A clause that can follow "say +"."""
    return tint(escape(_region(hypothesis)), "weight")


def _region(hypothesis: Hypothesis) -> str:
    match hypothesis:
        case HalfSpace() | Intersection():
            parts = hypothesis.parts if isinstance(hypothesis, Intersection) else (hypothesis,)
            return "where " + listing([f"{linear(p.w, p.b, _DIGITS)} > 0" for p in parts])
        case Boxes(boxes=()):
            return "nowhere"
        case Boxes():
            return "where " + " or ".join(map(_limits, hypothesis.boxes))
        case Disc():
            radius = square_root(hypothesis.radius_squared)
            size = (
                short(radius, 12)
                if is_exact(radius, 12)
                else f"√{short(hypothesis.radius_squared, _DIGITS)}"
            )
            return f"within {size} of {vector(hypothesis.centre, _DIGITS)}"
    return "on the convex hull of the + points"


def _limits(box: Box) -> str:
    conditions = []
    for name, low, high in (("x₁", box.left, box.right), ("x₂", box.bottom, box.top)):
        least, most = short(low, 17), short(high, 17)
        if low > -inf and high < inf:
            conditions.append(f"{least} ≤ {name} ≤ {most}")
        elif low > -inf or high < inf:
            conditions.append(f"{name} ≥ {least}" if low > -inf else f"{name} ≤ {most}")
    return " and ".join(conditions)


def reason(points: PointSet, witness: Witness, family: str) -> str:
    """A clause that can follow "because"."""
    first, *others = witness.parts
    match witness.kind:
        case "same_shadow":
            return f"{named(points, witness.indices)} have the same x₁ but different labels"
        case "alternating":
            need = {
                2: "a ray never ends",
                3: "that takes two intervals",
                5: "that takes three intervals",
            }
            signs = " ".join(label_sign(points.labels[index]) for index in first)
            return f"from left to right {named(points, first)} read {signs}, and {need[len(first)]}"
        case "ranges_overlap":
            across, up = (_reading(points, witness.indices, axis) for axis in (0, 1))
            return f"the order is {across} along x₁ and {up} along x₂, and one cut sorts neither"
        case "in_box":
            box = f"the bounding box of {named(points, others[0])} (+)"
            return f"{box} holds {named(points, first)} (−)"
        case "disc_catches":
            caught = listing([points.tinted_name(index) for index in others[0]], "or")
            return f"every disc that holds {named(points, first)} (+) also holds {caught} (−)"
        case "too_few_lines":
            return _too_few_lines(points, first, others, 2 if family == "two_halfplanes" else 3)
    words = conflicts.describe(points, witness)
    convex = witness.kind in ("between", "inside") and family != "halfplanes"
    return f"{words}, and so in every convex region that holds them" if convex else words


def _reading(points: PointSet, indices: tuple[int, ...], axis: int) -> str:
    """The points along an axis, such as A < B = C."""
    ordered = sorted((points.xy[index, axis], index) for index in indices)
    places = (here for _, here in groupby(ordered, key=lambda pair: pair[0]))
    return " &lt; ".join(" = ".join(points.tinted_name(i) for _, i in here) for here in places)


def _too_few_lines(
    points: PointSet, plus: tuple[int, ...], groups: list[tuple[int, ...]], lines: int
) -> str:
    minus, most = tuple(sorted({i for group in groups for i in group})), max(map(len, groups))
    start = f"a line that keeps {named(points, plus)} (+) cuts off"
    if most * lines < len(minus):
        return f"{start} at most {most} of {named(points, minus)} (−), so {lines} lines are too few"
    options = listing([conflicts.joined(points, group) for group in groups], "or")
    return f"{start} at best {options} (−), and {counted(lines, 'line')} always leave one"
