"""The soft margin in numbers: each point's α and slack, and the objective that they add up to."""

from collections.abc import Sequence
from fractions import Fraction

from statlearn_app.contract import parts as ui
from statlearn_app.labkit.margin_table import name_and_label
from statlearn_app.labs.kernels.common.predictions import Predictions
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.svm import accuracy, narration, solution
from statlearn_app.labs.kernels.svm.analysis import SvmFit
from statlearn_app.text.digits import Rough
from statlearn_app.text.exact_numbers import Line, Written, cell, is_number, symbols
from statlearn_app.text.markup import Cell, Markup
from statlearn_app.text.notations import Latex
from statlearn_app.text.worked_sums import Value, Writer, joined, words
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners.classifiers import KernelSum
from statlearn_core.learners.svm_dual.machine import Machine

MOST_LISTED = 10
_HEADERS = "", "y", "α", "y·f(x)", "slack ξ"
_OBJECTIVE = words("objective ") + Written(
    "½‖w‖² + C·Σ ξ", Latex(r"\tfrac{1}{2}\Vert w\Vert^2 + C\sum \xi_i")
)


def side(state: State, fit: SvmFit, seen: Predictions) -> list[ui.Item]:
    """For at most `MOST_LISTED` points, of which none is held out."""
    machine = fit.machine
    margins, alphas = _margins(state, machine, seen), solution.alphas(machine)
    near = fit.slacks(state, seen.scores)
    slacks: list[Value] = [
        max(1 - margin, Fraction(0))
        if isinstance(margin, Fraction)
        else Rough(1 - margin if has else 0, accuracy.score_error(machine))
        for margin, has in zip(margins, near > 0, strict=True)
    ]
    slacks = [slack or Fraction(0) for slack in slacks]

    def cells(at: int) -> list[Cell]:
        return [
            *name_and_label(state.points, at),
            Cell(cell(alphas.get(at, Fraction(0))), "best" if machine.alpha[at] else "muted"),
            Cell(cell(margins[at])),
            Cell(cell(slacks[at]), "bad" if slacks[at] else "muted"),
        ]

    rows = ui.Rows(_HEADERS, len(margins), cells, widths={0: 2.0, 1: 2.6})
    lines, remark = solution.lines(state, machine)[:2], solution.remark(machine)
    caption = narration.about_their_sum(machine, near)
    return layout([*lines, *_objective(machine, slacks)], caption, rows, remark)


def layout(
    lines: Sequence[Line], caption: Markup | None, rows: ui.Rows | None, remark: Markup | None
) -> list[ui.Item]:
    return [
        ui.Statements(lines, 4, "weight"),
        ui.Label(caption, 2, 0.93, "muted"),
        (ui.Table("Slack of each point", rows, scale=0.93, ems=26), 1),
        ui.Label(remark, 1, 0.93) if remark else None,
    ]


def _margins(state: State, machine: Machine, seen: Predictions) -> list[Value]:
    """y·f(x), as a Fraction wherever it is known exactly."""
    optimum, points = machine.optimum, ExactPoints(state.points.xy)
    terms = KernelSum(machine.kernel, optimum.beta, optimum.b, optimum.exact) if optimum else None
    found: list[Value] = []
    for at, label in enumerate(state.points.labels.tolist()):
        if terms and (exact := terms.exactly(points, at)) is not None:
            found.append(label * exact)
        else:
            near = round(label * float(seen.scores[at]), 14) + 0.0
            found.append(Rough(near, accuracy.score_error(machine)))
    return found


def _objective(machine: Machine, slacks: Sequence[Value]) -> list[Line]:
    if not (optimum := machine.optimum):
        return []
    cost, summed, writer = decimal_value(machine.C), sum(slacks, Fraction(0)), Writer()
    length: Value = optimum.length_squared
    total = length / 2 + cost * summed
    if not optimum.exact:
        error = accuracy.score_error(machine)
        length = Rough(float(length), error * float(machine.alpha.sum()))
        summed = Rough(float(summed), error * len(slacks)) if summed else summed
        total = Rough(float(total), error * len(slacks) * machine.C * 2)
    products = [
        Written("½·", Latex(r"\tfrac{1}{2}\cdot ")) + writer.factor(length),
        writer.factor(cost) + "·" + writer.factor(summed),
    ]
    result = is_number(total, digits=6 if optimum.exact else 4)
    return [_OBJECTIVE, symbols(writer.relation.lstrip()) + joined(products, " + ") + result]
