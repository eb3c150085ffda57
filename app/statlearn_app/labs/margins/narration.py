"""Margins as sentences."""

import math
from decimal import ROUND_FLOOR
from fractions import Fraction

from statlearn_app.drawing import conflicts
from statlearn_app.labs.margins.model import PERCEPTRON_BUDGET, Result, State
from statlearn_app.text.equations import digits_for, linear
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import (
    Number,
    counted,
    factor,
    percent,
    relation,
    short,
    vector,
)
from statlearn_core.exact.decimals import square_root
from statlearn_core.exact.point_margins import Margins
from statlearn_core.exact.separation import Gap
from statlearn_core.hypotheses.base import Witness

PROJECTION_FORMULA = Latex(
    r"\Vert{\color{focus}{x}}\Vert\cos({\color{focus}{x}},{\color{weight}{w}}) = "
    r"{\color{accent}{\frac{x\cdot w}{\Vert w\Vert}}}"
)
ONLY_GEOMETRIC = Markup(
    "Slides may speak of the largest functional margin. There is none, since rescaling (w, b) "
    "makes it as large as you like. Only the geometric margin has a maximum."
)


def verdict(state: State, result: Result | None) -> Verdict:
    if not len(state.points):
        return Verdict(
            Markup("Click to place points."), Markup("Then drag the line, or turn it by its arrow.")
        )
    if state.side is None:
        return Verdict(
            Markup("With w = 0, or as good as 0, there is no line."),
            Markup("Type a w₁ or a w₂ other than 0."),
            "warning",
        )
    if result is None:
        return Verdict(Markup("Measuring the margins…"), is_pending=True)
    margins, weakest = result.margins, result.weakest
    functional, geometric = margins.functional(weakest), short(margins.geometric(weakest))
    length = root_equals(margins.length_squared)
    detail = Markup(
        f"The least margin is at {state.points.tinted_name(weakest)}: "
        f"functional {short(functional)}, "
        f"and divided by ‖w‖ {length}, geometric {geometric}. {_closeness(state, result)}"
    )
    if functional > 0:
        if not state.points.has_both_labels:
            headline = Markup(f"Only one label occurs. Your line has geometric margin {geometric}.")
            return Verdict(headline, detail, "accent")
        return Verdict(
            Markup(f"Your line separates, with geometric margin {geometric}."), detail, "good"
        )
    wrong = counted(int(result.wrong.sum()), "point")
    return Verdict(Markup(f"Your line has {wrong} on it or on the wrong side."), detail, "bad")


def _share(margins: Margins, weakest: int, best: Gap) -> str:
    squared = margins.functional(weakest) ** 2 / margins.length_squared / best.gamma_squared
    return percent(min(square_root(squared), 1 if squared == 1 else 0.9999), 3, ROUND_FLOOR)


def _closeness(state: State, result: Result) -> str:
    best = result.rivals.best
    if not state.show_best or not isinstance(best, Gap) or result.wrong.any():
        return ""
    gamma = tint(short(square_root(best.gamma_squared)), "best")
    return (
        f"That is <b>{_share(result.margins, result.weakest, best)}</b> "
        f"of the maximal margin, {gamma}."
    )


def scaled_equation(state: State) -> Markup:
    digits = max(6, digits_for(*state.hyperplane, state.points.xy))
    return tint(f"{linear(*state.hyperplane, digits)} = 0", "weight")


def _result(value: Number, *operands: Number) -> str:
    """It equals a sum as that is shown only if neither has been rounded."""
    return f"{relation(value, *operands)} {short(value)}"


def projection(state: State, margins: Margins) -> Markup:
    index = state.chosen_point
    x, product = margins.points.fractions(index), margins.product(index)
    x_squared = sum((value * value for value in x), Fraction(0))
    norms = [square_root(value) for value in (x_squared, margins.length_squared)]
    lengths = [*map(short, norms)]
    terms = " + ".join(f"{factor(a)}·{factor(b)}" for a, b in zip(x, margins.w, strict=True))
    divided = relation(product, *norms)
    angle = "x = 0 makes no angle with w"
    if x_squared:
        cosine = math.copysign(
            square_root(product**2 / (x_squared * margins.length_squared)), product
        )
        degrees = short(math.degrees(math.acos(cosine)))
        angle = (
            f"cos(x, w) {divided} {short(product)}/({lengths[0]}·{lengths[1]}) "
            f"{_result(cosine, product, *norms)}, or {degrees}°"
        )
    along, offset = margins.per_length(product), margins.per_length(margins.b)
    sign = int(state.points.labels[index])
    lines = [
        f"{tint('x', 'focus')} = {state.points.tinted_name(index)} "
        f"{relation(*x)} {tint(vector(x), 'focus')}, "
        f"{tint('w', 'weight')} {relation(*margins.w)} {tint(vector(margins.w), 'weight')}",
        f"x·w {relation(*x, *margins.w)} {terms} {_result(product, *x, *margins.w)}",
        angle,
        tint(
            f"<b>projection</b> {relation(product, norms[1])} {short(product)}/{lengths[1]} "
            f"<b>{_result(along, product, norms[1])}</b>",
            "accent",
        ),
        "The geometric margin is y(projection + b/‖w‖):<br>"
        f"{factor(sign)}·({short(along)} + {factor(offset)}) "
        f"<b>{_result(margins.geometric(index), along, offset)}</b>",
    ]
    return Markup("".join(f"<p>{line}</p>" for line in lines))


def about_best(state: State, result: Result) -> Markup:
    best, points = result.rivals.best, state.points
    if not points.has_both_labels:
        return Markup("With only one label, a line can be any distance away: there is no maximum.")
    if isinstance(best, Witness):
        return Markup(f"There is none, because {conflicts.describe(points, best)}.")
    if best is None or not (solution := result.rivals.solution):
        return Markup("")
    support = conflicts.named(points, tuple(solution.support))  # three at most, in the plane
    text = Markup(f"γ {root_equals(best.gamma_squared)}, held by {support}.")
    if state.side is None:
        return text
    (a, b), (c, d) = result.margins.w, best.w
    size = max(abs(a * d - b * c), abs(a * c + b * d))
    angle = math.degrees(math.atan2(abs(a * d - b * c) / size, (a * c + b * d) / size))
    return Markup(f"{text} Your line is turned {short(round(angle, 2))}° from it.")


def about_hulls(state: State, result: Result) -> Markup:
    best = result.rivals.best
    if isinstance(best, Gap):
        link = root_equals(4 * best.gamma_squared)
        return Markup(
            f"Their shortest link has length 2γ {link}. The best line cuts it in half, square on."
        )
    return Markup("They meet, so no line separates them." if best else "")


def about_perceptron(state: State, result: Result) -> Markup:
    run, best = result.rivals.run, result.rivals.best
    if run is None:
        return Markup("")
    if not run.converged:
        cause = (
            "repeats itself"
            if run.outcome == "repeated"
            else f"has not converged in {PERCEPTRON_BUDGET:,} updates"
        )
        last = "This is its last line." if run.w.any() else "It ends with w = 0, which is no line."
        return Markup(f"It {cause}. {last}")
    theirs = Margins(
        result.rivals.exact, state.points.labels, *run.history.hyperplane(len(run.mistakes))
    )
    if not any(theirs.w):
        return Markup("It ends with w = 0, which is no line.")
    weakest = theirs.weakest()
    share = f", {_share(theirs, weakest, best)} of the best" if isinstance(best, Gap) else ""
    return Markup(
        f"It stops as soon as it makes no mistake: margin "
        f"{short(theirs.geometric(weakest))}{share}."
    )
