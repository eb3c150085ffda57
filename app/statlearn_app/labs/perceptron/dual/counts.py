"""w and b from counts of mistakes that the user has typed, with their sums written out."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from statlearn_app.labs.perceptron.common import analysis, on_paper, working
from statlearn_app.labs.perceptron.common.analysis import Result
from statlearn_app.labs.perceptron.common.given import Given, GivenResult
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup, Verdict, signed_sum, tint
from statlearn_app.text.numbers import counted, equals, relation, short
from statlearn_core.exact.decimals import decimal_value, settled
from statlearn_core.exact.points import ExactPoints
from statlearn_core.learners.mistake_counts import hyperplane_after
from statlearn_core.learners.mistakes import TIES

NOTES = Markup(
    "The counts are in the order of the points. Click a row of the Gram matrix to read its "
    "point's score.<br><br>Empty the field to go back to the run."
)


def _with_counts(state: State, result: GivenResult) -> GivenResult:
    points, labels, counts = ExactPoints(state.points.xy), state.points.labels, state.typed_counts
    start = tuple(map(decimal_value, state.start)), decimal_value(state.b0)
    plane = hyperplane_after(points, labels, counts, decimal_value(state.eta), state.bias, start)
    tolerance = on_paper.tolerance(state, sum(counts))
    if tolerance:
        reach = decimal_value(float(points.sizes.max()) or 1.0)
        plane = tuple(settled(v, tolerance / reach) for v in plane[0]), settled(plane[1], tolerance)
    signs = points.signs(*plane, tolerance)
    wrong = np.where(signs, signs, TIES[state.ties]) != labels
    return replace(result, given=Given(plane, wrong, tolerance, np.array(counts)))


def analyse(state: State, previous: Result | None) -> Iterator[Result]:
    return analysis.in_stages(GivenResult, state, previous, first=_with_counts)


def verdict(state: State, step: RunMoment) -> Verdict:
    w, b = step.shown
    found = tint(f"w {relation(*w)} {working.vector(w)} and b {equals(b)}", "weight")
    left = working.are_mistakes(state.points, step.wrong)
    return Verdict(
        Markup(f"Your counts give {found}."),
        Markup(
            "Each mistake added its point's ηyx to w, in whatever order. So w = Σ αyx, where α is "
            "η times the count. "
            f"After {'this' if step.updates == 1 else 'these'} "
            f"{counted(step.updates, 'update')}, {left}."
        ),
        "accent",
    )


def bias(state: State, step: RunMoment) -> Markup:
    """The sum that gives b."""
    history, b = step.run.history, step.shown[1]
    total = tint(f"<b>{short(b)}</b>", "weight")
    if state.bias == "none":
        return Markup(f"{working.B} {relation(b)} {total}, since this rule never moves it.")
    alphas: dict[int, Fraction] = {
        point: history.eta * count for point, count in enumerate(step.counts.tolist()) if count
    }
    terms = signed_sum(((state.points.labels[j], short(a)) for j, a in alphas.items()), "&nbsp;")
    symbols, terms, size = "Σ α<sub>j</sub>y<sub>j</sub>", terms or "0", history.examples.bias_step
    if state.bias == "radius":
        symbols, terms = f"R² {symbols}", f"{short(size)}·({terms})"
    elif state.b0:
        terms = f"({terms})"
    if state.b0:
        symbols, terms = f"b₀ + {symbols}", f"{short(state.b0)} + {terms}"
    shown = decimal_value(state.b0), size, *alphas.values()
    return Markup(
        f"{working.B} = {symbols} {relation(*shown)} {terms} {relation(*shown, b)}&nbsp;{total}"
    )
