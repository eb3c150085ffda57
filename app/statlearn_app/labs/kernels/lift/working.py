"""The numbers behind a typed map's answer: the mapped points, and how w and b come about."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from statlearn_app.contract import parts as ui
from statlearn_app.labkit.margin_table import name_and_label
from statlearn_app.labs.kernels.lift.analysis import Lifted
from statlearn_app.labs.kernels.svm import solution
from statlearn_app.text import exact_numbers
from statlearn_app.text.equations import digits_for
from statlearn_app.text.exact_numbers import Line, Written, fraction, is_number, is_root, symbols
from statlearn_app.text.feature_maps import is_weights, vector_cell
from statlearn_app.text.markup import Cell, Markup, label_colour
from statlearn_app.text.notations import Latex
from statlearn_core.exact.elimination import dependence
from statlearn_core.hypotheses.base import Witness
from statlearn_core.learners.dual_perceptron import DualRun
from statlearn_core.learners.feature_space import Separator

Cells = Callable[[int], list[Cell]]

_MOST_TERMS, _MOST_BALANCED, _LARGEST_WEIGHT = 4, 8, 99_999


@lru_cache(1)
def _point_cells(lifted: Lifted) -> Cells:
    values, unit = lifted.kernel.whole_values(lifted.before.scale)
    alphas = solution.alphas(lifted.machine) if lifted.machine else {}
    if run := lifted.run:
        alphas = dict(enumerate(map(Fraction, run.alpha(len(run.mistakes)).tolist())))

    def cells(at: int) -> list[Cell]:
        image = [Fraction(value, unit) for value in values(lifted.before.row(at))]
        row = [*name_and_label(lifted.points, at), Cell(vector_cell(image, lifted.kernel))]
        if lifted.plane is None:
            return row
        alpha, score = alphas.get(at, Fraction(0)), lifted.scores[at]
        is_wrong = score * int(lifted.points.labels[at]) <= 0
        return [
            *row,
            Cell(exact_numbers.cell(alpha), "best" if alpha else "muted"),
            Cell(exact_numbers.cell(score, lifted.plane.exact), "bad" if is_wrong else "ink"),
        ]

    return cells


def point_rows(lifted: Lifted, lit: int | None) -> ui.Rows:
    headers = ("", "y", "φ(x)", *(("α", "f(x)") if lifted.plane else ()))
    return ui.Rows(headers, len(lifted.points), _point_cells(lifted), lit)


@lru_cache(1)
def update_rows(lifted: Lifted, run: DualRun) -> ui.Rows:
    mistakes = run.mistakes.tolist()

    def cells(update: int) -> list[Cell]:
        at = mistakes[update]
        before, after = (
            Separator.after_updates(lifted.kernel, run, count) for count in (update, update + 1)
        )
        return [
            Cell(f"{update + 1:,}", "muted"),
            Cell(lifted.points.name(at), label_colour(lifted.points.labels[at])),
            Cell(exact_numbers.cell(before.scores(lifted.before.subset([at]))[0])),
            Cell(vector_cell(after.shares, lifted.kernel), "weight"),
            Cell(exact_numbers.cell(after.b), "weight"),
        ]

    return ui.Rows(("", "point", "score", "new w", "new b"), len(mistakes), cells)


def lines(lifted: Lifted) -> list[Line]:
    plane, machine = lifted.plane, lifted.machine
    if plane is None:
        return _balance(lifted, lifted.witness) if lifted.witness else []
    digits = digits_for(plane.w.tolist(), plane.b, lifted.points.xy)
    w, b = is_weights(plane, digits), is_number(plane.b, plane.exact, digits)
    if machine is None:
        return [symbols("w") + w + ", b" + b, *_least_margin(lifted, plane)]
    found: list[Line] = [
        symbols("w = Σ αyφ(x)") + _sum_of_points(lifted, plane) + w,
        symbols("b") + _from_the_edge(lifted, plane) + b,
    ]
    if plane.length_squared:
        found.append(_MARGIN + "1/‖w‖" + is_root(1 / plane.length_squared, exact=plane.exact))
    return [*found, *filter(None, [solution.remark(machine)])]


_MARGIN = Written("margin ", Latex(r"\text{margin } "))


def _least_margin(lifted: Lifted, plane: Separator) -> list[Line]:
    """The perceptron's plane has a margin too, if it separates the points."""
    if lifted.wrong or not plane.length_squared:
        return []
    least = min(map(abs, lifted.scores))
    formula = Written("min y·f(x)/‖w‖", Latex(r"\min y f(x)/\Vert w\Vert"))
    return [_MARGIN + formula + is_root(least**2 / plane.length_squared)]


def _sum_of_points(lifted: Lifted, plane: Separator) -> Written:
    optimum = lifted.machine.optimum if lifted.machine else None
    if not (optimum and plane.exact and len(optimum.beta) <= _MOST_TERMS):
        return symbols("")
    terms = [(beta, f"φ({lifted.points.name(at)})") for at, beta in sorted(optimum.beta.items())]
    written = exact_numbers.polynomial(terms)
    return symbols(" = ") + written if written else symbols("")


def _from_the_edge(lifted: Lifted, plane: Separator) -> Written:
    """A support vector whose α is below C lies on the margin's edge, where f(x) = y."""
    machine = lifted.machine
    free = (
        [at for at in machine.support.tolist() if machine.alpha[at] < machine.C] if machine else []
    )
    if not free:
        return symbols("")
    name, label = lifted.points.name(free[0]), int(lifted.points.labels[free[0]])
    rule, product = symbols(f" = y − w·φ({name})"), fraction(label - plane.b)
    if not (plane.exact and product):
        return rule
    taken = symbols("(") + product + ")" if label < plane.b else product
    return rule + f" = {'1' if label > 0 else '−1'} − " + taken


def _balance(lifted: Lifted, witness: Witness) -> list[Line]:
    """The equation between the mapped points that rules a separation out, if it is short."""
    if len(witness.indices) > _MOST_BALANCED:
        return []
    values, _ = lifted.kernel.whole_values(lifted.before.scale)
    found = dependence([(1, *values(lifted.before.row(at))) for at in witness.indices])
    if found is None or max(map(abs, found)) > _LARGEST_WEIGHT:
        return []
    weights = dict(zip(witness.indices, map(abs, found), strict=True))
    left, right = (
        " + ".join(
            f"{weights[at] if weights[at] > 1 else ''}φ({lifted.points.name(at)})" for at in part
        )
        for part in witness.parts
    )
    reason = Markup(
        "The weights on each side have the same sum, so the scores w·φ + b obey this equation too. "
        "A separation would make one side positive and the other negative."
    )
    return [symbols(f"{left} = {right}"), reason]
