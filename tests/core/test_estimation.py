from math import comb

import mpmath
import numpy as np
import pytest

from statlearn_core import InputError
from statlearn_core.estimation import (
    binomial_interval,
    binomial_probabilities,
    mean_interval,
    quantile_with_interval,
)
from support import reference


@pytest.mark.parametrize("case", reference("binomial_intervals"))
def test_reference_intervals(case):
    interval = binomial_interval(case["errors"], case["n"], case["confidence"])
    assert interval == pytest.approx(case["interval"], abs=1e-9)


def probability(k, n, rate):
    return mpmath.binomial(n, k) * mpmath.mpf(rate) ** k * (1 - mpmath.mpf(rate)) ** (n - k)


def at_least(k, n, rate):
    """The tail, term by term, each as a multiple of the first."""
    if not 0 < rate < 1:
        return float(rate > 0)
    counts = np.arange(k, min(n, k + 200_000))
    rest = np.cumprod((n - counts) / (counts + 1) * float(rate / (1 - rate))).sum()
    return probability(k, n, rate) * (1 + rest)


def test_a_thousand_errors_in_a_billion():
    assert binomial_interval(1000, 10**9) == pytest.approx((9.3897e-7, 1.06395e-6), rel=1e-5)


@pytest.mark.sample(4)
@pytest.mark.parametrize("n", [2001, 10**6, 150_000_000, 10**9])
@pytest.mark.parametrize("confidence", ["0.01", "0.95", "0.999999", "0.999999999999999"])
@mpmath.workdps(40)
def test_each_end_leaves_half_of_the_risk_in_its_tail(n, confidence):
    tail = (1 - mpmath.mpf(confidence)) / 2
    # On Windows and Apple silicon SciPy has no longer float in which to hold 1 − rate.
    rounding = 2e-16 if np.finfo(np.longdouble).eps > 1e-17 else 0
    for errors in (0, 1, 2, 998, 999, 1000, 1001, n // 2, n - 1000, n - 999, n - 1, n):
        low, high = map(mpmath.mpf, binomial_interval(errors, n, float(confidence)))
        assert low <= errors / n <= high
        for count, end, rate in ((errors, low, low), (n - errors, high, 1 - high)):
            reach = 1e-10 * min(end, 1 - end) + max(4e-16 * end, rounding)
            if count:
                assert at_least(count, n, rate - reach) < tail < at_least(count, n, rate + reach)
            else:
                assert rate == 0


@pytest.mark.parametrize("n", [2000, 10**6, 10**9])
@mpmath.workdps(40)
def test_probabilities_of_large_samples(n):
    for k in (1, 999, 1000, n // 2, n - 1):
        expected = float(probability(k, n, k / n))
        found = binomial_probabilities(np.array([float(k)]), n, k / n)[0]
        assert found == pytest.approx(expected, rel=1e-14 * n, abs=0)


@pytest.mark.parametrize("size", [2, 3, 30, 2001])
def test_the_means_interval_leaves_five_percent_of_students_t(size):
    values = np.arange(float(size))
    t = (mean_interval(values)[1] - values.mean()) / ((size + 1) / 12) ** 0.5
    free = size - 1
    outside = mpmath.betainc(free / 2, 0.5, 0, free / (free + t * t), regularized=True)
    assert float(outside) == pytest.approx(0.05, rel=1e-9)


@pytest.mark.parametrize(("size", "share"), [(100, 0.5), (2000, 0.95), (100_000, 0.99)])
@mpmath.workdps(40)
def test_a_quantiles_ranks_are_the_tightest_that_leave_its_tails(size, share):
    _, low, high = map(int, quantile_with_interval(np.arange(1.0, size + 1), share))
    assert at_least(low + 1, size, share) <= 0.975 < at_least(low, size, share)
    assert at_least(high, size, share) <= 0.025 < at_least(high - 1, size, share)


@pytest.mark.parametrize("rate", [0, 0.3, 1])
def test_probabilities(rate):
    expected = [comb(9, k) * rate**k * (1 - rate) ** (9 - k) for k in range(10)]
    assert binomial_probabilities(np.arange(10.0), 9, rate) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((6, 5), "errors .* from 0 to 5, got 6"), ((0, 0), "n must be"), ((1, 5, 95), "below 1")],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(InputError, match=message):
        binomial_interval(*arguments)
