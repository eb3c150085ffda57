"""What the learners achieved, and why where they could not."""

from functools import partial

import numpy as np

from statlearn_app.drawing import conflicts
from statlearn_app.drawing.hyperplanes import unit_side
from statlearn_app.labkit.support_vectors import about_idle, held_by, with_uniqueness
from statlearn_app.labs.kernels import model
from statlearn_app.labs.kernels.model import Fit, Inseparable, Lifted, Refusal, State
from statlearn_app.labs.kernels.predictions import Predictions
from statlearn_app.text.equations import linear
from statlearn_app.text.markup import Verdict, tint
from statlearn_app.text.numbers import counted, equals, is_exact, percent, short, tex
from statlearn_core.hypotheses.regions import HalfSpace
from statlearn_core.learners.dual_perceptron import DualRun
from statlearn_core.learners.network import MOMENTUM, Training
from statlearn_core.learners.svm_dual.machine import Machine

KERNELS = {"linear": "linear", "polynomial": "polynomial", "rbf": "RBF (Gaussian)"}
SVM_FORMULA = (
    r"\min \tfrac{1}{2}\Vert w\Vert^2 + C\sum {\color{bad}{\xi_i}},\quad "
    r"y_i f(x_i) \ge 1-{\color{bad}{\xi_i}}"
)
HARD_FORMULA = r"\min \tfrac{1}{2}\Vert w\Vert^2,\quad y_i f(x_i) \ge 1"
MAP_AXES = {"squares": ("x₁²", "x₂²"), "sum_product": ("(x₁ + x₂)", "x₁x₂")}
MAP_TITLES = {"squares": "(x₁², x₂²)", "sum_product": "(x₁ + x₂, x₁x₂)"}
MAP_KERNELS = {
    "squares": r"K(x,z) = \varphi(x)\cdot\varphi(z) = x_1^2z_1^2+x_2^2z_2^2",
    "sum_product": r"K(x,z) = \varphi(x)\cdot\varphi(z) = (x_1+x_2)(z_1+z_2)+x_1x_2z_1z_2",
}
NETWORK_NOTE = (
    f"Tanh units, log loss, momentum {MOMENTUM}. The network reads the points centred and "
    "scaled to unit spread; its lines are drawn in your coordinates."
)
_REFUSALS = {
    "no_points": ("Click to place points.", "Give them both labels, in any shape."),
    "too_many": (
        f"These learners take up to {model.MOST_POINTS:,} points.",
        "The button on the right keeps a random sample. Undo brings the rest back.",
    ),
    "one_label": (
        "Only one label occurs among the training points.",
        "Saying that label everywhere makes no training error. Add points of the other.",
    ),
    "overflow": (
        "This kernel's values are too large to compute with.",
        "Lower the degree or γ, or use smaller coordinates.",
    ),
    "too_narrow": (
        "A hard margin exists, but is too narrow to compute with.",
        "Its α would exceed 10³⁰⁰. Use larger coordinates, or a kernel with a larger γ.",
    ),
}
_MOST_NAMED = 8


def kernel_formula(state: State) -> str:
    """In the letters of the sliders, and then with their values."""
    if state.kernel == "linear":
        return r"K(x,z) = x\cdot z"
    values = [state.gamma, state.coef0] if state.kernel == "polynomial" else [state.gamma]
    sign = "=" if all(map(is_exact, values)) else r"\approx"
    gamma = "" if state.gamma == 1 else rf"{tex(state.gamma)}\,"
    if state.kernel == "rbf":
        distance = r"\Vert x-z\Vert^2"
        return rf"K(x,z) = \exp(-\gamma{distance}) {sign} \exp(-{gamma}{distance})"
    offset = f"{tex(state.coef0)} + " if state.coef0 else ""
    return (
        r"K(x,z) = (c + \gamma\, x\cdot z)^{\text{degree}} "
        rf"{sign} ({offset}{gamma}x\cdot z)^{{{state.degree}}}"
    )


def verdict(
    state: State, result: Fit | Refusal | Inseparable | None, seen: Predictions | None
) -> Verdict:
    if isinstance(result, Inseparable):
        return _no_margin(state, result)
    if result == Refusal("unfinished"):
        return _unfinished(state)
    if isinstance(result, Refusal):
        return Verdict(
            *_REFUSALS[result.reason], "muted" if result.reason == "no_points" else "warning"
        )
    if result and isinstance(result.learner, Lifted):
        return _lift_verdict(state, result.learner)
    if result is None or seen is None:
        return Verdict("Training…", is_pending=True)
    learner, held, now = result.learner, state.held, model.moment(state, result)
    errors = f"Training error {_rate(seen.wrong[~held].tolist())}"
    if held.any():
        errors += f", held-out error {_rate(seen.wrong[held].tolist())}"
    headline, finished = f"{errors}.", True
    if isinstance(learner, Machine):
        headline = with_uniqueness(headline, bool(learner.optimum and learner.optimum.other_alphas))
        detail = _about_machine(learner)
    elif isinstance(learner, DualRun):
        finished = learner.converged
        detail = _about_run(learner, now, bool(result.twins or result.lines_fail))
    else:
        assert isinstance(learner, Training)
        detail = (
            f"After {counted(now, 'epoch')} the training loss is {short(learner.losses[now], 3)}."
        )
    remark = _obstacle(state, result)
    if not remark and held.any():
        remark = "If you tune by the held-out error, it is no longer a fair test."
    elif not remark and state.held_out and len(held) < model.FEWEST_TO_HOLD_OUT:
        remark = f"With fewer than {model.FEWEST_TO_HOLD_OUT} points, none is held out."
    return Verdict(headline, f"{detail} {remark}", "accent" if finished else "warning")


def _no_margin(state: State, proof: Inseparable) -> Verdict:
    remedy = "Untick “Hard margin” to allow slack"
    if proof.witness:
        reason = f"That is because {conflicts.describe(state.points, proof.witness)}."
        if proof.witness.kind == "same_place":
            return Verdict("No hard margin exists, with any kernel.", f"{reason} {remedy}.", "bad")
    else:
        few = len(proof.indices) <= _MOST_NAMED
        who = conflicts.named(state.points, proof.indices) if few else ""
        reason = f"It cannot even separate {who or f'the {len(proof.indices)} ringed points'}."
    other = "another kernel" if state.kernel == "linear" else "a higher degree"
    if state.kernel == "polynomial" and not state.coef0:
        other = "a c above 0"
    return Verdict(
        "No hard margin exists with this kernel.", f"{reason} {remedy}, or try {other}.", "bad"
    )


def _unfinished(state: State) -> Verdict:
    if not state.hard:
        degree = " or the degree" * (state.kernel == "polynomial" and state.degree > 1)
        return Verdict(
            "The SVM’s optimum was not reached, so no boundary is drawn.",
            "Within its limit of work, the solver found no answer that passes its check. "
            f"Lower C{degree}, or use smaller coordinates or fewer points.",
            "warning",
        )
    if state.kernel == "rbf":
        return Verdict(
            "A hard margin exists, but the solver stopped before finding it.",
            "This kernel separates any distinct points. Try a larger γ or fewer points, or untick "
            "“Hard margin”.",
            "warning",
        )
    return Verdict(
        "The solver stopped before it knew whether a hard margin exists.",
        "Try fewer points or a lower degree, or untick “Hard margin”.",
        "warning",
    )


def _rate(wrong: list[bool]) -> str:
    return f"{percent(sum(wrong) / len(wrong), 2)} ({sum(wrong):,} of {len(wrong):,})"


def _about_machine(machine: Machine) -> str:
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


def _about_run(run: DualRun, now: int, hopeless: bool) -> str:
    total = counted(len(run.mistakes), "update")
    moment = f"This is update {now:,}. " if now < len(run.mistakes) else ""
    if run.converged:
        return f"{moment}The kernel perceptron converges after {total}."
    if hopeless:
        return f"{moment}It cannot converge, and is stopped after {total}."
    return (
        f"{moment}It has not converged within {total}, which alone does not prove that it cannot."
    )


def about_twins(state: State, twins: tuple[int, int]) -> str:
    return (
        f"{conflicts.named(state.points, twins)} are at one place with "
        "different labels, so one is always wrong."
    )


def _obstacle(state: State, fit: Fit) -> str:
    if fit.twins:
        return about_twins(state, fit.twins)
    if isinstance(fit.learner, Training):
        return ""
    if fit.lines_fail and isinstance(fit.learner, DualRun):
        return "No line separates these points: try another kernel."
    xy = state.points.xy
    spread = float(xy.var(axis=0).sum())
    if state.kernel == "rbf" and spread * state.gamma > 100 * len(xy):
        return f"For points of this spread γ is huge: try γ near {short(1 / spread, 1)}."
    if state.kernel == "linear":
        weak = isinstance(fit.learner, Machine) and 1e-100 < spread * fit.learner.C < 1e-4
        return f"At this scale C is tiny: try C near {short(1 / spread, 1)}." if weak else ""
    if 1e-100 < spread * state.gamma < 1e-4:
        return f"For points of this spread γ is tiny: try γ near {short(1 / spread, 1)}."
    return ""


def _lift_verdict(state: State, lifted: Lifted) -> Verdict:
    line, witness = lifted.explanation.hypothesis, lifted.explanation.witness
    if witness:
        reason = conflicts.describe(lifted.points, witness)
        return Verdict(
            "Even after this map, no line separates.",
            f"There, {reason}. The first map suits Rings, and the second XOR.",
            "bad",
        )
    assert isinstance(line, HalfSpace)
    curve = tint(f"{linear(line.w, line.b, 40, MAP_AXES[state.feature_map])} = 0", "weight")
    detail = f"The straight line on the right and the curve here are the same equation: {curve}."
    scores = lifted.points.xy @ (side := unit_side(line.w, line.b))[:2] + side[2]
    if np.abs(scores).min() < 2e-3 * np.ptp(lifted.points.xy, axis=0).max():
        detail += " The gap is too thin to see."
    return Verdict("After the map, a straight line separates the points.", detail, "good")


def dual_step(state: State, fit: Fit) -> str:
    run, tested = fit.learner, model.tested(state, fit)
    if not isinstance(run, DualRun) or tested is None:
        return (
            "f(x) = Σ α<sub>j</sub>y<sub>j</sub>K(x<sub>j</sub>, x) + b. A mistake "
            "adds 1 to α and yR² to b. Point size shows α."
        )
    index = int(state.training[tested])
    now = model.moment(state, fit)
    mistake = bool(now) and run.update_checks[now - 1] + 1 == state.position
    score = run.settled_scores(state.points.xy[[index]], now - mistake)[0]
    margin = equals(score * state.points.labels[index])
    name = state.points.tinted_name(index)
    if not mistake:
        return f"From row {name}: y·f(x) {margin} &gt; 0, {tint('<b>correct</b>', 'good')}."
    alpha = run.alpha(now)[tested]
    return (
        f"From row {name}: y·f(x) {margin} ≤ 0, {tint('<b>a mistake</b>', 'bad')}. "
        f"Its α becomes {alpha:,}."
    )


def slack_total(state: State, seen: Predictions) -> str:
    if state.hard:
        return "A hard margin allows no slack: every training point has y·f(x) ≥ 1."
    slacks = np.maximum(0, 1 - state.points.labels * seen.scores)[state.training]
    total = tint(f"Σ ξ ≈ {short(round(slacks.sum(), 2))}", "bad")
    return f"{total}. A slack ξ is how far y·f(x) falls short of 1; above 1, the point is wrong."
