"""A new point's score under the hyperplane on view: from w, or from the α."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from statlearn_app.contract.query import Answer, Query, Scoring
from statlearn_app.labkit.kernel_scores import Expansion
from statlearn_app.labkit.scores import labelled, line_score
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exact_numbers import Line, Written
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import counted
from statlearn_app.text.worked_sums import Sum, stated, words
from statlearn_core.exact.decimals import dot, settled
from statlearn_core.kernels import Linear

_ROUNDING = Fraction(1, 10**13)  # of a score, as a share of its terms


def _at_zero(state: State) -> int:
    return 1 if state.ties == "positive" else -1


def _value(step: RunMoment, x: Query) -> Fraction:
    """Where the run decides its ties as on paper, so does this."""
    w, b = step.shown
    terms = sum((abs(weight * one) for weight, one in zip(w, x, strict=True)), abs(b))
    return settled(dot(w, x) + b, _ROUNDING * terms if step.tolerance else Fraction(0))


def _prefaced(when: str, answer: Answer) -> Answer:
    def steps(most: int) -> Sequence[Line]:
        first, *rest = answer.steps(most)
        dated = (
            words(f"{when}: ") + first if isinstance(first, Written) else Markup(f"{when}: {first}")
        )
        return [dated, *rest]

    return replace(answer, steps=steps)


def _dated(step: RunMoment, answer: Answer) -> Answer:
    """Short of the run's end, it says which step its w is from."""
    if step.beat == "end":
        return answer
    when = f"After {counted(step.updates, 'update')}" if step.updates else "Before any update"
    return _prefaced(when, answer)


def _by_w(state: State, step: RunMoment, x: Query) -> Answer:
    w, b = step.shown
    score = replace(Sum.of(w, x, b), value=_value(step, x))
    return labelled(
        score, x, lambda most: line_score(score, most), at_zero=_at_zero(state), has_boundary=any(w)
    )


def _from_w(now: Now, x: Query) -> Answer | None:
    step = present_moment(now)
    return _dated(step, _by_w(now.state, step, x)) if step else None


def _from_the_table(now: Now, x: Query) -> Answer | None:
    """Until a row is chosen, it takes the final w, which the headline gives."""
    step, shown = present_moment(now), now.presentation
    if now.result and step and step.beat == "start" and not (shown.hidden or shown.concealed):
        end = now.result.moment(None)
        return _prefaced("At the end of the run", _by_w(now.state, end, x)) if end else None
    return _from_w(now, x)


def _from_alphas(now: Now, x: Query) -> Answer | None:
    if (step := present_moment(now)) is None:
        return None
    state, history, (w, b) = now.state, step.run.history, step.shown
    signed = step.counts * state.points.labels
    used = np.flatnonzero(signed)
    weights = [history.eta * count for count in signed[used].tolist()]
    expansion, value = Expansion(Linear(), state.points, used, x), _value(step, x)
    name, start = "f(x) = Σ αⱼyⱼ(xⱼ·x) + b", []
    if any(state.start):
        name, start = "f(x) = Σ αⱼyⱼ(xⱼ·x) + (w₀·x + b)", [dot(history.hyperplane(0)[0], x)]
    score = Sum(weights, expansion.values, sum(start, Fraction(b)), value)

    def steps(most: int) -> Sequence[Line]:
        before = [stated("w₀·x", one, most) + ", " + stated("b", b, most) for one in start]
        return [*expansion.listed(score, most), *before, score.worked(name, most)]

    return _dated(step, labelled(score, x, steps, at_zero=_at_zero(state), has_boundary=any(w)))


FROM_W = Scoring(_from_w)
FROM_THE_TABLE = Scoring(_from_the_table)
FROM_ALPHAS = Scoring(_from_alphas, lambda state: 4 if any(state.start) else 3)
