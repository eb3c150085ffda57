"""The calculator's charts."""

import math
from functools import partial
from itertools import cycle

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import (
    Bars,
    Corner,
    Curve,
    Picture,
    Region,
    Rings,
    Text,
    horizontal,
    vertical,
)
from statlearn_app.labs.pac.curves import log10
from statlearn_app.labs.pac.model import Interval, Solution, State
from statlearn_app.labs.pac.narration import interval_ends, tail
from statlearn_app.text.markup import Colour
from statlearn_app.text.numbers import percent, whole
from statlearn_core.estimation import binomial_probabilities

_CURVE_COLOURS: tuple[Colour, ...] = ("accent", "best", "negative", "weight", "muted", "ink")
_MOST_BARS = 240


def comparison_chart(state: State, solution: Solution) -> ChartSpec | None:
    comparison, values = solution.comparison, solution.values
    if comparison is None:
        return None
    n, epsilon = log10(values.n), log10(values.epsilon)
    bottom = math.floor(min(epsilon, 0) - 0.5) - 0.1
    top = 0.45 if epsilon > -3 else epsilon + 2
    picture: Picture = [
        Region(horizontal(0), colour="warning", width=0, fill=0.13),
        Region(vertical(n), colour="positive", width=1, dash="dashed"),
    ]
    if top > 0:
        picture.append(Text((comparison.span[1], 0), "vacuous: ε ≥ 1", (-8, 8), colour="warning"))
    for curve, colour in zip(comparison.curves, cycle(_CURVE_COLOURS)):
        size = f": n = {whole(curve.size)}" if curve.size and not solution.vacuous else ""
        width = 4 if curve.chosen else 1.8
        picture.append(Curve(curve.points, colour=colour, width=width, legend=curve.legend + size))
    if math.isfinite(epsilon):
        picture.append(Region(horizontal(epsilon), colour="focus", width=1, dash="dashed"))
        picture.append(Rings([(n, epsilon)], 5, fill=1))
    provisos = {"delta": ", even at δ = 1", "capacity": ", for the smallest class"}
    proviso = provisos.get(state.unknown, "") if solution.vacuous else ""
    across = Axis("examples n", comparison.span[0] - 0.08, comparison.span[1] + 0.12, "log")
    return ChartSpec(
        across, Axis(f"guaranteed ε{proviso}", bottom, top, "log"), picture, "lower left"
    )


def tails_chart(state: State, interval: Interval) -> ChartSpec:
    """The error count's distribution at each end of the interval, and its tail past the count."""
    seen, trials = state.errors, state.trials
    reach = [4 * math.sqrt(trials * p * (1 - p)) + 1 for p in (interval.low, interval.high)]
    first = max(0, math.floor(trials * interval.low - reach[0]))
    last = min(trials, math.ceil(trials * interval.high + reach[1]))
    stride = (last - first) // _MOST_BARS + 1
    counts = np.arange(seen - (seen - first) // stride * stride, last + 1, stride, dtype=float)
    low, high, digits = interval_ends(interval)
    picture: Picture = []
    peak = 0.0
    ends: tuple[tuple[Colour, float, str, int], ...] = (
        ("positive", interval.low, percent(low, digits), 1),
        ("negative", interval.high, percent(high, digits), -1),
    )
    for colour, rate, name, way in ends:
        if rate in (0, 1):  # no rate is too low for no errors, or too high for all
            continue
        heights, beyond = binomial_probabilities(counts, trials, rate), (counts - seen) * way >= 0
        peak = max(peak, heights.max())
        centres, breadth = counts - way * 0.22 * stride, 0.42 * stride
        legend = (
            f"its tail, {seen:,} or {'more' if way > 0 else 'fewer'}: {percent(tail(state), 15)}"
        )
        bars = partial(Bars, colour=colour, width=0)
        picture.append(bars(centres, heights, breadth, fill=0.3, legend=f"if p ≈ {name}"))
        picture.append(bars(centres[beyond], heights[beyond], breadth, fill=1, legend=legend))
    picture.append(Region(vertical(seen), width=1, dash="dashed"))
    picture.append(Text((seen, peak * 0.55), f"{seen:,} seen", (6, 0)))
    corner: Corner = "upper left" if seen > 0.7 * trials else "upper right"
    across = Axis("errors X in the test", first - stride, last + stride, "whole")
    return ChartSpec(across, Axis("probability", 0, min(1.05, peak * 1.3)), picture, corner)
