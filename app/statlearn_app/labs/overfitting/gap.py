"""The largest gap in a class, beside its bound, drawn and told."""

from decimal import ROUND_CEILING, ROUND_FLOOR

import numpy as np

from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Curve, Picture, Polygon, Region, Rings, Segments, Text
from statlearn_app.labs.overfitting.model import Gaps
from statlearn_app.labs.overfitting.narration import guarantee
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import percent, short
from statlearn_core.estimation import binomial_interval, mean_interval
from statlearn_core.theory.largest_gap import SAMPLES
from statlearn_core.theory.structural_risk import SRM_BOUNDS, confidence

NOTE = Markup(
    "A rule's gap is the difference between its true and training errors. The largest, over all "
    "unions of k intervals, is found exactly. This one class has d = 2k, and all of δ."
    " The ± and the range of the failure rate are at 95% confidence."
)


def _bound(state: State, n: int) -> float:
    return confidence(state.bound, n, state.k, state.delta)


def verdict(state: State, gaps: Gaps) -> Verdict:
    if state.n not in gaps.by_size:
        return Verdict(Markup("Searching the class…"), is_pending=True)
    found, bound = gaps.by_size[state.n], _bound(state, state.n)
    low, high = mean_interval(found)
    symbol = SRM_BOUNDS[state.bound].symbol
    gap = tint(f"the largest gap is {short(found.mean(), 3)}", "bad")
    limit = tint(f"{symbol} is {guarantee(bound)}", "warning")
    detail = f"That is the mean of {SAMPLES} samples, ± {short((high - low) / 2, 2)}. "
    if bound >= 1:
        detail += "No gap can exceed 1, so the bound says nothing here."
    else:
        above = int((found > bound).sum())
        rates = binomial_interval(above, SAMPLES)
        detail += (
            f"The bound is {short(bound / found.mean(), 2)} times that, and fails on "
            f"{above} of {SAMPLES} "
            f"({percent(rates[0], 2, ROUND_FLOOR)} to {percent(rates[1], 2, ROUND_CEILING)}); "
            f"δ allows {percent(state.delta, 15)}."
        )
    return Verdict(Markup(f"At n = {state.n:,} {gap}; {limit}."), Markup(detail), "accent")


def chart(state: State, gaps: Gaps) -> ChartSpec:
    sizes = sorted(gaps.by_size)
    found, x = np.array([gaps.by_size[n] for n in sizes]), logs(sizes)
    least, mean, most, bound = (
        np.column_stack([x, logs(values)])
        for values in (found.min(1), found.mean(1), found.max(1), [_bound(state, n) for n in sizes])
    )
    picture: Picture = [
        Region(shapes.horizontal(0), colour="muted", width=0, fill=0.12),
        Region(shapes.vertical(np.log10(state.n)), colour="focus", width=1),
        Curve(
            bound, colour="warning", width=2.8, legend=SRM_BOUNDS[state.bound].symbol, name="phi"
        ),
        Curve(mean, colour="bad", width=2.8, legend="mean largest gap"),
        Polygon(
            [*least, *most[::-1]], colour="bad", width=0, fill=0.18, legend=f"all {SAMPLES} samples"
        ),
    ]
    right = max(4, np.log10(state.n))
    picture.append(Text((right, 0), "vacuous", (-4, 5), colour="muted"))
    if state.n in sizes:
        at = sizes.index(state.n)
        picture.append(Rings([mean[at]], 5, colour="bad", fill=1))
        if np.isfinite(bound[at, 1]):
            picture.append(Segments([mean[at]], [bound[at]], colour="focus", width=3))
            picture.append(Rings([bound[at]], 5, colour="warning", fill=1))
    top = max(0.6, np.log10(_bound(state, 100)) + 0.4)  # at n = 100 every class is within its range
    up = Axis("|true error − training error|", -0.3 - right / 2, top, "log")
    return ChartSpec(Axis("examples n", 0.93, right + 0.12, "log"), up, picture, "top")
