"""A new point's score under the hyperplane on view: from w, or from the α."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from statlearn_app.contract.query import Answer, Query, Scoring
from statlearn_app.labkit.kernel_scores import Expansion
from statlearn_app.labkit.scores import by_hyperplane, labelled
from statlearn_app.labs.perceptron.common.analysis import Now, present_moment
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exact_numbers import Line
from statlearn_app.text.worked_sums import Sum, stated
from statlearn_core.exact.decimals import dot
from statlearn_core.kernels import Linear


def _at_zero(state: State) -> int:
    return 1 if state.ties == "positive" else -1


def _from_w(now: Now, x: Query) -> Answer | None:
    step = present_moment(now)
    return by_hyperplane(step.shown, x, _at_zero(now.state)) if step else None


def _from_alphas(now: Now, x: Query) -> Answer | None:
    if (step := present_moment(now)) is None:
        return None
    state, history, (w, b) = now.state, step.run.history, step.shown
    signed = step.counts * state.points.labels
    used = np.flatnonzero(signed)
    weights = [history.eta * count for count in signed[used].tolist()]
    expansion, value = Expansion(Linear(), state.points, used, x), dot(w, x) + b
    name, start = "f(x) = Σ αⱼyⱼ(xⱼ·x) + b", []
    if any(state.start):
        name, start = "f(x) = Σ αⱼyⱼ(xⱼ·x) + (w₀·x + b)", [dot(history.hyperplane(0)[0], x)]
    score = Sum(weights, expansion.values, sum(start, Fraction(b)), value)

    def steps(most: int) -> Sequence[Line]:
        before = [stated("w₀·x", one, most) + ", " + stated("b", b, most) for one in start]
        return [*expansion.listed(score, most), *before, score.worked(name, most)]

    return labelled(score, x, steps, at_zero=_at_zero(state), has_boundary=any(w))


FROM_W = Scoring(_from_w)
FROM_ALPHAS = Scoring(_from_alphas, lambda state: 4 if any(state.start) else 3)
