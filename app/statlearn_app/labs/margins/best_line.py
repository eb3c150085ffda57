"""The maximal-margin line in numbers."""

from statlearn_app.drawing import conflicts
from statlearn_app.labkit.support_vectors import about_idle, held_by, with_uniqueness
from statlearn_app.labs.margins.model import Best, Result, State
from statlearn_app.text import exact_numbers
from statlearn_app.text.equations import digits_for, feature_names, linear
from statlearn_app.text.exact_numbers import (
    Line,
    is_direction,
    is_number,
    is_root,
    is_vector,
    symbols,
)
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_core.hypotheses.base import Witness


def verdict(state: State, result: Result | None) -> Verdict:
    if not len(state.points):
        return Verdict(Markup("Click to place points."), Markup("Or type them in the table (T)."))
    if not state.points.has_both_labels:
        return Verdict(
            Markup("There is no best line yet."),
            Markup(
                "With only one label, a line can be any distance away. Add points of the other."
            ),
        )
    if result and isinstance(result.rivals.best, Witness):
        return Verdict(
            Markup("No line separates these points, so none is best."),
            Markup(f"That is because {conflicts.describe(state.points, result.rivals.best)}."),
            "warning",
        )
    if result is None or (best := result.rivals.solution) is None:
        return Verdict(Markup("Finding the best line…"), is_pending=True)
    margin = is_root(1 / best.length_squared).text
    equation = tint(_equation(best, digits_needed(state, best)), "best")
    return Verdict(
        with_uniqueness(Markup(f"The best line has margin γ{margin}."), best.other_alphas),
        Markup(
            f"It is {equation}, and its margin is {held_by(len(best.support))}."
            + about_idle(len(best.idle))
        ),
        "good",
    )


def digits_needed(state: State, best: Best) -> int:
    return digits_for(best.w, best.b, state.points.xy[best.support])


def _equation(best: Best, digits: int) -> str:
    """In the least whole numbers, if they are short."""
    values = [*best.w, best.b]
    least = exact_numbers.least_whole(values)
    if max(map(abs, least)) < 10_000:
        return f"{linear(least[:-1], least[-1])} = 0"
    full = exact_numbers.polynomial(list(zip(values, (*feature_names(2), ""), strict=True)))
    return f"{full.text} = 0" if full else f"about {linear(best.w, best.b, max(digits, 6))} = 0"


def canonical(best: Best, digits: int) -> list[Line]:
    return [
        Markup("<b>Canonical form</b>: the least y(w·x + b) is 1"),
        symbols("w") + is_vector(best.w, digits=digits),
        symbols("b") + is_number(best.b, digits=digits),
        symbols("‖w‖ = 1/γ") + is_root(best.length_squared),
    ]


def unit(best: Best, digits: int) -> list[Line]:
    return [
        Markup("<b>Unit form</b>: both divided by ‖w‖"),
        symbols("w") + is_direction(best.w, digits),
        symbols("b") + is_root(best.b**2 / best.length_squared, best.b < 0, digits=digits),
    ]


def about_alphas(best: Best) -> Markup:
    text = "The canonical w is Σ αyx."
    if best.other_alphas:
        return Markup(f"{text} <b>The α are not unique</b>: others give the same w.")
    if best.idle:
        return Markup(f"{text} A point with α = 0 is on the margin, but no support vector.")
    return Markup(f"{text} Every other point has α = 0.")
