"""The perceptron's verdict and its mistake bound, as sentences."""

import math
from dataclasses import dataclass

from statlearn_app.drawing import conflicts
from statlearn_app.labs.perceptron.model import RANGES, Result, State, Step
from statlearn_app.text.markup import Verdict, tint
from statlearn_app.text.numbers import about, counted, equals, short
from statlearn_core.exact.decimals import square_root
from statlearn_core.exact.separation import Gap
from statlearn_core.learners.novikoff import Guarantee
from statlearn_core.perceptron import Run

BOUND_FORMULAS = {
    "radius": r"\text{updates} \le "
    r"\left(\frac{2{\color{warning}{R}}}{\color{best}{\gamma}}\right)^2",
    "unit": r"\text{updates} \le \frac{({\color{warning}{R}}^2+1)(1+{b_*}^2)}"
    r"{{\color{best}{\gamma}}^2}",
    "none": r"\text{updates} \le \left(\frac{\color{warning}{R}}{\color{best}{\gamma_0}}\right)^2",
}


@dataclass(frozen=True)
class Change:
    """The user has just changed η or the scale of a run that converged after `updates`."""

    scaled: bool
    updates: int


def verdict(state: State, result: Result | None, change: Change | None = None) -> Verdict:
    if not len(state.points):
        return Verdict("Click to place points.", "Give them both labels, and look for a line.")
    if result is None:
        return Verdict("Looking for a separating line…")
    guarantee, run = result.guarantee, result.run
    if guarantee.witness:
        through = conflicts.through(guarantee.witness)
        reason = conflicts.describe(state.points, guarantee.witness)
        detail = f"No line{through} will do, because {reason}. {_failure(state, run)}"
        return Verdict(f"Not separable{through}: the perceptron cannot converge.", detail, "bad")
    if run is None:
        return Verdict("Separable. Running the perceptron…", _guarantee(state, guarantee))
    updates = counted(len(run.mistakes), "update")
    if run.converged:
        headline = f"Separable: the perceptron converges after {updates}."
        remark = _remark(state, run, change) if change else ""
        return Verdict(headline, remark or _guarantee(state, guarantee), "good")
    if run.outcome == "repeated":
        detail = "Every point is at the origin, so R = 0 and an update moves neither w nor b."
        return Verdict("Separable, but this bias rule cannot move.", detail, "warning")
    advice = "Raise the budget to let it go on."
    if state.budget == RANGES["budget"].most:
        advice = "The budget goes no higher."
    detail = f"{_guarantee(state, guarantee)} {advice}"
    return Verdict(f"Separable, but the budget of {updates} ran out first.", detail, "warning")


def with_pocket(verdict: Verdict, state: State, result: Result, step: Step) -> Verdict:
    """Where the run does not converge, the pocket's line is the answer."""
    pocketed, witness = result.pocketed(step.updates), result.guarantee.witness
    if pocketed is None or not step.updates or not (witness or step.run.outcome == "budget"):
        return verdict
    update, mistakes = pocketed
    headline, outlook = "Unfinished", "A line with no mistake exists."
    if witness:
        through = conflicts.through(witness)
        headline = f"Not separable{through}"
        outlook = "A better line may exist." if mistakes > 1 else f"No line{through} has fewer."
    if not step.run.state(update).w.any():
        outlook = "It has w = 0, so there is no line to draw."
    return Verdict(
        f"{headline}. The pocket's mistakes: {mistakes:,} of {len(state.points):,}.",
        f"That is the fewest so far, from update {update:,}; the perceptron now has "
        f"{int(step.wrong.sum()):,}. A score of 0 counts as a mistake. {outlook}",
        "warning",
    )


def offset(gap: Gap) -> float:
    """The best line's distance from the origin."""
    return square_root(gap.b**2 / sum(value * value for value in gap.w))


def _guarantee(state: State, guarantee: Guarantee) -> str:
    if guarantee.gap is None or guarantee.bound is None:
        return "Only one label occurs, so there is no maximal margin and no mistake bound."
    radius = tint(f"R {equals(square_root(guarantee.radius_squared))}", "warning")
    margin = tint(f"margin {equals(square_root(guarantee.gap.gamma_squared))}", "best")
    given = {
        "radius": f"{radius} and {margin}",
        "unit": f"{radius}, {margin} and b<sub>*</sub> {equals(offset(guarantee.gap))}",
        "none": f"{radius} and {margin} through the origin",
    }[state.bias]
    most = counted(math.floor(guarantee.bound), "update")
    return f"With {given}, it can never need more than {most}."


def _failure(state: State, run: Run | None) -> str:
    if run is None:
        return ""
    updates = counted(len(run.mistakes), "update")
    if run.repeats_pass is None:
        return f"The run stops at its budget of {updates}."
    if state.order == "cyclic":
        return f"After {updates} it is back where pass {run.repeats_pass + 1:,} began, so it loops."
    return f"After {updates} it is back at a w and b that it had before."


def _remark(state: State, run: Run, change: Change) -> str:
    now = len(run.mistakes)
    count = f"Still {counted(now, 'update')}"
    if change.scaled and state.bias == "unit":
        if now != change.updates:
            count = f"From {change.updates:,} to {counted(now, 'update')}"
        reason = "under this rule the scale can matter, as b's step does not grow with it"
    elif now != change.updates:  # so something else has changed as well
        return ""
    elif change.scaled:
        reason = "every score is multiplied by the same factor, so none changes its sign"
    else:
        reason = "η multiplies w and b alike, so no score changes its sign"
    return f"<b>{count}:</b> {reason}."


def bound_numbers(state: State, guarantee: Guarantee) -> str:
    """The right-hand side of the formula with the present numbers in it."""
    radius = tint(short(square_root(guarantee.radius_squared)), "warning")
    if guarantee.gap is None or guarantee.bound is None:
        cause = (
            "this rule can find no separating line"
            if guarantee.witness
            else "only one label occurs"
        )
        return f"R = {radius}, but {cause}, so there is no bound."
    gamma = tint(short(square_root(guarantee.gap.gamma_squared)), "best")
    digits = len(str(int(guarantee.bound))) + 1 if 1000 <= guarantee.bound < 10**9 else 4
    filled = {
        "radius": f"(2 · {radius} / {gamma})²",
        "unit": f"({radius}² + 1)(1 + {short(offset(guarantee.gap))}²) / {gamma}²",
        "none": f"({radius} / {gamma})²",
    }
    return f"{filled[state.bias]} <b>{equals(guarantee.bound, digits)}</b>"


def bound_symbols(state: State) -> str:
    radius = f"{tint('R', 'warning')} is the largest ‖x‖"
    if state.bias == "none":
        return f"{radius}, and {tint('γ₀', 'best')} the best margin through the origin."
    margin = f"{tint('γ', 'best')} the maximal margin"
    if state.bias == "unit":
        return f"{radius}, {margin}, and b<sub>*</sub> its line's distance from the origin."
    return f"{radius}, and {margin}. Scaling keeps R/γ; moving the data can change R."


def progress(updates: int, guarantee: Guarantee) -> str:
    so_far = f"<b>{counted(updates, 'update')}</b> so far"
    return (
        f"{so_far}, of at most {about(math.floor(guarantee.bound))}" if guarantee.bound else so_far
    )
