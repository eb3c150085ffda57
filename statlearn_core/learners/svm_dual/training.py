"""Which solver trains an SVM, and when it hands over to the other.

Pairwise steps need about one step a point, or else very many: they crawl where the features differ
in scale or C is large. The active set is dearer by the step, but minds neither.
"""

import math
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from statlearn_core.arrays import Floats, InputError, Ints, frozen
from statlearn_core.exact.decimals import rounding_share, rounding_slack
from statlearn_core.exact.geometry import opposite_twins
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Features, Kernel, Linear
from statlearn_core.learners.feature_space import Separator
from statlearn_core.learners.svm_dual import pairs
from statlearn_core.learners.svm_dual.active_set import Crowded
from statlearn_core.learners.svm_dual.arithmetic import (
    Work,
    float_error,
    origin_for,
    tolerance_share,
)
from statlearn_core.learners.svm_dual.machine import Machine
from statlearn_core.learners.svm_dual.optimum import NoHardMargin, Optimum, find, limits

MOST_STEPS = 200_000
MOST_WORK = 60e6  # see `Work`
_POLISHING = 500_000  # the work on a soft margin that the pairwise steps have all but found
_MOST_FREE = 300  # past so many free multipliers, pairwise steps are tried first
_FAINT = 1e-5  # a share of the tolerances
_LARGEST_SUM = 10**300
_FLOAT_SCORES = 1e-6  # scores that floats could miss by more are worked out in decimals


class TooNarrow(InputError):
    """The hard margin exists, but its multipliers are beyond the range of floats."""


class Approach(NamedTuple):
    """Where the pairwise steps have got to."""

    machine: Machine  # not yet checked
    has_arrived: bool  # by the steps' own account


def soft_margin(
    points: ExactPoints,
    labels: Ints,
    kernel: Kernel,
    C: float,
    last: Machine | None = None,
    most_steps: int = MOST_STEPS,
    most_work: float = MOST_WORK,
) -> Machine:
    """It starts from the `last` solution, if that had the same labels and kernel."""
    if (share := tolerance_share(kernel, points.floats, C)) < _FAINT / 2:
        # Floats cannot see such α, but α/C no longer changes, so a larger C gives the start.
        last = soft_margin(points, labels, kernel, C / share * _FAINT, last, most_steps, most_work)
    alike = last and last.kernel == kernel and np.array_equal(last.labels, labels)
    start = None
    if last and alike and last.converged and math.inf > last.C:
        start = labels * (last.alpha / last.C) * C
    allowed = min(most_steps, 200 + 3 * len(labels))
    near, has_arrived = by_pairs(points, labels, kernel, C, start, allowed)

    def continued(near: Machine, until: int) -> Approach:
        steps = until - near.steps
        nearer, has_arrived = by_pairs(points, labels, kernel, C, near.alpha * labels, steps)
        return Approach(replace(nearer, steps=near.steps + nearer.steps), has_arrived)

    def polished(near: Machine) -> Machine:
        return _finished(points, near, min(most_work, _POLISHING)) or near.checked(points)

    while not has_arrived and not _can_finish(near) and allowed < most_steps:
        allowed = min(most_steps, 2 * allowed)
        near, has_arrived = continued(near, allowed)
    if has_arrived and (found := polished(near)).converged:
        return found
    return _finished(points, near, most_work) or polished(continued(near, most_steps).machine)


def hard_margin(
    points: ExactPoints,
    labels: Ints,
    kernel: Kernel,
    most_steps: int = MOST_STEPS,
    most_work: float = MOST_WORK,
) -> Machine | None:
    """None if no checked answer came within the work. Raises NoHardMargin only with a proof."""
    if twins := opposite_twins(points, labels):
        first, second = sorted(twins)
        raise NoHardMargin(
            f"no hard margin exists: rows {first} and {second} of X are one point with both "
            "labels. Use a finite C",
            (first, second),
        )
    if not kernel.is_scalar_product:
        raise InputError(f"a hard margin needs coef0 ≥ 0: {kernel} is no scalar product")
    work, start = Work(most_work), np.zeros(len(labels))
    try:
        optimum = find(points, labels, kernel, math.inf, start, work, _MOST_FREE)
    except Crowded:
        near, has_arrived = by_pairs(points, labels, kernel, math.inf, None, most_steps)
        if has_arrived and (found := near.checked(points)).converged:
            return found
        optimum = find(points, labels, kernel, math.inf, start, work)
    return _at_optimum(points, labels, kernel, math.inf, optimum) if optimum else None


def by_pairs(
    points: ExactPoints,
    labels: Ints,
    kernel: Kernel,
    C: float,
    start: Floats | None,
    most_steps: int,
) -> Approach:
    """Pairwise steps alone, from the signed multipliers `start`."""
    origin = origin_for(kernel, points.floats)
    centred = points.floats - origin
    lowered = kernel.less_constant(points.floats)
    ceiling = lowered.ceiling(centred)
    beta = np.zeros(len(labels)) if start is None else start.copy()
    low, high = limits(labels, C)
    steps, residuals = pairs.optimise(lowered, centred, labels, beta, low, high, most_steps)
    rise = residuals[beta < high].max(initial=-np.inf)
    fall = residuals[beta > low].min(initial=np.inf)
    free = (low < beta) & (beta < high)
    b = float(residuals[free].mean() if free.any() else (rise + fall) / 2)
    w = frozen(beta @ centred) if isinstance(kernel, Linear) else None
    if w is not None:
        b = float(b - w @ origin)
    elif isinstance(kernel, Features):
        w = frozen(beta @ kernel.mapped(points.floats))
    alpha = frozen(np.abs(beta))
    machine = Machine(
        steps=steps,
        C=C,
        kernel=kernel,
        lowered=lowered,
        b=b,
        w=w,
        alpha=alpha,
        labels=labels,
        centres=points.floats[alpha > 0],
    )
    noise = np.finfo(float).eps * ceiling * alpha.sum()
    return Approach(machine, rise - fall <= pairs.TOLERANCE and noise <= 10 * pairs.TOLERANCE)


def _can_finish(near: Machine) -> bool:
    free = int(np.count_nonzero((near.alpha > 0) & (near.alpha < near.C)))
    basis = min(free, near.kernel.rank(near.centres.shape[1]))
    return basis <= _MOST_FREE and near.kernel.is_scalar_product


def _finished(points: ExactPoints, near: Machine, most_work: float) -> Machine | None:
    """The optimum itself, unless the work runs out or very many multipliers are free."""
    if not _can_finish(near):
        return None
    kernel = near.kernel
    start, work = near.alpha * near.labels, Work(most_work)
    with suppress(Crowded):
        optimum = find(points, near.labels, kernel, near.C, start, work, 2 * _MOST_FREE)
        if optimum and (machine := _at_optimum(points, near.labels, kernel, near.C, optimum)):
            return replace(machine, steps=near.steps + optimum.steps)
    return None


def _line(optimum: Optimum, points: ExactPoints, alpha: Floats) -> tuple[Floats, float]:
    """w and b. A weight that is only rounding, and moves no score, becomes 0."""
    w, centre = np.array(optimum.w(points), dtype=float), points.floats.mean(axis=0)
    reaches = np.abs(points.floats - centre)
    is_rounding = 2 * abs(w) < rounding_share(len(points)) * (alpha @ reaches)
    noise = w * (is_rounding & (abs(w) * reaches.max(axis=0) < 1e-12) & (not optimum.exact))
    return frozen(w - noise), float(optimum.b) + float(noise @ centre)


def _at_optimum(
    points: ExactPoints, labels: Ints, kernel: Kernel, C: float, optimum: Optimum
) -> Machine | None:
    """The machine that the optimum describes, if that passes its check."""
    if math.isinf(C) and sum(map(abs, optimum.beta.values())) + abs(optimum.b) > _LARGEST_SUM:
        raise TooNarrow("the hard margin exists, but is so narrow that its α exceed 1e300")
    alpha = np.zeros(len(labels))
    alpha[list(optimum.beta)] = np.abs([*map(float, optimum.beta.values())])
    lowered = kernel.less_constant(points.floats)
    w, b, error = None, float(optimum.b), float_error(lowered, points.floats) * float(alpha.sum())
    if isinstance(kernel, Linear):
        w, b = _line(optimum, points, alpha)
        error = float(rounding_slack(points.sizes, w))
    elif isinstance(kernel, Features):
        w = frozen(
            Separator.summed(kernel, points, optimum.beta, optimum.b)
            .without_noise(points, optimum.beta)
            .w
        )
    machine = Machine(
        steps=optimum.steps,
        C=C,
        kernel=kernel,
        lowered=lowered,
        b=b,
        w=w,
        alpha=frozen(alpha),
        labels=labels,
        centres=points.floats[alpha > 0],
        optimum=optimum,
    )
    # The error leaves out that a float far from 0 is not quite the decimal that it stands for.
    for delicate in (None, points) if error <= _FLOAT_SCORES else (points,):
        if (found := replace(machine, delicate=delicate).checked(points)).converged:
            return found
    return None
