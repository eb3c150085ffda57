"""A query's score as several labs work it out, and the label that follows from it. No Qt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from statlearn_app.contract.query import Answer, Query
from statlearn_app.drawing.hyperplanes import Hyperplane, feet, unit_side
from statlearn_app.drawing.shapes import Segments
from statlearn_app.text.exact_numbers import Line, Written, decimal, is_root, root, symbols
from statlearn_app.text.markup import Colour, Markup, label_colour, label_sign, tint
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import rounded
from statlearn_app.text.worked_sums import Sum, Value, Writer, joined, size_of, stated, words
from statlearn_core.exact.decimals import dot, square_root

_STRICT = "The label is +1 only where the score is above 0."
_GENEROUS = "By the rule that you chose, a score of 0 predicts +1."
_SAFETY = 100  # times the rounding, which is all that a typed √2 leaves of a score of 0


def _label(label: int) -> Markup:
    return tint(f"<b>{label_sign(label)}1</b>", label_colour(label))


def labelled(
    score: Sum,
    x: Query,
    steps: Callable[[int], Sequence[Line]],
    *,
    at_zero: int = -1,
    has_boundary: bool = True,
) -> Answer:
    """The label is +1 only above 0, unless the user's own rule gives that `at_zero`."""
    value = score.value
    is_sure = isinstance(value, Fraction) and (not value or all(map(_is_short, x)))
    if value and (is_sure or size_of(value) > score.doubt + _SAFETY * score.rounding):
        side, label = ("above", 1) if value > 0 else ("below", -1)
        return Answer(Markup(f"The score is {side} 0, so the label is {_label(label)}."), steps)
    reason = _GENEROUS if at_zero > 0 else _STRICT
    if not is_sure:
        conclusion = "The score is too close to 0 to tell its sign."
        reason = (
            "Rounding could put x on either side of the boundary, or on it, so no label is given."
        )
    elif has_boundary:
        conclusion = f"x is on the boundary, and gets the label {_label(at_zero)}."
    else:
        conclusion = f"The score is 0 everywhere, so the label is {_label(at_zero)}."
    return Answer(Markup(conclusion), lambda most: [*steps(most), Markup(reason)])


def _is_short(value: Fraction) -> bool:
    """Whether a coordinate is all of what was typed."""
    return value.denominator < 10**12 or Fraction(rounded(value, 12)) == value


def line_score(score: Sum, most: int, of: str = "x") -> list[Line]:
    """w and b, and then w·x + b with its numbers."""
    w = stated("w", score.weights, most, score.digits, score.under_roots)
    b = stated("b", score.constant, most, score.digits)
    return [joined([w, b]), score.worked(f"f(x) = w·{of} + b", most)]


def distance(score: Value, length_squared: Value) -> Written:
    """From the boundary, which must exist."""
    is_exact = isinstance(score, Fraction) and isinstance(length_squared, Fraction)
    writer, squared = Writer(), Fraction(length_squared)
    above, below = writer.factor(size_of(score)), root(squared) if is_exact else None
    if below is None:
        below, writer.is_exact = decimal(square_root(squared)), False
    if not below.text.replace(".", "").lstrip("√").isdigit():
        below = symbols("(") + below + ")"
    quotient = above + "/" + below
    total = is_root(Fraction(score) ** 2 / squared, exact=writer.is_exact)
    name = words("distance ") + Written("|f(x)|/‖w‖", Latex(r"|f(x)|/\Vert w\Vert"))
    if total.text.startswith(f" = {quotient.text} "):  # it is as simple as it gets
        return name + total
    return name + writer.relation + quotient + total


def by_hyperplane(hyperplane: Hyperplane, x: Query, at_zero: int = -1) -> Answer:
    w, b = hyperplane
    score = Sum.of(w, x, b)
    return labelled(
        score, x, lambda most: line_score(score, most), at_zero=at_zero, has_boundary=any(w)
    )


def with_distance(hyperplane: Hyperplane, x: Query, colour: Colour) -> Answer:
    """For a line in the plane, to which the query's perpendicular is drawn."""
    (w, b), answer = hyperplane, by_hyperplane(hyperplane, x)
    if not (any(w) and (score := dot(w, x) + b)):
        return answer
    place = np.array([x], dtype=float)
    return replace(
        answer,
        steps=lambda most: [*answer.steps(most), distance(score, dot(w, w))],
        picture=[Segments(place, feet(place, unit_side(w, b)), colour=colour, dash="dotted")],
    )
