"""What the pages on the canvas's points say where they have no fit, and about its penalty."""

import numpy as np

from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.digits import Fixed
from statlearn_app.text.markup import Markup, Verdict
from statlearn_app.text.numbers import relation, short


def waiting(state: State) -> Verdict:
    if len(state.points):
        return Verdict(Markup("Fitting…"), is_pending=True)
    return Verdict(Markup("Click to place points."), Markup("A polynomial will follow them."))


def undetermined(state: State) -> Verdict:
    """Why the points determine no fit of the chosen degree."""
    degree, distinct = state.degree, len(np.unique(state.points.xy[:, 0]))
    if distinct > degree:
        return Verdict(
            Markup(f"The fit of degree {degree} cannot be computed here."),
            Markup("Beside the spread of the x values, some are too close to tell apart."),
            "warning",
        )
    return Verdict(
        Markup(f"The fit of degree {degree} is not determined."),
        Markup(
            f"It needs {degree + 1} distinct x values, and has {distinct:,}. "
            "Infinitely many such polynomials fit equally well."
        ),
        "warning",
    )


def unknowable(subject: str) -> Verdict:
    """The verdict of a page that needs the source, on points that have none."""
    return Verdict(
        Markup(f"{subject} cannot be known for these points."),
        Markup(
            "No sample reveals the curve and the noise behind it. Choose an example, whose source "
            "is known."
        ),
        "warning",
    )


def ridge_line(state: State) -> Markup:
    ridge = state.penalty
    if not ridge.strength:
        return Markup("")
    if ridge.low == ridge.high:
        return Markup("The points have one x, so the penalty leaves a constant.")
    low, high = (short(end, 6).replace(",", "") for end in (ridge.low, ridge.high))
    return Markup(
        "The penalty is λ·Σ w², over the weights of t, t², …, where t runs from −1 "
        f"at x {relation(ridge.low, ridge.high, digits=6)} {low} to 1 at {high}."
    )


def print_alike(one: float, other: float) -> bool:
    return short(one, Fixed(3)) == short(other, Fixed(3))
