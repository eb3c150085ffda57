"""Cross-validation on many samples, beside the true error that it estimates.

The learner fits a union of intervals. Its errors lie between 0 and 1, so their means have honest
intervals, which a polynomial's squared errors on random x do not.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.draws import Draws
from statlearn_core.estimation import mean_interval
from statlearn_core.progress import report
from statlearn_core.theory.structural_risk import NoisyUnion

Observed = tuple[float, float, float]  # a value, and the ends of its 95% interval

SAMPLES = 5000
_BATCH = 100


def observed_mean(values: Floats) -> Observed:
    return float(values.mean()), *mean_interval(values)


def _root(square: Observed) -> Observed:
    value, low, high = np.sqrt(np.maximum(square, 0))
    return value, low, high


@dataclass(frozen=True, eq=False)
class Method:
    """Cross-validation with some number of folds. Each array has an entry for each sample."""

    errors: Floats  # at [s, f]: on fold f of sample s
    true: Floats  # of the fit to the whole sample

    @property
    def folds(self) -> int:
        return int(self.errors.shape[1])

    @property
    def estimates(self) -> Floats:
        means: Floats = self.errors.mean(axis=1)
        return means

    @property
    def bias(self) -> Observed:
        return observed_mean(self.estimates - self.true)

    @property
    def spread(self) -> Observed:
        """The estimate's standard deviation from sample to sample."""
        count = len(self.true)
        squares = (self.estimates - self.estimates.mean()) ** 2
        return _root(observed_mean(squares * count / (count - 1)))

    @property
    def naive_variances(self) -> Floats:
        """s²/folds, where s² is the variance among one sample's folds."""
        variances: Floats = self.errors.var(axis=1, ddof=1) / self.folds
        return variances

    @property
    def naive_spread(self) -> Observed:
        """It would equal `spread` if the folds were independent."""
        return _root(observed_mean(self.naive_variances))


def repeat(source: NoisyUnion, n: int, k: int, seed: int) -> Iterator[list[Method]]:
    """2-fold, 10-fold and leave-one-out, on ever more samples. n is a multiple of 10."""
    rng, true = Draws([seed, 3]), np.empty(SAMPLES)
    errors = [np.empty((SAMPLES, folds)) for folds in (2, 10, n)]
    for done in range(_BATCH, SAMPLES + 1, _BATCH):
        report(done / SAMPLES)
        x, labels = source.sample(rng, (_BATCH, n))
        order = x.argsort(axis=1)  # the order of drawing deals the folds
        x, labels = np.sort(x), np.take_along_axis(labels, order, axis=1)
        true[done - _BATCH : done] = [source.error(ends) for ends in best_of_each(x, labels, k)]
        for table in errors:
            table[done - _BATCH : done] = fold_errors(x, labels, order % table.shape[1], k)
        if done in (_BATCH, 500, 1000, 2000, 3000, 4000, SAMPLES):
            yield [Method(table[:done], true[:done]) for table in errors]


def fold_errors(x: Floats, labels: Ints, folds: Ints, k: int) -> Floats:
    """At [s, f]: the error on fold f of sample s, of the fit to the rest. Folds are of one size."""
    count = int(folds.max()) + 1
    held = folds[:, None] == np.arange(count)[:, None]
    train_x, train_labels, test_x, test_labels = (
        np.broadcast_to(values[:, None], held.shape)[part].reshape(len(x) * count, -1)
        for part in (~held, held)
        for values in (x, labels)
    )
    ends = best_of_each(train_x, train_labels, k)
    inside = (ends[:, None] < test_x[:, :, None]).sum(axis=2) % 2 == 1
    errors: Floats = (inside != (test_labels > 0)).mean(axis=1).reshape(-1, count)
    return errors


def best_of_each(x: Floats, labels: Ints, k: int) -> Floats:
    """`best_unions` at one k, for many rows at once. An unused interval is from 0 to 0."""
    rows, sides = np.arange(len(x)), ((0, 0), (1, 0))
    cuts = np.column_stack([0 * rows, (x[:, 1:] + x[:, :-1]) / 2, 0 * rows + 1])
    prefix = np.pad(labels, sides).cumsum(axis=1, dtype=np.int16)
    steps = [np.zeros_like(prefix)]  # the most gained before each cut, with so many ends placed
    for sign in (-1, 1) * k:
        report()
        steps.append(np.maximum.accumulate(steps[-1] + sign * prefix, axis=1))
    ends, cut = np.zeros((len(x), 2 * k)), np.full(len(x), x.shape[1])
    for last in range(2 * k, 0, -2):
        used = steps[last][rows, cut] > steps[last - 2][rows, cut]
        for end in (last, last - 1):
            cut = np.where(used, (steps[end] == steps[end][rows, cut, None]).argmax(axis=1), cut)
            ends[:, end - 1] = cuts[rows, cut] * used
    return ends
