"""The dual's optimum: in floats, then in as many digits as it needs, then in fractions if short."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import localcontext
from fractions import Fraction
from functools import cache

import numpy as np

from statlearn_core.arrays import Floats, InputError, Ints, confirm
from statlearn_core.exact.decimals import decimal_value, dot, whole_multiple
from statlearn_core.exact.nearest_point import Numbers
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Kernel, Linear
from statlearn_core.learners.svm_dual import certificate, proofs
from statlearn_core.learners.svm_dual.active_set import ActiveSet, Imprecise, Unbounded
from statlearn_core.learners.svm_dual.arithmetic import (
    Arithmetic,
    InDecimals,
    InFloats,
    InFractions,
    OutOfWork,
    Work,
    context,
    tolerance_share,
)

_DIGITS = (38, 76, 152, 304, 608, 1216)
_FEW = 16  # for so many points, decimals are as quick as anyone can tell
_EXACT_WORK = 200_000
_ON_THE_MARGIN = Fraction(1, 10**12)  # a typed 1/3 is a float, and so a little off


class NoHardMargin(InputError):
    """Proved: the kernel cannot separate the points at `indices`."""

    def __init__(self, message: str, indices: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.indices = indices


@dataclass(frozen=True, eq=False)
class Optimum:
    """In the caller's coordinates. Unless `exact`, the fractions are rounded numbers."""

    beta: dict[int, Fraction]  # of the support vectors, by index
    b_range: tuple[Fraction, Fraction]  # wider than one number only if no multiplier is free
    length_squared: Fraction  # of w, in the feature space
    exact: bool
    other_alphas: bool  # known to be as good
    idle: dict[int, Fraction]  # if exact: α = 0, yet y·f(x) exceeds 1 by only this much
    steps: int
    in_floats: bool = False  # or else it was found in 38 digits or more

    @property
    def b(self) -> Fraction:
        return sum(self.b_range, Fraction(0)) / 2

    def w(self, points: ExactPoints) -> tuple[Fraction, ...]:
        """Σ αⱼyⱼxⱼ."""
        rows = np.array([points.row(index) for index in self.beta], dtype=object)
        *whole, unit = whole_multiple([*self.beta.values(), Fraction(1)])  # integers add quickly
        sums = np.array(whole, dtype=object) @ rows
        return tuple(Fraction(total, unit * points.scale) for total in sums)


def find(
    points: ExactPoints,
    labels: Ints,
    kernel: Kernel,
    C: float,
    start: Numbers,
    work: Work,
    largest_basis: float = math.inf,
) -> Optimum | None:
    """None if the work or the digits ran out, which says nothing about whether there is one."""
    few, share = len(points) <= _FEW, tolerance_share(kernel, points.floats, C)
    with suppress(OutOfWork), np.errstate(all="ignore"):
        for digits in (None, *_DIGITS)[few:]:
            with localcontext(context(digits or _DIGITS[0])):
                numbers = (
                    InDecimals(kernel, points, work, digits, share)
                    if digits
                    else InFloats(kernel, points, work, share)
                )
                search = _search(numbers, labels, C, start)
                try:
                    search.run(math.inf if digits else largest_basis)
                except Unbounded as ray:
                    if proved := proofs.inseparable(search, ray.indices, labels):
                        raise _ruled_out(proved) from None
                except Imprecise:
                    pass
                else:
                    return _in_fractions(search, labels, C) or _rounded(search, labels)
                if (np.abs(search.beta) < math.inf).all():
                    start = search.beta
    return None


def widest_line(points: ExactPoints, labels: Ints) -> Optimum:
    """The linear hard margin in fractions, at any cost, for points that are known to have one."""
    search = _afresh(InFractions(Linear(), points, Work(math.inf), points.dimension + 1), labels)
    found = _optimum(search, True, proofs.other_alphas_exist(search))
    rows = [*map(points.fractions, range(len(points)))]
    confirm(certificate.is_widest_line(rows, labels, found.beta, found.b), "the widest line")
    return found


def limits(labels: Ints, C: float) -> tuple[Floats, Floats]:
    return np.minimum(labels * C, 0), np.maximum(labels * C, 0)


def _search(numbers: Arithmetic, labels: Ints, C: float, start: Numbers) -> ActiveSet:
    return ActiveSet(numbers, labels, *limits(labels, C), start)


def _afresh(numbers: InFractions, labels: Ints) -> ActiveSet:
    """The finished search for a hard margin, from no start."""
    search = _search(numbers, labels, math.inf, np.zeros(len(labels)))
    search.run()
    return search


def _ruled_out(indices: list[int]) -> NoHardMargin:
    rows = sorted(map(int, indices))
    which = f"rows {rows} of X" if len(rows) <= 12 else "the two labels"
    return NoHardMargin(
        f"no hard margin exists: this kernel cannot separate {which}. Use a finite C", tuple(rows)
    )


def _in_fractions(near: ActiveSet, labels: Ints, C: float) -> Optimum | None:
    kernel, points, free = near.numbers.kernel, near.numbers.points, len(near.basis)
    if kernel.in_integers(1) is None:
        return None
    numbers = InFractions(kernel, points, Work(10 * _EXACT_WORK), free)
    products = 2 * len(points) * np.count_nonzero(near.beta) + free**3
    if numbers.cost * products > _EXACT_WORK and len(points) > _FEW:
        return None
    with suppress(OutOfWork):
        search = _search(numbers, labels, C, near.beta)
        search.run()
        other_alphas = proofs.other_alphas_exist(search)
        if other_alphas and math.isinf(C):  # let the points on the margin alone decide which α
            tight, start = np.flatnonzero(search.residuals == search.b), 0 * search.beta
            own = InFractions(kernel, points.subset(tight), numbers.work, free)
            start[tight] = _afresh(own, labels[tight]).beta
            search = _search(numbers, labels, C, start)
            search.run()
        return _optimum(search, True, other_alphas)
    return None


def _rounded(search: ActiveSet, labels: Ints) -> Optimum:
    numbers, beta = search.numbers, search.beta
    largest = np.abs(beta).max()
    for index in search.basis:  # a multiplier within rounding of a limit is at that limit
        for limit in (search.low[index], search.high[index]):
            off = abs(beta[index] - limit) if abs(limit) != math.inf else None
            close = off is not None and off <= numbers.negligible * largest
            if close and off * numbers.gram([index], [index])[0, 0] < numbers.tolerance:
                beta[index] = limit
    # Copies of one point can share its α in any way, unless all are at the same limit.
    rows = np.column_stack([numbers.points.floats, labels])
    order = np.lexsort(rows.T)
    places = np.append(0, np.diff(rows[order], axis=0).any(axis=1).cumsum())
    movable = beta < search.high, beta > search.low
    rising, falling = (np.bincount(places, can[order]) for can in movable)
    found = _optimum(search, False, bool((rising * falling * (np.bincount(places) - 1)).any()))
    return _uncentred(found, search) if isinstance(numbers, InFloats) else found


def _uncentred(found: Optimum, search: ActiveSet) -> Optimum:
    """The search in floats measured from another origin, so its b is off by w·origin."""
    beta, free = dict(found.beta), np.flatnonzero(search.inside)
    if len(free):  # the origin, or a constant in the kernel, matters unless the β sum to exactly 0
        beta[int(free[np.abs(search.beta[free]).argmax()])] -= sum(beta.values())
    found = replace(found, beta=beta, in_floats=True)
    if not search.numbers.origin.any():
        return found
    shift = dot(found.w(search.numbers.points), [*map(Fraction, search.numbers.origin)])
    low, high = found.b_range
    return replace(found, b_range=(low - shift, high - shift))


def _optimum(search: ActiveSet, exact: bool, other_alphas: bool) -> Optimum:
    beta, residuals, used = search.beta, search.residuals, np.flatnonzero(search.beta)
    rise, fall = residuals[beta < search.high].max(), residuals[beta > search.low].min()
    ends = (search.b, search.b) if search.inside.any() else sorted((rise, fall))
    low, high = map(decimal_value, ends)
    unused = np.flatnonzero(beta == 0).tolist() if exact else []
    gaps = {index: abs(residuals[index] - (low + high) / 2) for index in unused}
    value_of = cache(decimal_value)  # most are at ±C
    return Optimum(
        dict(zip(used.tolist(), map(value_of, beta[used].tolist()), strict=True)),
        (low, high),
        max(decimal_value(beta[used] @ (search.targets - residuals)[used]), Fraction(0)),
        exact,
        other_alphas,
        {index: gap for index, gap in gaps.items() if gap < _ON_THE_MARGIN},
        search.steps,
    )
