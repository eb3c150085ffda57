"""A new point's score under the SVM: from w where there is one, and from the support vectors."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from statlearn_app.contract.query import Answer, Query, Scoring, within_error
from statlearn_app.labkit.kernel_scores import Expansion
from statlearn_app.labkit.scores import distance, labelled, line_score
from statlearn_app.labs.kernels.common.far_field import FAINTEST, far_field
from statlearn_app.labs.kernels.common.scoring import about_b, after_the_map, doubt_of, in_the_plane
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.svm import accuracy
from statlearn_app.labs.kernels.svm.analysis import SvmFit
from statlearn_app.labs.kernels.svm.narration import Now
from statlearn_app.text.exact_numbers import Line
from statlearn_app.text.worked_sums import Sum, Value
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Features, Linear
from statlearn_core.learners.svm_dual.machine import Machine


def _training(state: State) -> ExactPoints:
    return ExactPoints(state.points.xy[state.training])


def _dual_sum(state: State, machine: Machine, x: Query) -> tuple[Expansion, Sum]:
    support, optimum = machine.support, machine.optimum
    expansion = Expansion(machine.kernel, state.points, state.training[support], x)
    weights: Sequence[Value] = (machine.alpha * machine.labels)[support].tolist()
    b: Value = 0.0 if abs(machine.b) < 1e-12 else machine.b
    if optimum and optimum.exact:
        weights, b = [optimum.beta[at] for at in support.tolist()], optimum.b
        if all(isinstance(value, Fraction) for value in expansion.values):
            return expansion, Sum.of(weights, expansion.values, b)
    if far := far_field(machine):  # where the kernel has faded, so have the errors of the α
        reach = sum(abs(float(one)) for one in expansion.values) * max(machine.alpha.max(), 1)
        if reach < 1:
            doubt = float(doubt_of(machine) * reach) + far.doubt + FAINTEST
            return expansion, replace(Sum.of(weights, expansion.values, 0.0), doubt=doubt)
    value = float(machine.decision_function(np.array([x], dtype=float))[0])
    is_precise = bool(optimum and machine.delicate)
    score = Sum(weights, expansion.values, b, value, doubt_of(machine), is_precise=is_precise)
    return expansion, score


def _primal_sum(state: State, machine: Machine, x: Query, dual: Sum) -> Sum:
    assert machine.w is not None
    if (optimum := machine.optimum) and optimum.exact:
        w = optimum.w(_training(state))
        return Sum.of(w[: len(x)], x, optimum.b)
    return replace(dual, weights=machine.w[: len(x)].tolist(), inputs=x)


def _answer(now: Now, x: Query) -> Answer | None:
    if not isinstance(now.result, SvmFit):
        return None
    machine = now.result.machine
    is_exact = machine.optimum and machine.optimum.exact
    error = 0 if is_exact else accuracy.score_error(machine)
    return within_error(error, lambda: _worked(now.state, machine, x))


def _worked(state: State, machine: Machine, x: Query) -> Answer:
    if isinstance(machine.kernel, Features):
        return after_the_map(machine.separator(_training(state)), machine, x)
    expansion, dual = _dual_sum(state, machine, in_the_plane(x))
    if not isinstance(machine.kernel, Linear):

        def by_kernel(most: int) -> Sequence[Line]:
            worked = dual.worked("f(x) = Σ αⱼyⱼK(xⱼ, x) + b", most)
            return [*expansion.listed(dual, most), worked, *about_b(machine)]

        return labelled(dual, x, by_kernel)
    score = _primal_sum(state, machine, x, dual)
    length_squared = sum(weight * weight for weight in score.weights)
    has_line = length_squared > (
        0 if isinstance(score.value, Fraction) else 1e-12 * machine.alpha.sum()
    )

    def by_line(most: int) -> Sequence[Line]:
        lines = line_score(score, most)
        lines.append(replace(dual, value=score.value).worked("f(x) = Σ αⱼyⱼ(xⱼ·x) + b", most))
        far = [distance(score.value, length_squared)] if has_line and score.value else []
        return [*lines, *far, *about_b(machine)]

    return labelled(score, x, by_line, has_boundary=bool(has_line))


SCORING = Scoring(_answer, lambda _state: 4)
