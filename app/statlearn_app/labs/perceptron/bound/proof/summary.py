"""The whole proof at once: four lines, above a chart of its lengths along the user's run."""

import math
from dataclasses import replace
from decimal import Decimal

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Export
from statlearn_app.contract.page import Canvas
from statlearn_app.labs.perceptron.bound.common import (
    bound_canvas,
    run_verdict,
)
from statlearn_app.labs.perceptron.bound.proof import argument
from statlearn_app.labs.perceptron.bound.proof.analysis import Now, squeeze_at
from statlearn_app.labs.perceptron.bound.proof.chart import chart
from statlearn_app.labs.perceptron.common import outcome
from statlearn_app.labs.perceptron.common.analysis import Result, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, short, shown_digits, upper_equals
from statlearn_core.arrays import Floats
from statlearn_core.learners.novikoff_proof import Squeeze


def verdict(state: State, result: Result, step: RunMoment) -> Verdict:
    guarantee = result.guarantee
    if guarantee is None or guarantee.bound is None:
        lack = f"a best {state.noun} to compare with" if state.starts_at_zero else "a start at 0"
        need = Markup(f"The proof needs {lack}.")
        return Verdict(need, outcome.about_bound(state, guarantee), "warning")
    meeting = f"k {upper_equals(guarantee.bound)}"
    headline = Markup(f"The run must end by {meeting}, as progress ≤ length.")
    detail = (
        f"In k updates, w's {tint('progress', 'best')} towards the best {state.noun} grows like k, "
        f"its {tint('length', 'weight')} only like √k."
    )
    if step.updates:
        now, k = squeeze_at(state, result, np.array([step.updates])), np.log10([step.updates])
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


def verdict_once_run(now: Now) -> Verdict:
    step = present_moment(now)
    return verdict(now.state, now.result, step) if now.result and step else run_verdict(now)


def _chart(now: Now) -> ui.Part:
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


def picture(now: Now) -> Canvas:
    """On the stage the steps are brief, and the symbols, which have no panel, come before them."""
    state = now.state
    steps: ui.Part = ui.Paragraph(argument.steps(state, is_brief=False))
    if now.on_stage:
        symbols = ui.Label(Markup("<br>".join(argument.symbols(state))), 3, 0.93, "muted")
        steps = ui.column(symbols, ui.Label(argument.steps(state, is_brief=True), lines=4), gap=2)
    return replace(bound_canvas(now), beside=ui.column(steps, (_chart(now), 1)), share_beside=0.63)


EXPORT = Export(
    "The proof's lengths as CSV",
    "proof.csv",
    lambda now: table(now.result.squeeze),
    lambda now: bool(now.result and now.result.squeeze),
)
