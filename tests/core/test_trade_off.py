"""Ridge, bias and variance, repeated cross-validation and the largest gap."""

from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from scipy.integrate import quad
from sklearn.linear_model import Ridge as TheirRidge

from statlearn_core.draws import Draws
from statlearn_core.experiments import repeated_validation as repeated
from statlearn_core.experiments.noisy_curves import NoisyCurve
from statlearn_core.experiments.trade_off import decompose, learning_curve
from statlearn_core.learners.cross_validation import cross_validate
from statlearn_core.learners.ridge import NO_RIDGE, WEAKEST, Ridge
from statlearn_core.theory.largest_gap import largest_gaps, sampled_gaps
from statlearn_core.theory.structural_risk import NoisyUnion, best_unions, classify

SINE = NoisyCurve(lambda t: np.sin(2 * np.pi * t), 0.25)


def theirs(x, y, degree, strength, at):
    """scikit-learn's predictions, for x from 0 to 1. Each column of y is a sample."""
    powers, tested = (np.vander(2 * v - 1, degree + 1)[:, :-1] for v in (x, at))
    return TheirRidge(strength, solver="svd").fit(powers, y).predict(tested)


@pytest.mark.parametrize("strength", [WEAKEST, 1e-3, 1, 1e6])
@pytest.mark.parametrize("n", [1, 4, 30])
def test_ridge_agrees_with_scikit_learn(n, strength):
    (x, y), at = SINE.sample(Draws(n), n).T, np.linspace(0, 1, 9)
    fitted = Ridge(strength, 0, 1).fit(x, y, 20).by_degree(at)
    for degree in (1, 5, 20):
        assert fitted[degree] == pytest.approx(theirs(x, y, degree, strength, at), 1e-6, 1e-6)


def test_a_ridge_line_by_hand():
    # At t = −1, 0, 1 the slope is Σty / (Σt² + λ) = 6/3, and the constant is the mean.
    fit = Ridge(1, 2000, 2010).fit(np.array([2000.0, 2005, 2010]), np.array([1.0, 1, 7]), 1)
    assert fit.coefficients(1, origin=2005) == pytest.approx([3, 2 / 5])


@pytest.mark.parametrize("count", [3, 12])
def test_every_fold_is_fitted_with_the_same_penalty(count):
    (x, y), folds = SINE.sample(Draws(1), 12).T, np.arange(12) % count
    errors = cross_validate(x, y, folds, 20, Ridge(0.01, 0, 1)).errors
    for degree, fold in product((2, 20), range(count)):
        held = folds == fold
        misses = theirs(x[~held], y[~held], degree, 0.01, x[held]) - y[held]
        assert errors[degree, fold] == pytest.approx(np.mean(misses**2))


@pytest.mark.parametrize(("degree", "strength"), [(1, 0), (5, 0), (5, 0.1), (12, 1e-4)])
def test_the_parts_are_those_of_every_pattern_of_noise(degree, strength):
    # Only the noise's mean and variance matter, so all 2⁸ patterns of ±σ give the expectation.
    x, grid = SINE.sample(Draws(2), 8)[:, 0], (np.arange(4000) + 0.5) / 4000
    y = SINE(x)[:, None] + np.transpose(list(product((-0.25, 0.25), repeat=8)))
    fits, parts = (
        theirs(x, y, degree, strength, grid),
        decompose(SINE, x, 20, Ridge(strength, 0, 1)),
    )
    found = [
        part[degree] for part in (parts.bias_squared, parts.variance, parts.true, parts.training)
    ]
    expected = [
        np.mean((fits.mean(axis=1) - SINE(grid)) ** 2),
        fits.var(axis=1).mean(),
        np.mean((fits - SINE(grid)[:, None]) ** 2) + 0.25**2,
        np.mean((theirs(x, y, degree, strength, x) - y) ** 2),
    ]
    assert found == pytest.approx(expected, rel=1e-4)
    assert parts.deviation(degree, grid) == pytest.approx(fits.std(axis=1))


def test_the_learning_curve_of_a_line_by_hand():
    line, n = NoisyCurve(lambda t: 3 * t, 2, 2000, 2010), np.array([2, 5, 1000])
    curve = learning_curve(line, n.tolist(), 1, NO_RIDGE)
    assert curve.training == pytest.approx(4 * (1 - 2 / n))
    assert curve.true == pytest.approx(4 * (1 + 1 / n + n / (n**2 - 1)))
    assert curve.limit == pytest.approx(4)


def test_both_learning_curves_tend_to_the_nearest_polynomial_s_error():
    curve = learning_curve(SINE, [100_000], 1, Ridge(1, 0, 1))
    nearest = quad(lambda t: (SINE(t) - 3 / np.pi * (1 - 2 * t)) ** 2, 0, 1)[0] + 0.25**2
    assert [curve.limit, *curve.training, *curve.true] == pytest.approx([nearest] * 3, rel=1e-4)


@pytest.mark.parametrize(("count", "k"), [(2, 1), (10, 3), (20, 12)])
def test_folds_in_bulk_are_folds_one_by_one(count, k):
    source, x = NoisyUnion.random(3, 0.2, 1), np.sort(Draws(k).random((8, 20)))
    labels, folds = source.labels(x, Draws(0)), Draws(1).random(x.shape).argsort() % count
    errors = repeated.fold_errors(x, labels, folds, k)
    for row, fold in product(range(8), range(count)):
        held = folds[row] == fold
        ends = best_unions(x[row, ~held], labels[row, ~held], k)[-1]
        assert errors[row, fold] == np.mean(classify(ends, x[row, held]) != labels[row, held])


def test_the_bias_is_that_of_training_on_fewer_points():
    # For a threshold at ½ without noise, the cut is midway between the nearest point on each
    # side, and each is about 1/(m + 1) away: the error is 1/(2(m + 1)), up to terms in 2⁻ᵐ.
    *_, methods = repeated.repeat(NoisyUnion((0.5, 1), 0), 30, 1, seed=1)
    assert [method.folds for method in methods] == [2, 10, 30]
    for method, m in zip(methods, (15, 27, 29), strict=True):
        _, low, high = method.bias
        assert low < 1 / (2 * m + 2) - 1 / 62 < high < low + 0.004
    _, low, high = repeated.observed_mean(methods[0].true)
    assert low < 1 / 62 < high


@pytest.mark.sample(1)
@pytest.mark.parametrize("shared", [0, 1])
def test_the_naive_spread_is_right_only_for_independent_folds(shared):
    errors = Draws(1).normal(1, (200, 300, 10)) + Draws(2).normal(shared, (200, 300, 1))
    methods = [repeated.Method(table, np.zeros(300)) for table in errors]
    for name, variance in (("spread", 0.1 + shared), ("naive_spread", 0.1)):
        _, low, high = np.transpose([getattr(method, name) for method in methods])
        assert 0.9 < np.mean((low < variance**0.5) & (variance**0.5 < high)) < 0.99


@pytest.mark.sample(4)
@pytest.mark.parametrize(("n", "k"), [(1, 1), (7, 1), (4, 2), (2, 3)])
@pytest.mark.parametrize("noise", [0, 0.2])
def test_the_largest_gap_against_every_union_on_a_grid(n, k, noise):
    # Points and the truth's ends are at tenths. An end is tried just before and after each tenth.
    source, truth = NoisyUnion((0.3, 0.7), noise), np.isin(np.arange(10), range(3, 7))
    tenths = np.array([Draws(seed).shuffled(range(1, 10))[:n] for seed in range(6)])
    labels = Draws(n).choice([-1, 1], tenths.shape)
    tried = [tenth + side for tenth in range(11) for side in (-0.1, 0.1)][1:-1]
    ends = np.array(list(combinations_with_replacement(tried, 2 * k)))

    def covers(places):
        return (ends[:, :, None] < places).sum(axis=1) % 2 == 1

    true = np.where(covers(np.arange(10) + 0.5) == truth, noise, 1 - noise).mean(1)
    expected = [
        abs(true - (covers(x) != (y > 0)).mean(axis=1)).max()
        for x, y in zip(tenths, labels, strict=True)
    ]
    assert largest_gaps(source, tenths / 10, labels, k) == pytest.approx(expected)


def test_the_largest_gap_tends_to_kuiper_s_statistic():
    # If every label is −1, an interval's gap is its share of the points less its length.
    _, low, high = repeated.observed_mean(sampled_gaps(NoisyUnion((), 0), 2000, 1, 1))
    assert low < np.sqrt(np.pi / 2 / 2000) < high
