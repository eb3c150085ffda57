"""The same step in the dual form: α instead of w, and scalar products instead of points."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas
from statlearn_app.drawing.gram import gram_block, sizes_by_alpha
from statlearn_app.labkit.margin_table import name_and_label
from statlearn_app.labs.perceptron.common.analysis import (
    Now,
    present_moment,
)
from statlearn_app.labs.perceptron.common.moment import RunMoment, margins
from statlearn_app.labs.perceptron.common.pages import run_canvas, run_page
from statlearn_app.labs.perceptron.common.sides import UNDER_TABS
from statlearn_app.labs.perceptron.common.working import vector
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Cell, Markup, signed_sum, tint
from statlearn_app.text.numbers import Number, factor, relation, short
from statlearn_core.arrays import Ints
from statlearn_core.exact.decimals import dot
from statlearn_core.kernels import Linear

_HEADERS = ("", "y", "α")
_MOST_TERMS, _MOST_SIZED = 6, 5000
_SUM = "Σ α<sub>j</sub>y<sub>j</sub>"


def _row(state: State, step: RunMoment, counts: Ints, index: int) -> list[Cell]:
    alpha = step.run.history.eta * int(counts[index])
    return [*name_and_label(state.points, index), Cell(short(alpha), "ink" if alpha else "muted")]


def _sum(
    state: State, step: RunMoment, updates: int, point: int | None
) -> tuple[str, list[Number]]:
    """Σ αⱼyⱼxⱼ, or with a point Σ αⱼyⱼ(xⱼ·x), after any term for the start; and its numbers."""
    history = step.run.history
    counts, points = history.counts(updates), history.examples.points
    used = np.flatnonzero(counts).tolist()
    terms: list[tuple[int, str]] = []
    shown: list[Number] = []

    def operand(x: Sequence[Fraction]) -> str:
        if point is None:
            shown.extend(x)
            return vector(x).replace(" ", "&nbsp;")
        shown.append(product := dot(x, points.fractions(point)))
        return tint(factor(product), "focus")

    if any(state.start):
        terms.append((1, operand(history.hyperplane(0)[0])))
    for j in used[:_MOST_TERMS]:
        shown.append(alpha := history.eta * int(counts[j]))
        terms.append((state.points.labels[j], f"{short(alpha)}·{operand(points.fractions(j))}"))
    rest = f" … ({len(used) - _MOST_TERMS:,} more)" if len(used) > _MOST_TERMS else ""
    return signed_sum(terms, "&nbsp;") + rest or "0", shown


def weights(state: State, step: RunMoment) -> Markup:
    w, start = step.shown[0], any(state.start)
    total = tint(f"<b><nobr>{vector(w)}</nobr></b>", "weight")
    terms, shown = _sum(state, step, step.updates, None)
    return Markup(
        f"{tint('w', 'weight')} = {'w₀ + ' if start else ''}{_SUM}x<sub>j</sub> "
        f"{relation(*shown)} {terms} {relation(*shown, *w)} {total}"
    )


def test(state: State, step: RunMoment) -> Markup:
    if step.check is None:
        bias = "stays as it is" if state.bias == "none" else "must still move as before"
        return Markup(
            "A point's α grows by η with each of its mistakes. "
            f"The bias b is not part of the sum for w, and {bias}."
        )
    point, name = step.check.point, state.points.tinted_name(step.check.point)
    score = margins(step, step.before).product(point) + step.before[1]
    outcome = (
        f"a mistake, so its α grows by {short(state.eta)}" if step.check.mistake else "correct"
    )
    terms, shown = _sum(state, step, step.check.updates_before, point)
    symbol, b = "w₀·x + " if any(state.start) else "", step.before[1]
    return Markup(
        f"From row {name}: {symbol}{_SUM}{tint('(x<sub>j</sub>·x)', 'focus')} + b "
        f"{relation(*shown, b)} {terms} + {factor(b)} "
        f"<b>{relation(*shown, b, score)} {short(score)}</b>: {outcome}."
    )


def _picture(now: Now) -> Canvas:
    """The size of a point shows its α."""
    canvas, step = run_canvas(now), present_moment(now)
    if step is None or canvas.beyond_the_plane or len(now.state.points) > _MOST_SIZED:
        return canvas
    history = step.run.history
    largest = history.counts(len(history.mistakes)).max()
    return replace(canvas, sizes=sizes_by_alpha(history.counts(step.updates), largest))


def _side(now: Now) -> ui.Part:
    state, step, gram, rows = now.state, present_moment(now), None, None
    if step:
        lit, size = step.check.point if step.check else None, len(state.points)
        gram = gram_block(state.points, np.arange(size), Linear(), lit)
        cells = partial(_row, state, step, step.run.history.counts(step.updates))
        rows = ui.Rows(_HEADERS, size, cells, lit, {1: 2.2})
    both = ui.row((ui.HeatMap("Gram matrix", gram), 5), (ui.Table("Each point's α", rows), 3))
    return ui.column(
        ui.Label(test(state, step) if step else None, lines=3),
        ui.Label(weights(state, step) if step else None, lines=3),
        (both, 1),
        margins=UNDER_TABS,
        gap=3,
    )


PAGE = replace(
    run_page("Dual", {"page": "dual"}, _side), picture=_picture, code=["dual_perceptron"]
)
