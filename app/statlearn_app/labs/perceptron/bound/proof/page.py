"""The page follows the proof's lengths along the run, and sets them beside its steps."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Export
from statlearn_app.contract.page import Canvas
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.perceptron.bound.common import (
    bound_canvas,
    bound_page,
    charted_updates,
    run_verdict,
)
from statlearn_app.labs.perceptron.bound.proof import argument
from statlearn_app.labs.perceptron.bound.proof.chart import chart
from statlearn_app.labs.perceptron.common import outcome, sides, update_files
from statlearn_app.labs.perceptron.common.analysis import Result, in_stages, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.examples import HARD_WORK
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, equals, short, shown_digits
from statlearn_core.arrays import Floats, Ints
from statlearn_core.learners import novikoff_proof
from statlearn_core.learners.novikoff_proof import Squeeze


@dataclass(frozen=True, eq=False)
class ProofResult(Result):
    squeeze: Squeeze | None = None  # along the whole run, if there is a bound


def _squeeze_at(state: State, result: Result, updates: Ints) -> Squeeze:
    """After these numbers of updates. There must be a bound."""
    assert result.run and result.guarantee and result.guarantee.gap
    return novikoff_proof.squeeze(result.run.history, result.guarantee.gap, state.bias, updates)


def _with_squeeze(state: State, result: ProofResult) -> ProofResult:
    if result.squeeze or not (result.run and result.guarantee and result.guarantee.bound):
        return result
    if not len(result.run.mistakes):  # a tie rule can make the start right
        return result
    updates = np.union1d(1, charted_updates(result.run)[1:])
    return replace(result, squeeze=_squeeze_at(state, result, updates))


def _analyse(state: State, previous: Result | None) -> Iterator[ProofResult]:
    return in_stages(ProofResult, state, previous, last=_with_squeeze)


def verdict(state: State, result: Result, step: RunMoment) -> Verdict:
    guarantee = result.guarantee
    if guarantee is None or guarantee.bound is None:
        lack = f"a best {state.noun} to compare with" if state.starts_at_zero else "a start at 0"
        need = Markup(f"The proof needs {lack}.")
        return Verdict(need, outcome.about_bound(state, guarantee), "warning")
    meeting = f"k {equals(guarantee.bound)}"
    headline = Markup(f"The run must end by {meeting}, as progress ≤ length.")
    detail = (
        f"In k updates, w's {tint('progress', 'best')} towards the best {state.noun} grows like k, "
        f"its {tint('length', 'weight')} only like √k."
    )
    if step.updates:
        now, k = _squeeze_at(state, result, np.array([step.updates])), np.log10([step.updates])
        floor, along, length, ceiling = map(_written, _columns(now, k)[0])
        detail += (
            f"<br>After {counted(step.updates, 'update')}: floor {floor} ≤ "
            f"{tint(f'progress {along}', 'best')} ≤ {tint(f'length {length}', 'weight')} ≤ "
            f"ceiling {ceiling}."
        )
    return Verdict(headline, Markup(detail), "accent")


def _columns(squeeze: Squeeze, k: Floats) -> Floats:
    return np.column_stack([squeeze.floor(k), squeeze.along, squeeze.length, squeeze.ceiling(k)])


def _written(log: float) -> str:
    """A logarithm in floats holds fewer digits than the number would."""
    value = _number(log)
    return short(value, shown_digits(value, known=10))


def _number(log: float) -> Decimal:
    return Decimal(f"{10 ** (log % 1):.12f}").scaleb(math.floor(log))


def table(squeeze: Squeeze) -> bytes:
    rows = zip(squeeze.updates.tolist(), _columns(squeeze, np.log10(squeeze.updates)), strict=True)
    header = "update", "floor", "along_best", "length", "ceiling"
    return as_csv([header, *((k, *(f"{_number(v):.10g}" for v in row)) for k, row in rows)])


def _verdict_once_run(now: Showing[State, ProofResult]) -> Verdict:
    step = present_moment(now)
    return verdict(now.state, now.result, step) if now.result and step else run_verdict(now)


def _chart(now: Showing[State, ProofResult]) -> ui.Part:
    """Where there is no bound it is absent, but keeps its room, so that a drag goes on steadily."""
    result, step = now.result, present_moment(now)
    guarantee = result.guarantee if result else None
    if not (len(now.state.points) and now.state.provable) or (guarantee and not guarantee.bound):
        return ui.Blank()
    if step and not len(step.run.mistakes):
        return ui.Blank()
    spec = None
    if result and result.squeeze and guarantee and guarantee.bound and step:
        spec = chart(result.squeeze, guarantee.bound, step.updates)
    return ui.Chart("The proof on this run", spec)


def _picture(now: Showing[State, ProofResult]) -> Canvas:
    """On the stage the steps are brief, and the symbols, which have no panel, come before them."""
    state = now.state
    steps: ui.Part = ui.Paragraph(argument.steps(state, is_brief=False))
    if now.on_stage:
        symbols = ui.Label(Markup("<br>".join(argument.symbols(state))), 3, 0.93, "muted")
        steps = ui.column(symbols, ui.Label(argument.steps(state, is_brief=True), lines=4), gap=2)
    return replace(bound_canvas(now), beside=ui.column(steps, (_chart(now), 1)), share_beside=0.63)


def _side(now: Showing[State, ProofResult]) -> ui.Part:
    return sides.side(now, *sides.notes(argument.all_symbols(now.state)))


_EXPORT = Export(
    "The proof's lengths as CSV",
    "proof.csv",
    lambda now: table(now.result.squeeze),
    lambda now: bool(now.result and now.result.squeeze),
)
PAGE = replace(
    bound_page("Novikoff's proof", "proof", _side),
    question=Markup("Why must the perceptron stop, if the points are separable?"),
    keywords=(
        "perceptron convergence proof",
        "proof of the mistake bound",
        "why the perceptron converges",
        "Cauchy–Schwarz",
        "augmented weight vector",
    ),
    taught_in="Proof: a floor and a ceiling",
    example=lambda: {"points": HARD_WORK.points(), "position": None},  # a long run, at its end
    picture=_picture,
    analyse=_analyse,
    verdict=_verdict_once_run,
    exports=(*update_files.EXPORTS, _EXPORT),
)
