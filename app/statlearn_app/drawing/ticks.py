"""Round positions for grid lines and axis labels.

pyqtgraph's own choice omits the last tick from 0 to 0.3, has 26 minor ticks where 1, 2 and 5 are
wanted in three decades, and labels 10¹² + 0.5 as 1e+12 and 10³³⁰ as inf.
"""

import math
from decimal import Decimal

from statlearn_app.drawing.charts import Axis
from statlearn_app.text.digits import Fixed
from statlearn_app.text.numbers import short

Ticks = list[tuple[float, str]]


def round_step(least: float) -> Decimal:
    """The first of 1, 2, 5, 10, 20, … times a power of ten that is at least `least`."""
    power = Decimal(1).scaleb(math.floor(math.log10(least)))
    return next(power * digit for digit in (1, 2, 5, 10, 20) if power * digit >= least)


def multiples(low: float, high: float, step: Decimal) -> list[Decimal]:
    first, last = math.ceil(low / float(step) - 1e-9), math.floor(high / float(step) + 1e-9)
    return [step * index for index in range(first, last + 1)]


def axis_ticks(axis: Axis, most: float, grid: Decimal | None = None) -> Ticks:
    """About `most` or fewer, on lines of the grid, with just the digits that tell them apart."""
    if axis.kind == "bare":
        return []
    least = (axis.high - axis.low) / most
    step = max(round_step(least), Decimal(axis.kind != "linear"))
    if axis.kind == "log":
        return _power_ticks(axis.low, axis.high, step, most)
    if grid and step % grid:
        step *= 2
        if len(multiples(axis.low, axis.high, step)) < 3:  # too few to read a scale from
            step = grid * math.ceil(least / float(grid))
    return [(float(value), _label(value, step)) for value in multiples(axis.low, axis.high, step)]


def _label(value: Decimal, step: Decimal) -> str:
    text = short(value, Fixed(max(1, value.adjusted() - step.adjusted() + 1)))
    return text.replace(",", "") if abs(value) < 10_000 else text  # it may be a year


def _power_ticks(low: float, high: float, step: Decimal, most: float) -> Ticks:
    digits = (1, 2, 5) if (high - low) * 3 <= most else (1,)
    powers = multiples(low - 1, high, step)
    values = [Decimal(digit).scaleb(int(power)) for power in powers for digit in digits]
    return [
        (at, short(value, 1, powers=abs(value.adjusted()) >= 5))
        for value in values
        if low - 1e-9 <= (at := float(value.log10())) <= high + 1e-9
    ]


def whole_stops(lowest: int, highest: int) -> list[int]:
    return sorted({round(stop) for stop in round_stops(lowest, highest)})


def round_stops(lowest: int, highest: int) -> list[float]:
    """Stops for a slider on a logarithmic scale, from 10^lowest to 10^highest."""
    digits = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    return [float(f"{d}e{power}") for power in range(lowest, highest) for d in digits] + [
        10.0**highest
    ]
