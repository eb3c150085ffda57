"""What the machine achieved, and why where it could not."""

from collections.abc import Callable

import numpy as np

from statlearn_app.contract.showing import Showing
from statlearn_app.drawing import conflicts
from statlearn_app.labkit.support_vectors import about_idle, with_uniqueness
from statlearn_app.labs.kernels.common import classifier, kernel
from statlearn_app.labs.kernels.common.predictions import Predictions
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.svm import accuracy
from statlearn_app.labs.kernels.svm.analysis import Inseparable, Result, SvmFit, Unfinished
from statlearn_app.text.digits import Fixed, Rough, present
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, equals, short
from statlearn_core.arrays import Floats
from statlearn_core.learners.svm_dual.machine import Machine

Now = Showing[State, Result]

_MOST_NAMED = 8
_NO_BOUNDARY = "No boundary pays off, so the SVM scores all points alike."


def on_margin(now: Now) -> Verdict:
    return _verdict(now, _about_margin)


def on_slack(now: Now) -> Verdict:
    return _verdict(now, _about_slack)


def _verdict(now: Now, about: Callable[[State, SvmFit, Predictions], Verdict]) -> Verdict:
    if isinstance(now.result, Inseparable):
        return _no_margin(now.state, now.result)
    if isinstance(now.result, Unfinished):
        return _unfinished(now.state)
    return classifier.verdict(now, about)


def _about_margin(state: State, fit: SvmFit, seen: Predictions) -> Verdict:
    machine, optimum = fit.machine, fit.machine.optimum
    support, past = _support(machine), _how_many(fit.slacks(state, seen.scores))
    if _is_flat(machine):
        return _with_errors(state, fit, seen, _NO_BOUNDARY, f"Its {support} cancel out: w = 0.")
    if past:
        headline = f"The soft margin is held by {support}."
        reason = f"They are ringed, with {_where(machine, past)}."
    else:
        headline = f"The widest margin is held by {support}."
        reason = "The ringed points touch the edges of this street, and alone decide where it runs."
    headline = with_uniqueness(Markup(headline), bool(optimum and optimum.other_alphas))
    return _with_errors(state, fit, seen, headline, reason + _idle(machine))


def _how_many(slacks: Floats) -> int:
    return int(np.count_nonzero(slacks))


def _support(machine: Machine) -> Markup:
    return tint(counted(len(machine.support), "support vector"), "best")


def _idle(machine: Machine) -> str:
    gaps = machine.optimum.idle.values() if machine.optimum else ()
    return about_idle(len(gaps), any(gaps))


def _where(machine: Machine, past: int) -> str:
    on_it = len(machine.support) - past
    return f"{on_it:,} on the margin’s edge and {tint(f'{past:,} past it', 'bad')}"


def _about_slack(state: State, fit: SvmFit, seen: Predictions) -> Verdict:
    count, at = _how_many(fit.slacks(state, seen.scores)), f"At C {equals(state.C)}"
    noun = classifier.learnt_noun(state)
    points = tint(counted(count, noun), "bad")
    on_edge = f"Its {_support(fit.machine)} lie on its edge.{_idle(fit.machine)}"
    if state.hard:
        headline = f"A hard margin lets no {noun} violate it."
        reason = f"{on_edge} Untick “Hard margin” to allow slack."
    elif not count:
        headline = f"{at}, no {noun} violates the margin."
        reason = f"{on_edge} Lower C to make slack cheaper."
    elif _is_flat(fit.machine):
        headline, reason = _NO_BOUNDARY, f"{at}, it lets {points} violate the margin."
    else:
        headline = f"{at}, the SVM lets {points} violate the margin."
        reason = "It pays C for each unit of slack, so a lower C favours a wider margin."
    return _with_errors(state, fit, seen, headline, reason)


def _is_flat(machine: Machine) -> bool:
    return bool(machine.optimum and machine.optimum.exact and not machine.optimum.length_squared)


def _with_errors(
    state: State, fit: SvmFit, seen: Predictions, headline: str, reason: str
) -> Verdict:
    obstacle = kernel.about_gamma(state) or _about_cost(state, fit.machine)
    detail = classifier.detail(state, fit, seen, reason, obstacle)
    return Verdict(Markup(headline), detail, "accent")


def _about_cost(state: State, machine: Machine) -> str:
    spread = kernel.spread_of(state)
    is_tiny = state.kernel == "linear" and 1e-100 < spread * machine.C < 1e-4
    return f"At this scale C is tiny: try C near {short(1 / spread, Fixed(1))}." if is_tiny else ""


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
    other = "a higher degree" if state.kernel == "polynomial" else "another kernel"
    if state.kernel == "polynomial" and not state.coef0:
        other = "a c above 0"
    elif state.kernel == "features":
        other = "more features"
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
    other = "another kernel" if state.kernel == "typed" else "a lower degree"
    return Verdict(
        Markup("The solver stopped before it knew whether a hard margin exists."),
        Markup(f"Try fewer points or {other}, or untick “Hard margin”."),
        "warning",
    )


def about_slacks(machine: Machine, slacks: Floats) -> Markup:
    meaning = "A point’s slack ξ is how far its label times its score, y·f(x), falls short of 1. "
    return Markup((meaning if slacks.any() else "") + about_their_sum(machine, slacks))


def about_their_sum(machine: Machine, slacks: Floats) -> Markup:
    if not slacks.any():
        return Markup(
            "There is no slack ξ: each training point’s label times score, y·f(x), is at least 1."
        )
    summed = round(slacks.sum(), 2) or slacks.sum()
    if present().decimals:
        summed = Rough(slacks.sum(), _how_many(slacks) * accuracy.score_error(machine))
    total = tint(f"Σ ξ ≈ {short(summed)}", "bad")
    return Markup(
        f"Here {total}. There are {_support(machine)}, with {_where(machine, _how_many(slacks))}."
    )


def about_alphas(machine: Machine) -> Markup:
    """The caption of their table."""
    limit = f" {tint('Its limit is C.', 'bad')}" if (machine.alpha == machine.C).any() else ""
    return Markup(f"Only support vectors have a weight α above 0.{limit}")
