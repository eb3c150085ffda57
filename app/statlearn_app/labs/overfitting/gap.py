"""The largest gap between true and training error in a class, beside its bound."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Ties
from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Picture, Polygon, Region, Rings, Segments, Text
from statlearn_app.labs.overfitting.common.bound import CURVE, SETTINGS, guarantee, side, symbol
from statlearn_app.labs.overfitting.common.charts import SAMPLING, Quantity, picking
from statlearn_app.labs.overfitting.common.numbers import Columns, numbers_export
from statlearn_app.labs.overfitting.common.sides import term
from statlearn_app.labs.overfitting.state import State, example
from statlearn_app.text.digits import Fixed
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_app.text.numbers import counted, percent, short
from statlearn_core.arrays import Floats
from statlearn_core.estimation import binomial_interval, mean_interval
from statlearn_core.theory.largest_gap import SAMPLES, sampled_gaps
from statlearn_core.theory.structural_risk import confidence

_SIZES = 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000
_GAP: Colour = "ink"


@dataclass(frozen=True, eq=False)
class Gaps:
    by_size: dict[int, Floats]  # the largest gap of each sample


Now = Showing[State, Gaps]


def _analyse(state: State, _previous: Gaps | None) -> Iterator[Gaps]:
    found: dict[int, Floats] = {}
    for n in sorted({*_SIZES, state.n}, key=lambda n: (n not in _SIZES, n)):
        found[n] = sampled_gaps(state.union, n, state.k, state.seed)
        if len(found) > 5:  # the first few take no time
            yield Gaps(dict(found))


def _bound(state: State, n: int) -> float:
    return confidence(state.bound, n, state.k, state.delta)


def _verdict(now: Now) -> Verdict:
    state, gaps = now.state, now.result
    if gaps is None:
        return SAMPLING
    if state.n not in gaps.by_size:
        return Verdict(Markup("Searching the class…"), is_pending=True)
    found, bound = gaps.by_size[state.n], _bound(state, state.n)
    gap = f"The largest gap averages {short(found.mean(), Fixed(3))}"
    allows = f"allows {guarantee(bound)}" if bound < 1 else "says nothing"
    detail = f"That is the mean over {SAMPLES} samples of {state.n:,} examples. "
    if bound >= 1:
        detail += "No gap can exceed 1, and the VC bound is no lower than that."
    else:
        detail += (
            f"The VC bound is {short(bound / found.mean(), Fixed(2))} times as large. It failed on "
            f"{int((found > bound).sum()) or 'none'} of them, and δ allows "
            f"{percent(state.delta, 15)}."
        )
    limit = tint(f"the bound {allows}", "warning")
    return Verdict(Markup(f"{gap}; {limit}."), Markup(detail), "accent")


def _chart(state: State, gaps: Gaps) -> ChartSpec:
    sizes = sorted(gaps.by_size)
    found, x = np.array([gaps.by_size[n] for n in sizes]), logs(sizes)
    least, mean, most, bound = (
        np.column_stack([x, logs(values)])
        for values in (found.min(1), found.mean(1), found.max(1), [_bound(state, n) for n in sizes])
    )
    picture: Picture = [
        Region(shapes.horizontal(0), colour="muted", width=0, fill=0.12),
        Region(shapes.vertical(np.log10(state.n)), colour="focus", width=1),
        Polygon([*least, *most[::-1]], colour=_GAP, width=0, fill=0.13),
        Quantity(f"{symbol(state)}, the bound", "warning", "phi").curve(bound),
        Quantity("mean largest gap", _GAP).curve(mean),
    ]
    right = max(4, np.log10(state.n))
    remark = "a bound up here says nothing"
    picture.append(Text((right, 0), remark, (-4, 6), keeps_side="up", colour="muted"))
    if state.n in sizes:
        at = sizes.index(state.n)
        picture.append(Rings([mean[at]], 5, colour=_GAP, fill=1))
        if np.isfinite(bound[at, 1]):
            picture.append(Segments([mean[at]], [bound[at]], colour="focus", width=3))
            picture.append(Rings([bound[at]], 5, colour="warning", fill=1))
    top = max(0.6, np.log10(_bound(state, 100)) + 0.4)  # at n = 100 every class is within its range
    up = Axis("gap between true and training error", -0.3 - right / 2, top, "log")
    return ChartSpec(Axis("examples n", 0.93, right + 0.12, "log"), up, picture)


def _picture(now: Now) -> ui.Part:
    chart = _chart(now.state, now.result) if now.result else None
    return ui.Chart("Largest gap", chart, picking(now.state, "n", is_log=True))


def _precision(now: Now) -> Markup | None:
    """How well the samples fix the verdict's numbers. It is hidden whenever they are."""
    state, gaps = now.state, now.result
    if gaps is None or state.n not in gaps.by_size or "verdict" in now.presentation.hidden:
        return None
    found, bound = gaps.by_size[state.n], _bound(state, state.n)
    low, high = mean_interval(found)
    words = f"With 95% confidence, the mean is right to ±&nbsp;{short((high - low) / 2, Fixed(2))}."
    if bound < 1:
        above = int((found > bound).sum())
        least, most = binomial_interval(above, SAMPLES)
        words += (
            f" With {counted(above, 'failure')} in {SAMPLES}, the bound's chance of failing is "
            f"{percent(least, Fixed(2), ROUND_FLOOR)} to {percent(most, Fixed(2), ROUND_CEILING)}."
        )
    return Markup(words)


def _side(now: Now) -> ui.Part:
    return side(
        Markup("A rule says + on at most k intervals of a line, so the VC dimension is 2k."),
        term(
            "The largest gap",
            _GAP,
            f"of any such rule is found exactly. The band holds all {SAMPLES} samples.",
        ),
        term(f"The bound, {symbol(now.state)},", "warning", "may fail on a share δ of samples."),
        _precision(now),
    )


def _columns(state: State, gaps: Gaps) -> Columns:
    sizes = sorted(gaps.by_size)
    found = np.array([gaps.by_size[n] for n in sizes])
    low, high = np.transpose([mean_interval(row) for row in found])
    return {
        "n": sizes,
        "vc_term": [_bound(state, n) for n in sizes],
        "mean_gap": found.mean(axis=1),
        "low_95": low,
        "high_95": high,
        "least_gap": found.min(axis=1),
        "most_gap": found.max(axis=1),
    }


PAGE = Page[State, Gaps](
    title="Generalisation gap",
    question=Markup("How far can the true error be from the training error?"),
    keywords=(
        "generalization gap",
        "uniform convergence",
        "largest gap",
        "uniform deviation",
        "how tight is the VC bound",
        "loose bound",
        "vacuous bound",
    ),
    taught_in="A trap: “the gap will be about Φ”",
    where={"page": "srm", "srm_topic": "gap"},
    example=example,
    inputs=lambda state: (state.union, state.seed, state.n, state.k),
    analyse=_analyse,
    verdict=_verdict,
    picture=_picture,
    side=_side,
    exports=[numbers_export(_columns)],
    ties=Ties(SETTINGS, (CURVE,)),
    code=["bounds"],
)
