"""What is said of a typed separator: the verdict, each point's margin, and the working."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_CEILING
from fractions import Fraction

from statlearn_app.contract import parts as ui
from statlearn_app.labkit.margin_table import name_and_label
from statlearn_app.labs.perceptron.bound.mistakes.separator import SeparatorResult
from statlearn_app.labs.perceptron.common import outcome, working
from statlearn_app.labs.perceptron.common.moment import RunMoment, margins
from statlearn_app.labs.perceptron.common.outcome import most_updates
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exact_numbers import fraction, is_number, is_root, root, root_relation
from statlearn_app.text.markup import Cell, Colour, Markup, Verdict, tint
from statlearn_app.text.numbers import factor, relation, short
from statlearn_core.exact.decimals import dot
from statlearn_core.learners.given_separator import SeparatorBound
from statlearn_core.learners.perceptron_history import Check

_HEADERS = ("point", "y", "‖x‖²", "y(w·x + b)", "margin")


def _radius(found: SeparatorBound) -> Markup:
    return tint(f"R{is_root(found.radius_squared).text}", "warning")


def _gamma(gamma_squared: Fraction) -> Markup:
    return tint(f"γ{is_root(gamma_squared).text}", "best")


def _obstacle(state: State, found: SeparatorBound) -> str:
    """Why a separator gives no bound, if it gives none."""
    if not state.starts_at_zero:
        return outcome.NEEDS_ZERO
    if found.bound is not None:
        return ""
    if state.bias == "none":
        return "This rule keeps b at 0, so its bound needs a separator through the origin."
    return "With R = 0 this rule cannot move b, so it has no bound."


def verdict(state: State, result: SeparatorResult, step: RunMoment) -> Verdict:
    found, noun = result.found, state.noun
    if found is None:
        advice = "Type a w with an entry that is not 0, or empty the field."
        return Verdict(Markup(f"With w = 0 there is no {noun}."), Markup(advice), "warning")
    if found.gamma_squared is None:
        return _failure(state, step, found)
    lengths = f"{_radius(found)} and its margin {_gamma(found.gamma_squared)}"
    if found.bound is None or not state.starts_at_zero:
        return Verdict(
            Markup(f"Your {noun} separates, but gives no bound here."),
            Markup(f"Here {lengths}. {_obstacle(state, found)}"),
            "warning",
        )
    most = most_updates(found.bound)
    made = f" This run makes {len(step.run.mistakes):,}." if step.run.converged else ""
    return Verdict(
        Markup(f"Your {noun} gives a bound of {most}."),
        Markup(f"That follows from {lengths}, in any order and for any η.{made}"),
        "accent",
    )


def _failure(state: State, step: RunMoment, found: SeparatorBound) -> Verdict:
    measured, name = margins(step, step.shown), state.points.tinted_name(found.weakest)
    where = "on the wrong side" if measured.functional(found.weakest) else f"on the {state.noun}"
    reason = "The bound needs y(w·x + b) &gt; 0 at every point, and that fails at "
    reason += f"{working.named(state.points, step.wrong)}."
    if (measured.points.signs(*step.shown, step.tolerance) == -measured.labels).all():
        reason += " With the signs of w and b reversed, it would separate."
    headline = f"Your {state.noun} does not separate: {name} lies {where}."
    return Verdict(Markup(headline), Markup(reason), "bad")


def rows(state: State, step: RunMoment, found: SeparatorBound) -> ui.Rows:
    measured = margins(step, step.shown)
    least = measured.functional(found.weakest)

    def cells(point: int) -> list[Cell]:
        x, functional = measured.points.fractions(point), measured.functional(point)
        square, margin = functional**2 / measured.length_squared, short(measured.geometric(point))
        if root_relation(square) != "=" and (exact := root(square, functional < 0)):
            margin = f"{exact.text} ≈ {margin}"
        is_least = functional - least <= step.tolerance
        colour: Colour = "bad" if functional <= 0 else "best" if is_least else "ink"
        return [
            *name_and_label(state.points, point),
            Cell(short(dot(x, x)), "warning" if dot(x, x) == found.radius_squared else "ink"),
            Cell(short(functional), colour),
            Cell(margin, colour),
        ]

    return ui.Rows(_HEADERS, len(state.points), cells, found.weakest)


def _sum_of_squares(values: Sequence[Fraction]) -> str:
    """Such as " = 3² + (−1)² = 10", to follow a name."""
    total = is_number(dot(values, values)).text
    if not 1 < len(values) <= working.MOST_SPELLED or relation(*values) != "=":
        return total
    return f" = {' + '.join(f'{factor(value)}²' for value in values)}{total}"


def _filled(formula: str, pattern: str, values: Sequence[Fraction], bound: Fraction) -> str:
    """The formula, then the pattern with these values in it, and then the bound."""
    full = [fraction(value) for value in values]
    texts = [
        factor(value) if not one else f"({one.text})" if "/" in one.text else one.text
        for value, one in zip(values, full, strict=True)
    ]
    total = is_number(
        bound, digits=max(4, min(len(str(int(bound))) + 1, 10)), rounding=ROUND_CEILING
    ).text
    return f"{formula} {'=' if all(full) else '≈'} {pattern.format(*texts)}<b>{total}</b>"


def _step(reason: str, *arithmetic: str) -> str:
    return "<br>".join([tint(reason, "muted"), *arithmetic])


def _bound(state: State, found: SeparatorBound) -> list[str]:
    r2, offset, gamma = found.radius_squared, found.offset_squared, found.gamma_squared
    if gamma is None or (bound := found.bound) is None or not state.starts_at_zero:
        return []
    plain = _filled("(R/γ)²", "{} / {}", (r2, gamma), r2 / gamma)
    if state.bias == "none":
        return [_step("Through the origin, the updates are at most", plain)]
    shift, values = f"With b*² = b²/‖w‖²{is_number(offset).text}", (r2, offset, gamma)
    if state.bias == "unit":
        reason = f"{shift}, the updates are at most"
        filled = _filled("(R² + 1)(1 + b*²)/γ²", "({} + 1)(1 + {}) / {}", values, bound)
    elif offset > r2:
        reason = f"{shift}, which is above R², (2R/γ)² gives way to"
        filled = _filled("2(R² + b*²)/γ²", "2·({} + {}) / {}", values, bound)
    else:
        reason = "Where b moves by ηyR², the updates are at most"
        filled = _filled("(2R/γ)²", "4·{} / {}", (r2, gamma), bound)
    other_rule = [] if offset else [_step("A rule that keeps b at 0 would have the bound", plain)]
    return [_step(reason, filled), *other_rule]


def worked(state: State, result: SeparatorResult, step: RunMoment) -> Markup | None:
    if (found := result.found) is None:
        return None
    (w, b), points, lines = step.shown, step.run.history.examples.points, list[str]()
    if result.is_rescaled:
        whole = f"w = {working.vector(w)} and b = {short(b)}"
        lines.append(f"In whole numbers, your {state.noun} has {whole}.")
    farthest, weakest = map(state.points.tinted_name, (found.farthest, found.weakest))
    squares = _sum_of_squares(points.fractions(found.farthest))
    tested = replace(step, check=Check(found.weakest, 0, found.gamma_squared is None))
    lines += [
        _step(
            f"No point is farther from the origin than {farthest}:",
            f"R²{squares}, so {_radius(found)}",
        ),
        _step(f"No point has a smaller margin than {weakest}:", working.test(state, tested)),
    ]
    if found.gamma_squared:
        lines.append(f"‖w‖²{_sum_of_squares(w)}, so {_gamma(found.gamma_squared)}")
    return Markup("<br>".join([*lines, *_bound(state, found)]))
