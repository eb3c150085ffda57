"""The support vector machine, with a soft or a hard margin."""

import math
import reprlib
import warnings
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Real
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from statlearn_core.arrays import (
    Floats,
    InputError,
    Ints,
    as_labels,
    as_points,
    as_positive,
    frozen,
    require_both_labels,
)
from statlearn_core.exact.decimals import rounding_slack
from statlearn_core.exact.geometry import opposite_twins
from statlearn_core.exact.points import ExactPoints, as_examples
from statlearn_core.kernels import Kernel, Linear, Rbf, Tabulated, require_kernel
from statlearn_core.learners.svm_dual import pairs
from statlearn_core.learners.svm_dual.active_set import Crowded
from statlearn_core.learners.svm_dual.arithmetic import (
    Work,
    float_error,
    origin_for,
    tolerance_share,
)
from statlearn_core.learners.svm_dual.optimum import NoHardMargin, Optimum, find, limits
from statlearn_core.learners.svm_dual.pairs import TOLERANCE
from statlearn_core.learners.svm_dual.scores import precise_scores
from statlearn_core.progress import paced
from statlearn_core.spectrum import MOST_STRINGS, Spectrum, as_strings, refuse_strings

__all__ = ["fit"]

MOST_STEPS = 200_000
MOST_WORK = 60e6  # see `Work`
_POLISHING = 500_000  # the work on a soft margin that the pairwise steps have all but found
_MOST_FREE = 300  # past so many free multipliers, pairwise steps are tried first
_FAINT = 1e-5  # a share of the tolerances
_LARGEST_SUM = 10**300
_FLOAT_SCORES = 1e-6  # scores that floats could miss by more are worked out in decimals
_DEFAULT_KERNEL = Rbf(gamma=1.0)


class TooNarrow(InputError):
    """The hard margin exists, but its multipliers are beyond the range of floats."""


@dataclass(frozen=True, eq=False)
class Machine:
    """A trained SVM (Cortes and Vapnik, 1995): f(x) = Σ αⱼyⱼK(xⱼ, x) + b.

    `alpha` and `labels` have shape (n,). `w` = Σ αⱼyⱼxⱼ has shape (d,), and is None unless the
    kernel is linear. All are scaled so that y·f(x) = 1 on the margin.

    >>> machine = fit([[0], [2]], [-1, 1], kernel=Linear())
    >>> machine.alpha.tolist(), machine.w.tolist(), machine.b
    ([0.5, 0.5], [1.0], -1.0)
    """

    converged: bool
    steps: int
    violation: float  # how far the optimality conditions are from holding
    C: float
    kernel: Kernel
    b: float
    w: Floats | None
    alpha: Floats = field(repr=False)
    labels: Ints = field(repr=False)
    centres: Floats = field(repr=False)  # the support vectors, less `origin`
    origin: Floats = field(repr=False)
    offset: float = field(repr=False)
    optimum: Optimum | None = field(default=None, repr=False)  # in more digits than floats hold
    delicate: ExactPoints | None = field(default=None, repr=False)  # if scores need those digits

    @property
    def support(self) -> Ints:
        """The indices of the points with α > 0."""
        return np.flatnonzero(self.alpha)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Σ αⱼyⱼK(xⱼ, x) + b, of shape (m,), for the rows x of X, of shape (m, d)."""
        refuse_strings(X, "X")
        points = as_points(X, "X", len(self.origin))
        ceiling = self.kernel.ceiling(points - self.origin)
        if self.optimum and self.delicate and len(points):
            return precise_scores(self.kernel, self.delicate, self.optimum, points, ceiling)
        if self.w is not None:
            return (points - self.origin) @ self.w + self.offset
        signed = (self.alpha * self.labels)[self.support]
        return self.kernel.expansion(points - self.origin, self.centres, signed) + self.offset


@dataclass(frozen=True, eq=False)
class StringMachine:
    """An SVM with the spectrum kernel. Its fields mean what those of a `Machine` do."""

    converged: bool
    C: float
    kernel: Spectrum
    b: float
    alpha: Floats = field(repr=False)
    labels: Ints = field(repr=False)
    support: Ints = field(repr=False)
    weights: dict[str, float] = field(repr=False)  # Σ αⱼyⱼ·(its count in xⱼ), for each substring
    w: None = None

    def decision_function(self, X: Collection[str]) -> Floats:
        """Σ αⱼyⱼK(xⱼ, x) + b, of shape (m,), for a list X of m strings."""
        spectra = map(self.kernel.counts, as_strings(X, "X"))
        sums = [sum(self.weights.get(u, 0) * n for u, n in one.items()) for one in spectra]
        return np.array([total + self.b for total in sums], float)


@overload
def fit(X: ArrayLike, y: ArrayLike, kernel: Kernel = ..., C: float = ...) -> Machine: ...
@overload
def fit(X: Collection[str], y: ArrayLike, kernel: Spectrum, C: float = ...) -> StringMachine: ...
def fit(
    X: Any, y: ArrayLike, kernel: Kernel | Spectrum = _DEFAULT_KERNEL, C: float = 1.0
) -> Machine | StringMachine:
    """Cortes and Vapnik's SVM for X of shape (n, d) and y of shape (n,), with both labels.

    With `kernels.Spectrum`, X is a list of n strings.
    `C=math.inf` is the hard margin, and raises InputError where it is proved that none exists.
    If the solver reaches its limit of work before the optimum, it gives a RuntimeWarning, and
    `.converged` is False: the result is then not the SVM's, and proves nothing.

    >>> machine = fit([[0, 0], [2, 0], [5, 1]], [-1, 1, 1], kernel=Linear(), C=math.inf)
    >>> machine.alpha.tolist(), machine.decision_function([[3, 0]]).round(3).tolist()
    ([0.5, 0.5, 0.0], [2.0])
    """
    machine: Machine | StringMachine
    if isinstance(kernel, Spectrum):
        machine = _fit_strings(as_strings(X, "X"), y, kernel, C)
    else:
        require_kernel(kernel)
        refuse_strings(X, "X")
        machine = fit_points(*as_examples(X, y), kernel, C)
    if not machine.converged:
        warnings.warn(
            "the SVM's optimum was not reached, so this is not its solution. Standardise the "
            "features, lower C or use fewer points",
            RuntimeWarning,
            stacklevel=2,
        )
    return machine


def _fit_strings(strings: list[str], y: ArrayLike, kernel: Spectrum, C: float) -> StringMachine:
    if not 0 < len(strings) <= MOST_STRINGS:
        raise InputError(f"X must hold from 1 to {MOST_STRINGS:,} strings, got {len(strings):,}")
    labels, spectra = as_labels(y, len(strings), "y"), [*map(kernel.counts, strings)]
    table, points = Tabulated.of(spectra)
    try:
        found = fit_points(points, labels, table, C)
    except NoHardMargin as proof:
        rows = list(proof.indices)
        if len(rows) != 2:
            raise
        first, second = (reprlib.repr(strings[row]) for row in rows)
        raise NoHardMargin(
            f"no hard margin exists: {first} and {second}, rows {rows} of X, have different labels "
            f"but {'the same' if spectra[rows[0]] else 'no'} substrings of length {kernel.p}. "
            "Use a finite C",
            proof.indices,
        ) from None
    weights: defaultdict[str, float] = defaultdict(float)
    for index in paced(found.support.tolist()):
        signed = float(found.alpha[index] * labels[index])
        for substring, count in spectra[index].items():
            weights[substring] += signed * count
    return StringMachine(
        found.converged, found.C, kernel, found.b, found.alpha, labels, found.support, dict(weights)
    )


def fit_points(points: ExactPoints, labels: Ints, kernel: Kernel, C: float) -> Machine:
    require_both_labels(labels)
    if isinstance(C, Real | Decimal) and str(C) in ("inf", "Infinity"):
        found = hard_margin(points, labels, kernel)
        return found or solve(points.floats, labels, kernel, math.inf, most_steps=2000)
    return soft_margin(points, labels, kernel, as_positive(C, "C"))


def soft_margin(
    points: ExactPoints,
    labels: Ints,
    kernel: Kernel,
    C: float,
    last: Machine | None = None,
    most_steps: int = MOST_STEPS,
    most_work: float = MOST_WORK,
) -> Machine:
    """From the `last` solution, if that had the same labels and kernel.

    Pairwise steps need about one step a point, or else very many: they crawl where the features
    differ in scale or C is large. The active set is dearer by the step, but minds neither.
    """
    if (share := tolerance_share(kernel, points.floats, C)) < _FAINT / 2:
        # Floats cannot see such α, but α/C no longer changes, so a larger C gives the start.
        last = soft_margin(points, labels, kernel, C / share * _FAINT, last, most_steps, most_work)
    alike = last and last.kernel == kernel and np.array_equal(last.labels, labels)
    start = None
    if last and alike and last.converged and math.inf > last.C:
        start = labels * (last.alpha / last.C) * C
    allowed = min(most_steps, 200 + 3 * len(labels))
    near = solve(points.floats, labels, kernel, C, start, allowed)

    def continued(near: Machine, until: int) -> Machine:
        nearer = solve(points.floats, labels, kernel, C, near.alpha * labels, until - near.steps)
        return replace(nearer, steps=near.steps + nearer.steps)

    while not near.converged and not _can_finish(near) and allowed < most_steps:
        allowed = min(most_steps, 2 * allowed)
        near = continued(near, allowed)
    if not near.converged:
        if found := _finished(points, near, most_work):
            return found
        near = continued(near, most_steps)
    return _finished(points, near, min(most_work, _POLISHING)) or near


def solve(
    points: Floats,
    labels: Ints,
    kernel: Kernel,
    C: float,
    start: Floats | None = None,
    most_steps: int = MOST_STEPS,
) -> Machine:
    """By pairwise steps alone, from the signed multipliers `start`."""
    origin = origin_for(kernel, points)
    points = points - origin
    ceiling = kernel.ceiling(points)
    beta = np.zeros(len(labels)) if start is None else start.copy()
    low, high = limits(labels, C)
    steps, residuals = pairs.optimise(kernel, points, labels, beta, low, high, most_steps)
    rise = residuals[beta < high].max(initial=-np.inf)
    fall = residuals[beta > low].min(initial=np.inf)
    free = (low < beta) & (beta < high)
    offset = float(residuals[free].mean() if free.any() else (rise + fall) / 2)
    noise = np.finfo(float).eps * ceiling * np.abs(beta).sum()
    violation = float(max(rise - fall, noise))
    alpha = frozen(np.abs(beta))
    centres = points[alpha > 0]
    converged = bool(rise - fall <= TOLERANCE and noise <= 10 * TOLERANCE)
    w = frozen(beta @ points) if isinstance(kernel, Linear) else None
    b = offset if w is None else float(offset - w @ origin)
    return Machine(
        converged, steps, violation, C, kernel, b, w, alpha, labels, centres, origin, offset
    )


def _can_finish(near: Machine) -> bool:
    free = int(np.count_nonzero((near.alpha > 0) & (near.alpha < near.C)))
    basis = min(free, near.kernel.rank(len(near.origin)))
    return basis <= _MOST_FREE and near.kernel.is_scalar_product


def _finished(points: ExactPoints, near: Machine, most_work: float) -> Machine | None:
    """The optimum itself, unless the work runs out or very many multipliers are free."""
    if not _can_finish(near):
        return None
    kernel = near.kernel
    start, work = near.alpha * near.labels, Work(most_work)
    with suppress(Crowded):
        if optimum := find(points, near.labels, kernel, near.C, start, work, 2 * _MOST_FREE):
            machine = _machine(points, near.labels, kernel, near.C, optimum)
            return replace(machine, steps=near.steps + optimum.steps)
    return None


def hard_margin(
    points: ExactPoints,
    labels: Ints,
    kernel: Kernel,
    most_steps: int = MOST_STEPS,
    most_work: float = MOST_WORK,
) -> Machine | None:
    """None if the work ran out. Raises NoHardMargin only with a proof."""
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
        near = solve(points.floats, labels, kernel, math.inf, most_steps=most_steps)
        if near.converged:
            return near
        optimum = find(points, labels, kernel, math.inf, start, work)
    return _machine(points, labels, kernel, math.inf, optimum) if optimum else None


def _machine(
    points: ExactPoints, labels: Ints, kernel: Kernel, C: float, optimum: Optimum
) -> Machine:
    if math.isinf(C) and sum(map(abs, optimum.beta.values())) + abs(optimum.b) > _LARGEST_SUM:
        raise TooNarrow("the hard margin exists, but is so narrow that its α exceed 1e300")
    alpha = np.zeros(len(labels))
    alpha[list(optimum.beta)] = np.abs([*map(float, optimum.beta.values())])
    origin, w, offset = origin_for(kernel, points.floats), None, float(optimum.b)
    error = float_error(kernel, points.floats) * float(alpha.sum())
    if isinstance(kernel, Linear):
        w = frozen(np.array(optimum.w(points), dtype=float))
        offset += float(w @ origin)
        error = float(rounding_slack(points.sizes, w))
    return Machine(
        True,
        optimum.steps,
        optimum.violation,
        C,
        kernel,
        float(optimum.b),
        w,
        frozen(alpha),
        labels,
        points.floats[alpha > 0] - origin,
        origin,
        offset,
        optimum,
        points if error > _FLOAT_SCORES else None,
    )
