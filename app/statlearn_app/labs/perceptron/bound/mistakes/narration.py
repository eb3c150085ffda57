"""The bound's formula under each bias rule, and the present numbers in it."""

import math
from decimal import ROUND_CEILING
from fractions import Fraction

from statlearn_app.labs.perceptron.common.outcome import (
    best_margin,
    bound_digits,
    most_updates,
    offset_squared,
    restriction,
)
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exact_numbers import root_relation
from statlearn_app.text.markup import Markup, tint
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import about, counted, is_exact, short, upper
from statlearn_core.exact.decimals import square_root
from statlearn_core.learners.novikoff import Guarantee

BOUND_FORMULAS = {
    "radius": Latex(
        r"\text{updates} \le "
        r"\left(\frac{2{\color{warning}{R}}}{\color{best}{\gamma}}\right)^2"
    ),
    "unit": Latex(
        r"\text{updates} \le \frac{({\color{warning}{R}}^2+1)(1+{b_*}^2)}"
        r"{{\color{best}{\gamma}}^2}"
    ),
    "none": Latex(
        r"\text{updates} \le \left(\frac{\color{warning}{R}}{\color{best}{\gamma_0}}\right)^2"
    ),
}


def bound_numbers(state: State, guarantee: Guarantee | None) -> Markup:
    """The right-hand side of the formula with the present numbers in it."""
    if guarantee is None:
        return Markup("" if state.provable else "Too many points and features to work it out.")
    radius = tint(short(square_root(guarantee.radius_squared)), "warning")
    given = f"R {root_relation(guarantee.radius_squared)} {radius}"
    if guarantee.witness:
        return Markup(
            f"{given}, but no {state.noun}{restriction(state, guarantee)} separates: no bound."
        )
    if not state.starts_at_zero:
        return Markup("That is for a start at 0, so it does not apply here.")
    if guarantee.gap is None or guarantee.bound is None:
        return Markup(f"{given}, but only one label occurs, so there is no bound.")
    gamma = tint(short(square_root(guarantee.gap.gamma_squared)), "best")
    offset = offset_squared(guarantee.gap) if state.bias == "unit" else Fraction(0)
    filled = {
        "radius": f"(2 · {radius} / {gamma})²",
        "unit": f"({radius}² + 1)(1 + {short(square_root(offset))}²) / {gamma}²",
        "none": f"({radius} / {gamma})²",
    }[state.bias]
    digits = bound_digits(guarantee.bound)
    sign = root_relation(guarantee.radius_squared, guarantee.gap.gamma_squared, offset)
    sign = sign if is_exact(guarantee.bound, digits) else "≈"
    return Markup(f"{filled} <b>{sign} {upper(guarantee.bound, digits)}</b>")


def bound_symbols(state: State) -> Markup:
    radius = f"{tint('R', 'warning')} is the largest ‖x‖"
    if state.bias == "none":
        return Markup(f"{radius}, and {tint('γ₀', 'best')} the best margin through the origin.")
    margin = f"{tint('γ', 'best')} the maximal margin"
    if state.bias == "unit":
        return Markup(f"{radius}, {margin}, and b* its {state.noun}'s distance from the origin.")
    return Markup(f"{radius}, and {margin}. Scaling keeps R/γ, but a shift may not.")


def progress(updates: int, guarantee: Guarantee) -> Markup:
    so_far, bound = Markup(f"<b>{counted(updates, 'update')}</b> so far"), guarantee.bound
    if not bound:
        return so_far
    return Markup(f"{so_far}, of at most {about(math.floor(bound), ROUND_CEILING)}")


def beside_a_separator(state: State, guarantee: Guarantee | None) -> Markup:
    """What the symbols mean for a typed separator, and what the best one would give."""
    notes = (
        f"{tint('R', 'warning')} is the largest ‖x‖. A point's margin is y(w·x + b)/‖w‖, and "
        f"{tint('γ', 'best')} is the least of these."
    )
    if state.bias == "unit":
        notes += (
            " The same bound is (R/γ)² for the points (x, 1) and the separator (w, b), "
            "as some courses write it."
        )
    if guarantee and guarantee.gap and guarantee.bound is not None:
        most = most_updates(guarantee.bound)
        notes += f"<br><br>With {best_margin(state, guarantee.gap)}, the bound is {most}."
    return Markup(f"{notes}<br><br>Empty the field to go back to the run.")
