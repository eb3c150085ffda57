"""What the machine achieved, and why where it could not."""

from functools import partial

import numpy as np

from statlearn_app.contract.showing import Showing
from statlearn_app.drawing import conflicts
from statlearn_app.labkit.support_vectors import about_idle, held_by, with_uniqueness
from statlearn_app.labs.kernels.common import classifier, kernel
from statlearn_app.labs.kernels.common.predictions import Predictions
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.svm.analysis import Inseparable, Result, SvmFit, Unfinished
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import counted, short
from statlearn_core.learners.svm_dual.machine import Machine

SOFT_FORMULA = Latex(
    r"\min \tfrac{1}{2}\Vert w\Vert^2 + C\sum {\color{bad}{\xi_i}},\quad "
    r"y_i f(x_i) \ge 1-{\color{bad}{\xi_i}}"
)
HARD_FORMULA = Latex(r"\min \tfrac{1}{2}\Vert w\Vert^2,\quad y_i f(x_i) \ge 1")
_MOST_NAMED = 8


def verdict(now: Showing[State, Result]) -> Verdict:
    if isinstance(now.result, Inseparable):
        return _no_margin(now.state, now.result)
    if isinstance(now.result, Unfinished):
        return _unfinished(now.state)
    return classifier.verdict(now, _about_fit)


def _about_fit(state: State, fit: SvmFit, errors: Markup) -> Verdict:
    machine = fit.machine
    headline = with_uniqueness(errors, bool(machine.optimum and machine.optimum.other_alphas))
    remark = classifier.remark(state, fit, kernel.about_gamma(state) or _about_cost(state, machine))
    return Verdict(headline, Markup(f"{_about_support(machine)} {remark}"), "accent")


def _about_cost(state: State, machine: Machine) -> str:
    spread = kernel.spread_of(state)
    is_tiny = state.kernel == "linear" and 1e-100 < spread * machine.C < 1e-4
    return f"At this scale C is tiny: try C near {short(1 / spread, 1)}." if is_tiny else ""


def _no_margin(state: State, proof: Inseparable) -> Verdict:
    remedy = "Untick “Hard margin” to allow slack"
    if proof.witness:
        reason = f"That is because {conflicts.describe(state.points, proof.witness)}."
        if proof.witness.kind == "same_place":
            return Verdict(
                Markup("No hard margin exists, with any kernel."),
                Markup(f"{reason} {remedy}."),
                "bad",
            )
    else:
        few = len(proof.indices) <= _MOST_NAMED
        who = conflicts.named(state.points, proof.indices) if few else ""
        reason = f"It cannot even separate {who or f'the {len(proof.indices)} ringed points'}."
    other = "another kernel" if state.kernel == "linear" else "a higher degree"
    if state.kernel == "polynomial" and not state.coef0:
        other = "a c above 0"
    return Verdict(
        Markup("No hard margin exists with this kernel."),
        Markup(f"{reason} {remedy}, or try {other}."),
        "bad",
    )


def _unfinished(state: State) -> Verdict:
    if not state.hard:
        degree = " or the degree" if state.kernel == "polynomial" and state.degree > 1 else ""
        return Verdict(
            Markup("The SVM’s optimum was not reached, so no boundary is drawn."),
            Markup(
                "Within its limit of work, the solver found no answer that passes its check. "
                f"Lower C{degree}, or use smaller coordinates or fewer points."
            ),
            "warning",
        )
    if state.kernel == "rbf":
        return Verdict(
            Markup("A hard margin exists, but the solver stopped before finding it."),
            Markup(
                "This kernel separates any distinct points. Try a larger γ or fewer points, or "
                "untick “Hard margin”."
            ),
            "warning",
        )
    return Verdict(
        Markup("The solver stopped before it knew whether a hard margin exists."),
        Markup("Try fewer points or a lower degree, or untick “Hard margin”."),
        "warning",
    )


def _about_support(machine: Machine) -> str:
    gaps = machine.optimum.idle.values() if machine.optimum else ()
    idle = partial(about_idle, len(gaps), any(gaps))
    if np.inf == machine.C:
        return f"The hard margin is {held_by(len(machine.support))}.{idle()}"
    bound = int((machine.alpha == machine.C).sum())
    free = len(machine.support) - bound
    return (
        f"{counted(len(machine.support), 'support vector')}: "
        f"{tint(f'{free:,} free', 'best')}, on the margin, and "
        f"{tint(f'{bound:,} bound', 'bad')}, with α = C.{idle(free)}"
    )


def slack_total(state: State, seen: Predictions) -> Markup:
    if state.hard:
        return Markup("A hard margin allows no slack: every training point has y·f(x) ≥ 1.")
    slacks = np.maximum(0, 1 - state.points.labels * seen.scores)[state.training]
    total = tint(f"Σ ξ ≈ {short(round(slacks.sum(), 2))}", "bad")
    return Markup(
        f"{total}. A slack ξ is how far y·f(x) falls short of 1; above 1, the point is wrong."
    )
