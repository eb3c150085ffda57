"""Observed, exact and bounded quantities, as short as a table's cell needs them."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR

import numpy as np

from statlearn_app.text.numbers import rounded, short
from statlearn_core.arrays import Bools, Floats
from statlearn_core.estimation import binomial_interval, mean_interval, quantile_with_interval

NONE = "–"
_NEGLIGIBLE = 1e-99


def rate(happened: Bools) -> str:
    low, high = binomial_interval(int(happened.sum()), len(happened))
    return with_interval(float(happened.mean()), low, high)


def with_interval(value: float, low: float, high: float) -> str:
    return f"{short(value, 3)} ({short(low, 3, ROUND_FLOOR)} to {short(high, 3, ROUND_CEILING)})"


def mean(values: Floats) -> str:
    if len(values) < 2:
        return short(values[0], 3)
    if not np.ptp(values):
        return f"{short(values[0], 3)} (in every trial)"
    low, high = mean_interval(values)
    return with_interval(float(values.mean()), max(low, 0), high)


def examples(value: float, most: int) -> str:
    return f"over {most:,}" if value == math.inf else f"{int(max(value, 0)):,}"


def enough(needed: Floats, delta: float, most: int) -> str:
    """The n that was enough in all but a share δ of the trials. `most` were tried."""
    n, low, high = (examples(value, most) for value in quantile_with_interval(needed, 1 - delta))
    return n if low.startswith("over") else f"{n} ({low} to {high})"


def exactly(value: float, digits: int = 4) -> str:
    """A positive quantity, which may have underflowed, short enough for a cell."""
    if value < _NEGLIGIBLE:
        return "≈ 0"
    return short(rounded(value, 12), digits if value >= 1e-5 else 2)


def chance_bound(value: float) -> str:
    if value < _NEGLIGIBLE:
        return exactly(value)
    return f"≤ {exactly(value).replace(',', '')}" + (", vacuous" if value >= 1 else "")
