"""A row for each point, and the chosen one's score worked out."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.labkit.kernel_scores import Expansion
from statlearn_app.labs.kernels.folds.analysis import Study
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.svm import accuracy
from statlearn_app.text.digits import Rough, off_by
from statlearn_app.text.exact_numbers import Line, cell, is_number, symbols
from statlearn_app.text.markup import Cell, Markup, label_colour, label_sign, tint
from statlearn_app.text.worked_sums import Sum, Value, joined, stated
from statlearn_core.exact.decimals import decimal_value, dot
from statlearn_core.kernels import Linear
from statlearn_core.learners.classifiers import KernelSum
from statlearn_core.validation import Round

_CAUTIONS = {"one_label": ", only one label is left", "not_converged": ", it has not converged"}
_WHY_NO_SCORE = {
    "one_label": "only one label is left, and the SVM says that label.",
    "no_hard_margin": "the other points have no hard margin.",
    "not_solved": "the SVM was not solved.",
}
_MOST_TERMS = 4
_ROUNDING = 1e-15


def rows(state: State, study: Study, lit: int | None) -> ui.Rows:
    """A star marks a fold that is counted by one of the rules below the table."""
    points, machine = state.points, study.whole.machine if study.leaves_one_out else None

    def cells(at: int) -> Sequence[Cell]:
        label, one, fold = points.labels[at], study.round_of(at), study.folds[at] + 1
        is_odd = one and one.trained.outcome != "fitted"
        row = [
            Cell(f"{points.name(at)} {label_sign(label)}", label_colour(label)),
            Cell(f"*{fold}", "warning") if is_odd else Cell(str(fold)),
        ]
        if machine:
            row.append(Cell("> 0", "best") if machine.alpha[at] else Cell("0", "muted"))
        if one is None:
            return [*row, Cell("…", "muted"), Cell("")]
        place = _place(one, at)
        score = Cell(cell(_known(one, one.scores[place]))) if one.scores else Cell("none", "muted")
        return [*row, score, Cell("wrong", "bad") if one.wrong[place] else Cell("right", "good")]

    headers = ["Point", "Fold", *(["α"] if machine else []), "Score", "Result"]
    return ui.Rows(headers, len(points), cells, lit)


def _error(one: Round) -> float:
    """By which the round's rounded numbers may be off."""
    machine, terms = one.trained.machine, one.trained.terms
    if machine:
        return accuracy.score_error(machine)
    return _ROUNDING * (float(sum(map(abs, terms.beta.values())) + abs(terms.b)) if terms else 100)


def _known(one: Round, score: Value) -> Value:
    return score if isinstance(score, Fraction) else Rough(score, _error(one))


def _place(one: Round, point: int) -> int:
    return int(np.searchsorted(one.held, point))


def working(state: State, study: Study, one: Round, point: int) -> list[Line]:
    """The fit without the point's fold, the point's score, and what follows from that."""
    place, trained, name = _place(one, point), one.trained, state.points.tinted_name(point)
    without = f"Without {name if study.leaves_one_out else f'fold {study.folds[point] + 1}'}"
    outcome = tint("<b>wrong</b>", "bad") if one.wrong[place] else tint("<b>right</b>", "good")
    if not one.scores:
        reason = _WHY_NO_SCORE[trained.outcome]
        return [Markup(f"{without}, {reason}"), Markup(f"So {name} counts as {outcome}.")]
    score, terms = one.scores[place], trained.terms
    remark = (
        ", the fit is the same" if trained is study.whole else _CAUTIONS.get(trained.outcome, "")
    )
    first = f"{without}{remark}:"
    optimum = trained.machine.optimum if trained.machine else None
    if optimum and optimum.b_range[1] - optimum.b > (0 if optimum.exact else 5e-7):
        low, high = (
            cell(end if optimum.exact else _known(one, float(end))) for end in optimum.b_range
        )
        first = f"{without}, any b from {low} to {high} will do, and the middle is taken:"
    with off_by(0 if isinstance(score, Fraction) else _error(one)):
        sums = _sums(state, terms, point, score) if terms else [symbols("f(x)") + is_number(score)]
    said = f"{label_sign(one.predictions[place])}1"
    return [
        Markup(first),
        *sums,
        Markup(f"So {name} gets {said}, which is {outcome}."),
    ]


def _sums(state: State, terms: KernelSum, point: int, score: Value) -> list[Line]:
    """The sum's own value is the table's, so that the two cannot differ by rounding."""
    xy, among = state.points.xy, sorted(terms.beta)
    x, is_exact = (decimal_value(xy[point, 0]), decimal_value(xy[point, 1])), terms.is_exact

    def as_known(value: Fraction) -> Value:
        return value if is_exact else float(value)

    beta = [terms.beta[at] for at in among]
    b = as_known(terms.b) if is_exact or abs(terms.b) > 1e-12 else 0.0
    if isinstance(terms.kernel, Linear):
        axes = range(1 if state.on_a_line else 2)
        columns = ([*map(decimal_value, xy[among, axis].tolist())] for axis in axes)
        w = [as_known(Fraction(dot(beta, column))) for column in columns]
        total = Sum(w, x[: len(w)], b, score)
        given = [stated("w", w, _MOST_TERMS, total.digits), stated("b", b, 1, total.digits)]
        return [joined(given), total.worked("f(x) = w·x + b", _MOST_TERMS)]
    expansion = Expansion(terms.kernel, state.points, np.array(among), x)
    total = Sum([*map(as_known, beta)], expansion.values, b, score)
    return [total.worked("f(x) = Σ αⱼyⱼK(xⱼ, x) + b", _MOST_TERMS)]
