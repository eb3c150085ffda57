"""The same step in the dual form: α instead of w, and scalar products instead of points."""

import numpy as np

from statlearn_app.labkit.margin_table import name_and_label
from statlearn_app.labs.perceptron.model import State, Step, margins
from statlearn_app.labs.perceptron.working import vector
from statlearn_app.text.markup import Cell, label_sign, tint
from statlearn_app.text.numbers import equals, factor, is_exact, short
from statlearn_core.arrays import Ints
from statlearn_core.exact.decimals import dot

HEADERS = ("", "y", "α")
_MOST_TERMS = 6
_SUM = "Σ α<sub>j</sub>y<sub>j</sub>"


def row(state: State, step: Step, counts: Ints, index: int) -> list[Cell]:
    alpha = step.run.history.eta * int(counts[index])
    return [*name_and_label(state.points, index), Cell(short(alpha), "ink" if alpha else "muted")]


def _sum(state: State, step: Step, updates: int, point: int | None, first: str) -> str:
    """Σ αⱼyⱼxⱼ, or with a point, Σ αⱼyⱼ(xⱼ·x), after the start's own term if it has one."""
    history = step.run.history
    counts, points = history.counts(updates), history.examples.points
    used = np.flatnonzero(counts).tolist()
    terms = [first] * bool(first)
    for j in used[:_MOST_TERMS]:
        x = points.fractions(j)
        operand = vector(x).replace(" ", "&nbsp;")
        if point is not None:
            operand = tint(factor(dot(x, points.fractions(point))), "focus")
        alpha = short(history.eta * int(counts[j]))
        terms.append(f"{label_sign(state.points.labels[j])}&nbsp;{alpha}·{operand}")
    rest = [f"… ({len(used) - _MOST_TERMS:,} more)"] if len(used) > _MOST_TERMS else []
    return " ".join(terms + rest).removeprefix("+&nbsp;") or "0"


def weights(state: State, step: Step) -> str:
    w, start = step.shown[0], any(state.start)
    relation = "=" if all(map(is_exact, w)) else "≈"
    total = tint(f"<b><nobr>{vector(w)}</nobr></b>", "weight")
    terms = _sum(state, step, step.updates, None, vector(state.start) * start)
    return (
        f"{tint('w', 'weight')} = {'w₀ + ' * start}{_SUM}x<sub>j</sub> = {terms} {relation} {total}"
    )


def test(state: State, step: Step) -> str:
    if step.check is None:
        bias = "stays as it is" if state.bias == "none" else "must still move as before"
        return (
            "A point's α grows by η with each of its mistakes. "
            f"The bias b is not part of the sum for w, and {bias}."
        )
    point, name = step.check.point, state.points.tinted_name(step.check.point)
    score = margins(step, step.before).product(point) + step.before[1]
    outcome = (
        f"a mistake, so its α grows by {short(state.eta)}" if step.check.mistake else "correct"
    )
    start = margins(step, step.run.history.hyperplane(0)).product(point)
    first, symbol = (short(start), "w₀·x + ") if any(state.start) else ("", "")
    return (
        f"From row {name}: {symbol}{_SUM}{tint('(x<sub>j</sub>·x)', 'focus')} + b = "
        f"{_sum(state, step, step.check.updates_before, point, first)} + {factor(step.before[1])} "
        f"<b>{equals(score)}</b>: {outcome}."
    )
