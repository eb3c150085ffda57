"""What a count of test errors says about the true error."""

import numpy as np

from statlearn_core._arrays import Floats
from statlearn_core._checks import as_probability, as_whole
from statlearn_core.exact import decimal_value

__all__ = ["binomial_interval"]

MOST_TRIALS = 10**9


def binomial_interval(errors: int, n: int, confidence: float = 0.95) -> tuple[float, float]:
    """The exact two-sided (Clopper–Pearson) interval for the rate behind `errors` out of n.

    >>> [round(end, 4) for end in binomial_interval(7, 50)]
    [0.0582, 0.2674]
    """
    from scipy.special import betainccinv, betaincinv

    n = as_whole(n, "n", least=1, most=MOST_TRIALS)
    errors = as_whole(errors, "errors", most=n)
    tail = float((1 - decimal_value(as_probability(confidence, "confidence"))) / 2)
    low = betaincinv(errors, n - errors + 1, tail) if errors else 0.0
    high = betainccinv(errors + 1, n - errors, tail) if errors < n else 1.0
    return float(low), float(high)


def binomial_probabilities(counts: Floats, n: int, rate: float) -> Floats:
    from scipy.special import betaln, xlog1py, xlogy

    ways = -np.log(n + 1) - betaln(counts + 1, n - counts + 1)
    probabilities: Floats = np.exp(ways + xlogy(counts, rate) + xlog1py(n - counts, -rate))
    return probabilities


def mean_interval(values: Floats) -> tuple[float, float]:
    """Student's 95% interval for the mean of two or more values; approximate unless normal."""
    from scipy.special import stdtrit

    reach = stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / np.sqrt(len(values))
    return float(values.mean() - reach), float(values.mean() + reach)


def quantile_with_interval(values: Floats, share: float) -> tuple[float, float, float]:
    """The least value with `share` of them at or below it, and a 95% interval from the ranks."""
    from scipy.special import bdtr

    size = len(values)
    ordered = np.concatenate([[-np.inf], np.sort(values), [np.inf]])
    below = bdtr(np.arange(size + 1), size, share)
    rank = max(1, int(np.ceil(share * size - 1e-9)))
    return (
        ordered[rank],
        ordered[np.searchsorted(below, 0.025)],
        ordered[np.searchsorted(below, 0.975) + 1],
    )
