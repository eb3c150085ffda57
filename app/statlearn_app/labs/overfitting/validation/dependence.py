"""How the overlap of cross-validation's rounds makes their spread a poor standard error."""

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Picture, Rings, Segments, Text
from statlearn_app.labs.overfitting.common.charts import SAMPLING, under_sample
from statlearn_app.labs.overfitting.state import State
from statlearn_app.labs.overfitting.validation import repeating
from statlearn_app.labs.overfitting.validation.repeating import (
    NAMES,
    Methods,
    Now,
    bar,
    three_places,
)
from statlearn_app.text.markup import Colour, Markup, Verdict
from statlearn_core.experiments.repeated_validation import Observed

_NOTE = Markup(
    "The <b>naive</b> standard error is s/√m, where s is the standard deviation "
    "of one sample's m fold errors. It takes them to be independent.<br><br>In 2-fold the rounds "
    "share no training point, but each trains on the other's test. In "
    "leave-one-out they share all but one."
)


def _verdict(now: Now) -> Verdict:
    if now.result is None:
        return SAMPLING
    n, tenfold = now.state.repeated_size, now.result[1]
    (real, real_low, real_high), (naive, naive_low, naive_high) = (
        tenfold.spread,
        tenfold.naive_spread,
    )
    if naive and (real_low > naive_high or real_high < naive_low):
        headline = Markup(f"10-fold varies {real / naive:.2f} times as much as its folds say.")
    else:
        headline = Markup("Here 10-fold varies about as much as its folds say.")
    return Verdict(
        headline,
        Markup(
            f"Its folds are not independent: any two rounds share {n - 2 * n // 10} training "
            f"points. Measured on {len(tenfold.true):,} samples of {n}."
        ),
        "accent",
    )


def _strip(state: State) -> ChartSpec:
    n = state.repeated_size
    x, tenth = (np.arange(n) + 0.5) / n, n // 10
    picture: Picture = []
    for fold, height in enumerate((2.6, 1.6)):
        points, held = np.column_stack([x, np.full(n, height)]), np.arange(n) // tenth == fold
        radius = min(5, 130 / n)
        picture += [
            Rings(points[held], radius, colour="negative", width=1.3, legend="tested"),
            Rings(points[~held], radius, colour="positive", width=0, fill=1, legend="trained on"),
            Text((0, height), f"round {fold + 1}", (-6, 0), colour="muted"),
        ]
    picture += [
        Segments([(0.2, 1)], [(1, 1)], colour="positive"),
        Text((0.6, 1), f"both train on these {n - 2 * tenth}", (0, -3), colour="positive"),
    ]
    return ChartSpec(Axis("", -0.24, 1.02, "bare"), Axis("", 0, 4.6, "bare"), picture)


def _chart(methods: Methods) -> ChartSpec:
    top = max(0.01, *(max(method.spread[2], method.naive_spread[2]) for method in methods))
    picture: Picture = []
    for at, (name, method) in enumerate(zip(NAMES, methods, strict=True)):
        pair: tuple[tuple[float, Observed, Colour, str], ...] = (
            (at - 0.2, method.naive_spread, "muted", "naive"),
            (at + 0.2, method.spread, "best", "real"),
        )
        for place, observed, colour, legend in pair:
            picture += bar(place, observed, colour, legend)
            picture.append(Text((place, observed[2]), three_places(observed[0]), (0, 5)))
        picture.append(Text((at, 0), name, (0, -5), True))
    up = Axis("standard error", -0.18 * top, 1.45 * top)
    return ChartSpec(Axis("", -0.55, 2.55, "bare"), up, picture)


def _picture(now: Now) -> ui.Part:
    strip, chart = (_strip(now.state), _chart(now.result)) if now.result else (None, None)
    return under_sample(strip, ui.Chart("Dependence", chart))


PAGE = repeating.page("Dependence", "overlap", _verdict, _picture, _NOTE)
