"""The pseudocode with its present line lit, the arithmetic, and each point's margin."""

from functools import partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.labkit import margin_table
from statlearn_app.labs.perceptron.common import working
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment, margins
from statlearn_app.labs.perceptron.common.sides import UNDER_TABS
from statlearn_app.labs.perceptron.state import State
from statlearn_app.labs.perceptron.step.common import present_beat, step_page
from statlearn_app.text.equations import linear
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.markup import Markup, tint
from statlearn_app.text.numbers import counted, relation
from statlearn_core.arrays import Bools
from statlearn_core.exact.point_margins import Margins


def board(state: State, step: RunMoment, with_arithmetic: bool) -> list[Markup]:
    """The lines beside the pseudocode."""
    if step.beat == "end":
        return _summary(state, step)
    if not (step.check and with_arithmetic):
        return [working.weights(state, step)]
    changes = working.update(state, step) if step.beat == "update" else []
    return [working.example(state, step), working.worked_test(state, step)[1], *changes]


def _own_margin(state: State, step: RunMoment) -> Markup:
    """The headline's γ is the best line's, which is seldom the one that the run ends on."""
    measured = margins(step, step.after)
    nearest = measured.weakest()
    margin = root_equals(measured.functional(nearest) ** 2 / measured.length_squared)
    return Markup(
        f"This {state.noun}'s own margin {margin}, at {state.points.tinted_name(nearest)}."
    )


def _summary(state: State, step: RunMoment) -> list[Markup]:
    (w, b), mistakes = step.after, int(step.wrong.sum())
    lines = [tint("<b>No point is a mistake.</b>", "good"), working.weights(state, step)]
    if not any(w):
        plus = b > 0 or (b == 0 and state.ties == "positive")
        lines.append(
            Markup(f"There is no {state.noun}: it says {'+' if plus else '−'} everywhere.")
        )
    elif len(w) <= working.MOST_SPELLED:
        rule = f"{linear(w, b)} {'≥' if state.ties == 'positive' else '&gt;'} 0"
        say = "Say" if relation(*w, b) == "=" else "Roughly, say"
        lines.append(Markup(f"{say} + where {tint(rule, 'weight')}."))
    if any(w) and not mistakes:
        lines.append(_own_margin(state, step))
    if mistakes:
        count = f"{mistakes:,} of {counted(len(step.wrong), 'point')}"
        lines[0] = tint(f"<b>Stopped with mistakes at {count}.</b>", "bad")
        if (wrong := int(_mispredicted(step).sum())) != mistakes:
            lines.append(Markup(f"A score of 0 says −, so it predicts {wrong:,} wrongly."))
    return lines


def _mispredicted(step: RunMoment) -> Bools:
    """Where a score of 0 is always a mistake, it still predicts −, which may be right."""
    examples = step.run.history.examples
    says_minus = Margins(examples.points, np.ones_like(examples.labels), *step.shown).wrong()
    wrong: Bools = (
        step.wrong & (says_minus != (examples.labels < 0))
        if examples.ties == "mistake"
        else step.wrong
    )
    return wrong


def _margin_rows(state: State, step: RunMoment | None) -> ui.Rows:
    if step is None:
        return ui.Rows(margin_table.HEADERS, 0, lambda _row: (), widths=margin_table.WIDTHS)
    cells = partial(margin_table.row, state.points, margins(step, step.shown), wrong=step.wrong)
    lit = step.check.point if step.check else None
    return ui.Rows(margin_table.HEADERS, len(state.points), cells, lit, margin_table.WIDTHS)


def _side(now: Now) -> ui.Part:
    state, step, beat = now.state, present_moment(now), present_beat(now)
    # The arithmetic is shown here where the headline does not show it.
    with_arithmetic = state.overview or "verdict" in now.presentation.hidden
    lines = 4 if with_arithmetic or beat == "end" else 2 if state.points.dimension > 4 else 1
    table: ui.Part = ui.Blank()
    if beat != "start" or not state.starts_at_zero or state.overview:
        table = ui.Table("Margins", _margin_rows(state, step), tip=margin_table.EXPLANATION)
    return ui.column(
        ui.Label(working.pseudocode(state, step), lines=6),
        ui.Label(Markup("<br>".join(board(state, step, with_arithmetic))) if step else None, lines),
        (table, 1),
        margins=UNDER_TABS,
        gap=8,
    )


PAGE = step_page("The algorithm", "algorithm", _side)
