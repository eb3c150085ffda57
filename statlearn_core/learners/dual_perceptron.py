"""The perceptron in its dual form, which sees the points only through a kernel.

The score is Σ αⱼyⱼK(xⱼ, x) + b. A mistake adds 1 to its point's α, and still moves b.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from statlearn_core.arrays import Floats, Ints, confirm
from statlearn_core.exact.decimals import UNDERFLOW
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import GramRows, Kernel
from statlearn_core.progress import report


@dataclass(frozen=True, eq=False)
class DualRun:
    scorer: "_Scorer"
    converged: bool
    update_checks: Ints  # the check, counted from 0, that caused each update
    checks: int

    @property
    def mistakes(self) -> Ints:
        return self.update_checks % len(self.scorer.labels)

    def alpha(self, updates: int) -> Ints:
        return np.bincount(self.mistakes[:updates], minlength=len(self.scorer.labels))

    def scores(self, X: Floats, updates: int) -> Floats:
        scorer, signed = self.scorer, self.alpha(updates) * self.scorer.labels
        used = np.flatnonzero(signed)
        centres, counts = scorer.points.floats[used], signed[used].astype(float)
        both = np.column_stack([counts, np.abs(counts)])
        sums, sizes = scorer.kernel.expansion(X, centres, both).T
        if scorer.rational:  # these kernels' values may cancel too
            sizes = scorer.ceiling * np.abs(counts).sum()
        # Where the terms cancel, what is left is rounding, and must not be drawn as a boundary.
        sums = np.where(np.abs(sums) <= 2e-15 * sizes, 0, sums)
        return sums + float(scorer.bias_step) * int(signed.sum())

    def settled_scores(self, X: Floats, updates: int) -> Floats:
        """The same, with those too close to 0 for floats worked out exactly."""
        scores, scorer = self.scores(X, updates), self.scorer
        counts = Counter(self.mistakes[:updates].tolist())
        close = np.flatnonzero(np.abs(scores) < scorer.slack(updates, scorer.kernel.ceiling(X)))
        if len(close):
            used = list(counts)
            together = ExactPoints(np.vstack([X[close], scorer.points.floats[used]]))
            signed = {
                len(close) + at: counts[j] * int(scorer.labels[j]) for at, j in enumerate(used)
            }
            scores[close] = [float(scorer.exact(together, signed, at)) for at in range(len(close))]
        return scores


class _Scorer:
    """Settles close calls in integers, for the kernels whose values are rational."""

    def __init__(self, points: ExactPoints, labels: Ints, kernel: Kernel, bias: str) -> None:
        self.points, self.labels, self.kernel = points, labels, kernel
        self.ceiling = kernel.ceiling(points.floats)
        integers = kernel.in_integers(points.scale)
        self.rational = integers is not None
        self.bias_step = Fraction(bias == "unit")
        if bias == "radius":  # R² is the largest K(x, x)
            row = points.row(kernel.farthest(points))
            self.bias_step = (
                Fraction(integers[0](row, row), integers[1])
                if integers
                else Fraction(kernel.diagonal(points.floats).max())
            )

    def slack(self, updates: int, ceiling: float = 0) -> float:
        if not self.rational or not updates:
            return 0
        size = max(self.ceiling, ceiling) + float(self.bias_step)
        return 1e-15 * (updates + 200) * updates * size + 1e-250

    def exact(self, points: ExactPoints, signed: dict[int, int], index: int) -> Fraction:
        report()
        integers = self.kernel.in_integers(points.scale)
        assert integers
        value, unit = integers
        total = sum(count * value(points.row(j), points.row(index)) for j, count in signed.items())
        return Fraction(total, unit) + self.bias_step * sum(signed.values())


def _separates(run: DualRun, X: Floats) -> bool:
    """Whether α, summed afresh in floats, leaves no point wrong by more than rounding."""
    scorer, updates = run.scorer, len(run.update_checks)
    rounding = 1e-12 * updates * (scorer.ceiling + float(scorer.bias_step)) + UNDERFLOW
    return bool((scorer.labels * run.scores(X, updates) > -rounding).all())


def train_dual(
    X: Floats, labels: Ints, kernel: Kernel, budget: int, bias: str = "radius"
) -> DualRun:
    """Visit the points in order until a whole round finds no mistake."""
    scorer, size = _Scorer(ExactPoints(X), labels, kernel, bias), len(labels)
    rows, sums, step = GramRows(kernel, X), np.zeros(size), float(scorer.bias_step)
    signed: Counter[int] = Counter()
    update_checks: list[int] = []
    balance = start = 0
    while True:
        margins, slack = labels * (sums + step * balance), scorer.slack(len(update_checks))
        for point in np.flatnonzero(np.roll(margins <= slack, -start)):
            index = int(start + point) % size
            sure = margins[index] <= -slack
            if sure or int(labels[index]) * scorer.exact(scorer.points, signed, index) <= 0:
                break
        else:
            passes = (start - 1) // size + 2
            run = DualRun(scorer, True, np.array(update_checks, dtype=np.int64), passes * size)
            confirm(_separates(run, X), "the perceptron's last boundary")
            return run
        if len(update_checks) == budget:
            return DualRun(scorer, False, np.array(update_checks, dtype=np.int64), start)
        label = int(labels[index])
        sums += label * rows[index]
        signed[index] += label
        balance += label
        start += int(point) + 1
        update_checks.append(start - 1)
        if len(update_checks) % 16 == 0:
            report(len(update_checks) / budget)
