from math import comb

import numpy as np
import pytest

from statlearn_core import InputError
from statlearn_core.estimation import binomial_interval, binomial_probabilities
from support import reference


@pytest.mark.parametrize("case", reference("binomial_intervals"))
def test_reference_intervals(case):
    interval = binomial_interval(case["errors"], case["n"], case["confidence"])
    assert interval == pytest.approx(case["interval"], abs=1e-9)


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
