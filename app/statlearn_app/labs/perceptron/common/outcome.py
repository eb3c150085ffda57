"""How a run ends, and its mistake bound, as sentences."""

import math
from decimal import ROUND_CEILING
from fractions import Fraction

from statlearn_app.drawing import conflicts
from statlearn_app.labs.perceptron.common.analysis import (
    Now,
    Result,
    cannot_converge,
    present_moment,
)
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.state import (
    LAST_CHANGE,
    MOST_PROVED,
    MOST_UPDATES,
    Change,
    State,
)
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, equals, short
from statlearn_core.exact.separation import Gap
from statlearn_core.hypotheses.conflicts import by_label
from statlearn_core.learners.novikoff import Guarantee
from statlearn_core.perceptron import Run

NEEDS_ZERO = Markup("Novikoff's bound is for a start at 0, so it does not apply as stated.")
TOO_LARGE = Markup(
    f"The margin and the bound need at most {MOST_PROVED} features, or at most that many points."
)
_MOST_NAMED = 6


def told_at(now: Now, step: RunMoment | None) -> Verdict:
    """The outcome, with the pocket as it is at this step."""
    state, result = now.state, now.result
    told = verdict(state, result, now[LAST_CHANGE])
    return with_pocket(told, state, result, step) if result and step else told


def final(now: Now) -> Verdict:
    """The lab's answer, wherever the run has got to."""
    if now.state.overview or now.result is None:
        return told_at(now, present_moment(now))
    return told_at(now, now.result.moment(None))


def verdict(state: State, result: Result | None, change: Change | None = None) -> Verdict:
    if not len(state.points):
        how = Markup(
            "Click to place points." if state.points.dimension == 2 else "Type some points."
        )
        return Verdict(how, Markup(f"Give them both labels, and look for a {state.noun}."))
    guarantee, run = (result.guarantee, result.run) if result else (None, None)
    if guarantee and cannot_converge(state, guarantee):
        which = restriction(state, guarantee)
        detail = Markup(f"No {state.noun}{which} will do, because {reason(state, guarantee)}.")
        headline = Markup(f"Not separable{which}: the perceptron cannot converge.")
        return Verdict(headline, Markup(f"{detail} {_failure(state, run)}"), "bad")
    if run is None:
        return Verdict(Markup("Running the perceptron…"), is_pending=True)
    updates, detail = counted(len(run.mistakes), "update"), about_bound(state, guarantee)
    separable = guarantee is not None and guarantee.witness is None
    if run.converged:
        subject = "Separable: the" if separable else "The"
        headline = Markup(f"{subject} perceptron converges after {updates}.")
        return Verdict(headline, remark(state, run, change) or detail, "good")
    if run.outcome == "repeated" and separable and state.points.xy.any():
        detail = Markup(f"With b held at {short(state.b0, 15)}, a w exists, but its steps miss it.")
        return Verdict(
            Markup("Separable, but this run loops."),
            Markup(f"{detail} {_failure(state, run)}"),
            "warning",
        )
    if run.outcome == "repeated" and separable:
        detail = Markup(
            "Every point is at the origin, so R = 0 and an update moves neither w nor b."
        )
        return Verdict(Markup("Separable, but this rule cannot move b."), detail, "warning")
    if run.outcome == "repeated":
        return Verdict(
            Markup("The perceptron does not converge."),
            Markup(f"{_failure(state, run)} {detail}"),
            "bad",
        )
    advice = "Raise “Most updates”, under More, to let it go on."
    if state.budget == MOST_UPDATES:
        advice = "The limit goes no higher."
    subject = "Separable, but stopped" if separable else "Stopped"
    return Verdict(
        Markup(f"{subject} at the limit of {updates}."), Markup(f"{detail} {advice}"), "warning"
    )


def with_pocket(verdict: Verdict, state: State, result: Result, step: RunMoment) -> Verdict:
    """Where the run does not converge, the pocket's line is the answer."""
    pocketed, guarantee, noun = result.pocketed(step.updates), result.guarantee, state.noun
    hopeless = cannot_converge(state, guarantee)
    is_cut_off = result.run is not None and result.run.outcome == "budget"
    if not (pocketed and guarantee and step.updates and (hopeless or is_cut_off)):
        return verdict
    update, mistakes = pocketed
    headline = "Unfinished"
    outlook = f"A {noun} with no mistake exists." if guarantee.witness is None else ""
    if hopeless:
        which = restriction(state, guarantee)
        headline = f"Not separable{which}"
        outlook = f"A better {noun} may exist." if mistakes > 1 else f"No {noun}{which} has fewer."
    if not step.run.state(update).w.any():
        outlook = f"It has w = 0, so there is no {noun} to draw."
    ties = " A score of 0 counts as a mistake." if state.ties == "mistake" else ""
    return Verdict(
        Markup(f"{headline}. The pocket's mistakes: {mistakes:,} of {len(state.points):,}."),
        Markup(
            f"That is the fewest so far, from update {update:,}; the perceptron now has "
            f"{int(step.wrong.sum()):,}.{ties} {outlook}"
        ),
        "warning",
    )


def restriction(state: State, guarantee: Guarantee) -> str:
    """Which lines the witness rules out, if not all."""
    if not guarantee.needs_free_bias:
        return ""
    return f" with b {equals(state.b0, 15)}" if state.b0 else " through the origin"


def reason(state: State, guarantee: Guarantee) -> str:
    """A clause that can follow "because"."""
    points, witness = state.points, guarantee.witness
    assert witness

    def named(part: tuple[int, ...]) -> str:
        few = len(part) <= _MOST_NAMED
        return conflicts.named(points, part) if few else f"{len(part):,} points"

    if guarantee.needs_free_bias and state.b0:
        need = "b ≤ 0" if state.b0 > 0 else "b ≥ 0"
        return f"having {named(witness.indices)} on the right side takes {need}"
    if points.dimension == 2 or witness.kind in ("same_place", "between"):
        return conflicts.describe(points, witness)
    if guarantee.needs_free_bias:
        return f"a weighted mean of y·x over {named(witness.indices)} is 0"
    plus, minus = by_label(witness.indices, points.labels)
    return f"the convex hull of {named(plus)} (+) meets that of {named(minus)} (−)"


def offset_squared(gap: Gap) -> Fraction:
    """Of the best line's distance from the origin."""
    return gap.b**2 / sum(value * value for value in gap.w)


def best_margin(state: State, gap: Gap) -> str:
    """It says whose margin it is, since the perceptron's own line has one too."""
    value = root_equals(gap.gamma_squared)
    if state.bias == "none":
        return f"the best margin through the origin, {tint(f'γ₀ {value}', 'best')}"
    return f"the best {state.noun}'s margin {tint(f'γ {value}', 'best')}"


def most_updates(bound: Fraction) -> str:
    """The whole number that a mistake bound allows, such as "25 updates"."""
    return counted(math.floor(bound), "update", rounding=ROUND_CEILING)


def bound_digits(bound: Fraction) -> int:
    """Enough for a decimal place, so that rounding it up seldom reaches another whole number."""
    return len(str(int(bound))) + 1 if 1000 <= bound < 10**9 else 4


def about_bound(state: State, guarantee: Guarantee | None) -> Markup:
    if not state.provable:
        return TOO_LARGE
    if guarantee is None:
        return Markup(f"Looking for the best {state.noun}, or a proof that there is none…")
    if guarantee.witness:
        which = f"{state.noun}{restriction(state, guarantee)}"
        return Markup(
            f"No {which} has every point strictly on its side, since {reason(state, guarantee)}."
        )
    if not state.starts_at_zero:
        return NEEDS_ZERO
    if guarantee.gap is None or guarantee.bound is None:
        return Markup("Only one label occurs, so there is no maximal margin and no mistake bound.")
    most = most_updates(guarantee.bound)
    return Markup(f"With {given_lengths(state, guarantee)}, it can never need more than {most}.")


def given_lengths(state: State, guarantee: Guarantee) -> str:
    """Those from which the bound is made. There must be a best line."""
    assert guarantee.gap
    radius = tint(f"R {root_equals(guarantee.radius_squared)}", "warning")
    given = f"{radius} and {best_margin(state, guarantee.gap)}"
    if state.bias == "unit":
        given += f" and offset b* {root_equals(offset_squared(guarantee.gap))}"
    return given


def _failure(state: State, run: Run | None) -> str:
    if run is None:
        return ""
    updates = counted(len(run.mistakes), "update")
    if run.repeats_pass is None:
        return f"The run stops at its limit of {updates}."
    if state.order == "cyclic":
        return f"After {updates} it is back where pass {run.repeats_pass + 1:,} began, so it loops."
    return f"After {updates} it is back at a w and b that it had before."


def remark(state: State, run: Run, change: Change | None) -> Markup:
    if change is None or change.run_inputs != state.run_inputs or not run.converged:
        return Markup("")
    now = len(run.mistakes)
    count = f"Still {counted(now, 'update')}"
    if now != change.updates:
        count = f"From {change.updates:,} to {counted(now, 'update')}"
    if not state.starts_at_zero:
        what = "the scale" if change.scaled else "η"
        cause = f"{what} can matter here, as the start does not change with it"
    elif change.scaled and state.bias == "unit":
        cause = "under this rule the scale can matter, as b's step does not grow with it"
    elif now != change.updates:  # so something else has changed as well
        return Markup("")
    elif change.scaled:
        cause = "every score is multiplied by the same factor, so none changes its sign"
    else:
        cause = "η multiplies w and b alike, so no score changes its sign"
    return Markup(f"<b>{count}:</b> {cause}.")
