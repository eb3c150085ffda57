"""The perceptron's verdict and its mistake bound, as sentences."""

import math
from dataclasses import dataclass

from statlearn_app.labs.perceptron.model import Result, State, Step
from statlearn_app.values import conflicts
from statlearn_app.values.numbers import about, counted, equals, short
from statlearn_app.values.text import Verdict, tint
from statlearn_core.exact import square_root
from statlearn_core.novikoff import Guarantee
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
    """The user has just changed η or the scale of a run that made `updates` updates."""

    scaled: bool
    updates: int


def verdict(state: State, result: Result | None, change: Change | None = None) -> Verdict:
    if not len(state.points):
        return Verdict("Click to place points.", "Give them both labels, and look for a line.")
    if result is None:
        return Verdict("Looking for a separating line…")
    promise, run = result.guarantee, result.run
    remark = _remark(state, run, change) if run and change else ""
    if promise.witness:
        through = " through the origin" if promise.witness.kind == "origin_in_hull" else ""
        reason = conflicts.describe(state.points, promise.witness)
        detail = f"No line{through} will do, because {reason}. {remark or _failure(state, run)}"
        return Verdict(f"Not separable{through}: the perceptron cannot converge.", detail, "bad")
    if run is None:
        return Verdict("Separable. Running the perceptron…", _promise(promise))
    updates = counted(len(run.mistakes), "update")
    if run.converged:
        headline = f"Separable: the perceptron converges after {updates}."
        return Verdict(headline, remark or _promise(promise), "good")
    if run.outcome == "repeated":
        detail = "Every point is at the origin, so R = 0 and an update moves neither w nor b."
        return Verdict("Separable, but this bias rule cannot move.", detail, "warning")
    detail = f"{remark or _promise(promise)} Raise the budget to let it finish."
    return Verdict(f"Separable, but the budget of {updates} ran out first.", detail, "warning")


def with_pocket(verdict: Verdict, state: State, result: Result, step: Step) -> Verdict:
    """Where the run does not converge, the pocket's line is the answer."""
    pocketed = result.pocketed(step.updates)
    if pocketed is None or step.run.converged or not step.updates:
        return verdict
    update, wrong = pocketed
    headline = "Not separable" if result.guarantee.witness else "Unfinished"
    flat = " It has w = 0, so there is no line to draw." * (not step.run.state(update).w.any())
    return Verdict(
        f"{headline}. The pocket gets {wrong:,} of {len(state.points):,} points wrong.",
        f"It is the best so far, from update {update:,}; the perceptron now gets "
        f"{int(step.wrong.sum()):,} wrong, counting scores of "
        f"0.{flat or ' A better line may exist.'}",
        "warning",
    )


def _promise(promise: Guarantee) -> str:
    if promise.gap is None or promise.bound is None:
        return "Only one label occurs, so there is no maximal margin and no mistake bound."
    radius = tint(f"R {equals(square_root(promise.radius_squared))}", "warning")
    margin = tint(f"margin {equals(square_root(promise.gap.gamma_squared))}", "best")
    most = counted(math.floor(promise.bound), "update")
    return f"With {radius} and {margin}, it can never need more than {most}."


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
    if now != change.updates:
        count = f"From {change.updates:,} to {counted(now, 'update')}"
    if not change.scaled:
        return f"<b>{count}:</b> η multiplies w and b alike, so no score changes its sign."
    if state.bias == "unit":
        return (
            f"<b>{count}:</b> under this rule the scale matters, as b's step does not grow with it."
        )
    return f"<b>{count}:</b> R and γ scale together, and no score changes its sign."


def bound_numbers(state: State, promise: Guarantee) -> str:
    """The right-hand side of the formula with the present numbers in it."""
    radius = tint(short(square_root(promise.radius_squared)), "warning")
    if promise.gap is None or promise.bound is None:
        cause = (
            "this rule can find no separating line" if promise.witness else "only one label occurs"
        )
        return f"R = {radius}, but {cause}, so there is no bound."
    gamma = tint(short(square_root(promise.gap.gamma_squared)), "best")
    offset = short(square_root(promise.gap.b**2 / sum(value * value for value in promise.gap.w)))
    digits = len(str(int(promise.bound))) + 1 if 1000 <= promise.bound < 10**9 else 4
    filled = {
        "radius": f"(2 · {radius} / {gamma})²",
        "unit": f"({radius}² + 1)(1 + {offset}²) / {gamma}²",
        "none": f"({radius} / {gamma})²",
    }
    return f"{filled[state.bias]} <b>{equals(promise.bound, digits)}</b>"


def bound_symbols(state: State) -> str:
    radius = f"{tint('R', 'warning')} is the largest ‖x‖"
    if state.bias == "none":
        return f"{radius}, and {tint('γ₀', 'best')} the best margin through the origin."
    margin = f"{tint('γ', 'best')} the maximal margin"
    if state.bias == "unit":
        return f"{radius}, {margin}, and b<sub>*</sub> its line's distance from the origin."
    return f"{radius}, and {margin}. Scaling keeps R/γ; moving the data changes R."


def progress(updates: int, promise: Guarantee) -> str:
    so_far = f"<b>{counted(updates, 'update')}</b> so far"
    return f"{so_far}, of at most {about(math.floor(promise.bound))}" if promise.bound else so_far
