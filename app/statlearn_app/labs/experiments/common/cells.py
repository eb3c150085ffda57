"""Observed, exact and bounded quantities, as short as a table's cell needs them.

What is observed is an estimate, and so keeps its usual digits when more are asked for.
"""

import math
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR

import numpy as np

from statlearn_app.text.digits import Fixed, Rough
from statlearn_app.text.numbers import percent, rounded, short, shown_digits, upper
from statlearn_core.arrays import Bools, Floats
from statlearn_core.estimation import binomial_interval, mean_interval, quantile_with_interval

NONE = "–"
_NEGLIGIBLE = 1e-99
OBSERVED = Fixed(3)  # digits


@dataclass(frozen=True)
class Finding:
    """A row of the table of exact values and bounds."""

    quantity: str
    observed: str
    exact: str = NONE
    bound: str = NONE


def rate(happened: Bools) -> str:
    low, high = binomial_interval(int(happened.sum()), len(happened))
    return with_interval(float(happened.mean()), low, high)


def with_interval(value: float, low: float, high: float) -> str:
    shown = short(value, _digits_below_one(value))
    return (
        f"{shown} ({short(low, OBSERVED, ROUND_FLOOR)} to {short(high, OBSERVED, ROUND_CEILING)})"
    )


def mean(values: Floats) -> str:
    if len(values) < 2:
        return short(values[0], OBSERVED)
    if not np.ptp(values):
        return f"{short(values[0], OBSERVED)} (in every trial)"
    low, high = mean_interval(values)
    return with_interval(float(values.mean()), max(low, 0), high)


def examples(value: float, most: int) -> str:
    return f"over {most:,}" if value == math.inf else f"{int(max(value, 0)):,}"


def enough(needed: Floats, delta: float, most: int) -> str:
    """The n that was enough in all but a share δ of the trials. `most` were tried."""
    n, low, high = quantile_with_interval(needed, 1 - delta)
    if low == math.inf:
        return examples(n, most)
    return f"{examples(n, most)} ({examples(low, most)} to {examples(high, most)})"


def share(value: float) -> str:
    """Of the trials, in per cent. It reads 100% only if it is all of them."""
    return percent(value, _digits_below_one(value))


def share_beside(value: float, delta: float) -> str:
    """A share that is compared with δ, and so must not read as δ unless it is."""
    if share(value) == percent(delta, 15) and value != delta:
        return f"just {'over' if value > delta else 'under'} {share(value)}"
    return share(value)


def _digits_below_one(value: float) -> Fixed:
    return Fixed(next(n for n in range(3, 18) if value >= 1 or rounded(value, n) < 1))


def summed(value: float) -> Rough:
    """A sum of binomial chances, whose terms come from logarithms, and the least are left out."""
    return Rough(value, 1e-11 * value + 1e-12)


def area(value: float) -> Rough:
    """A true error, which is a difference of areas."""
    return Rough(value, 1e-15)


def exactly(value: float, digits: int = 4) -> str:
    """A positive quantity, which may have underflowed, short enough for a cell."""
    if value < _NEGLIGIBLE:
        return "≈ 0"
    places = _digits_in_cell(summed(value), digits)
    shown = rounded(rounded(value, 12), places)
    return "≈ 1" if value < shown == 1 else short(shown, places)


def chance_bound(value: float) -> str:
    """Rounded up, and short enough for a cell."""
    value = max(value, _NEGLIGIBLE)
    digits = upper(value, _digits_in_cell(value, 4)).replace(",", "")
    return f"{digits}: useless" if value >= 1 else f"≤ {digits}"


def _digits_in_cell(value: float, digits: int) -> Fixed:
    return shown_digits(value, digits if value >= 1e-5 else 2, known=9)
