"""Round positions for grid lines and axis labels."""

import math
from decimal import Decimal

from statlearn_app.text.numbers import short

Ticks = list[tuple[float, str]]


def round_step(least: float) -> Decimal:
    """The first of 1, 2, 5, 10, 20, … times a power of ten that is at least `least`."""
    power = Decimal(1).scaleb(math.floor(math.log10(least)))
    return next(power * digit for digit in (1, 2, 5, 10, 20) if power * digit >= least)


def multiples(low: float, high: float, step: Decimal) -> list[Decimal]:
    first, last = math.ceil(low / float(step) - 1e-9), math.floor(high / float(step) + 1e-9)
    return [step * index for index in range(first, last + 1)]


def linear_ticks(low: float, high: float, step: Decimal) -> Ticks:
    """Labels have just the digits that tell them apart."""
    return [
        (float(value), _label(value, max(1, value.adjusted() - step.adjusted() + 1)))
        for value in multiples(low, high, step)
    ]


def _label(value: Decimal, digits: int) -> str:
    text = short(value, digits)
    return text.replace(",", "") if abs(value) < 10_000 else text  # it may be a year


def power_ticks(low: float, high: float, most: float) -> Ticks:
    """For an axis that holds log₁₀ of its values."""
    step = max(Decimal(1), round_step((high - low) / most))
    digits = (1, 2, 5) if (high - low) * 3 <= most else (1,)
    values = [
        Decimal(digit).scaleb(int(power))
        for power in multiples(low - 1, high, step)
        for digit in digits
    ]
    ticks = [(float(value.log10()), _power_label(value)) for value in values]
    return [tick for tick in ticks if low - 1e-9 <= tick[0] <= high + 1e-9]


def _power_label(value: Decimal) -> str:
    return short(value, 1) if abs(value.adjusted()) < 5 else short(value, 1, powers=True)


def round_stops(lowest: int, highest: int) -> list[float]:
    """Stops for a slider on a logarithmic scale, from 10^lowest to 10^highest."""
    digits = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    return [float(f"{d}e{power}") for power in range(lowest, highest) for d in digits] + [
        10.0**highest
    ]
