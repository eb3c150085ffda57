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
from statlearn_app.labs.pac.model import Interval, State
from statlearn_app.labs.pac.narration import interval_ends, legend, tail
from statlearn_app.labs.pac.solution import Solution
from statlearn_app.text.markup import Colour
from statlearn_app.text.numbers import percent
from statlearn_core.estimation import binomial_probabilities

_CURVE_COLOURS: tuple[Colour, ...] = ("accent", "best", "negative", "weight")
_MOST_BARS = 240


def comparison_chart(state: State, solution: Solution) -> ChartSpec | None:
    comparison, values = solution.comparison, solution.values
    if comparison is None:
        return None
    n, epsilon = log10(values.n), log10(values.epsilon)
    # Where the unknown is on an axis, each bound's answer is a point on its curve.
    answers = [curve.solution.values for curve in comparison.curves]
    spots = [(log10(found.n), log10(found.epsilon)) for found in answers]
    heights = [height for _, height in spots if math.isfinite(height)] or [0]
    bottom = math.floor(min(*heights, 0) - 0.5) - 0.1
    top = max(0.45 if epsilon > -3 else epsilon + 2, max(heights) + 0.3)
    picture: Picture = [
        Region(horizontal(0), colour="warning", width=0, fill=0.13, name="vacuous"),
        Region(vertical(n), colour="positive", width=1, dash="dashed", name="n"),
    ]
    if top > 0:
        picture.append(Text((comparison.span[1], 0), "vacuous: ε ≥ 1", (-8, 8), colour="warning"))
    drawn = zip(comparison.curves, spots, cycle(_CURVE_COLOURS))
    # The thick one goes first, or it would hide a close rival.
    for curve, spot, colour in sorted(drawn, key=lambda each: not each[0].chosen):
        width = 4 if curve.chosen else 1.8
        picture.append(Curve(curve.points, colour=colour, width=width, legend=legend(state, curve)))
        if state.unknown in ("n", "epsilon") and not curve.chosen and math.isfinite(spot[1]):
            picture.append(Rings([spot], 3, colour=colour, fill=1))
    if math.isfinite(epsilon):
        picture.append(
            Region(horizontal(epsilon), colour="focus", width=1, dash="dashed", name="epsilon")
        )
        picture.append(Rings([(n, epsilon)], 5, fill=1))
    titles = {"delta": "ε at the δ found", "capacity": "ε for the class found"}
    if solution.vacuous:
        titles = {"delta": "ε even at δ = 1", "capacity": "ε for the least class"}
    title = titles.get(state.unknown, "guaranteed ε")
    across = Axis("examples n", comparison.span[0] - 0.08, comparison.span[1] + 0.12, "log")
    return ChartSpec(across, Axis(title, bottom, top, "log"), picture, "lower left")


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
        weight = (
            f"its tail, {seen:,} or {'more' if way > 0 else 'fewer'}: {percent(tail(state), 15)}"
        )
        bars = partial(Bars, colour=colour, width=0)
        picture.append(bars(centres, heights, breadth, fill=0.3, legend=f"if p ≈ {name}"))
        picture.append(
            bars(
                centres[beyond],
                heights[beyond],
                breadth,
                fill=1,
                legend=weight,
                name="low" if way > 0 else "high",
            )
        )
    picture.append(Region(vertical(seen), width=1, dash="dashed"))
    picture.append(Text((seen, peak * 0.55), f"{seen:,} seen", (6, 0)))
    corner: Corner = "upper left" if seen > 0.7 * trials else "upper right"
    across = Axis("errors X in the test", first - stride, last + stride, "whole")
    return ChartSpec(across, Axis("probability", 0, min(1.05, peak * 1.3)), picture, corner)
