"""Cross-validation's bias, and the dependence of its folds, drawn and told."""

import numpy as np

from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Bars, Picture, Region, Rings, Segments, Text
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_core.experiments.repeated_validation import Method, Observed, observed_mean

_NAMES = "2-fold", "10-fold", "leave-one-out"
_TASK = "Each sample is noisy points on a line, and the learner fits at most k intervals."
BIAS_NOTE = Markup(
    f"{_TASK}<br><br>A fold is tested on a fit to the other folds. So on average cross-validation "
    "gives the true error of training on <b>fewer points</b> than you have."
)
OVERLAP_NOTE = Markup(
    f"{_TASK}<br><br>The <b>naive</b> standard error is s/√m, where s is the standard deviation "
    "of one sample's m fold errors. It takes them to be independent.<br><br>In 2-fold the rounds "
    "share no training point, but each trains on the other's test. In "
    "leave-one-out they share all but one."
)


def _fixed(value: float, sign: str = "") -> str:
    return format(value, f"{sign}z.3f").replace("-", "−")


def _bar(at: float, observed: Observed, colour: Colour, legend: str = "") -> Picture:
    value, low, high = observed
    starts = [(at, low), (at - 0.04, low), (at - 0.04, high)]
    ends = [(at, high), (at + 0.04, low), (at + 0.04, high)]
    return [
        Bars(
            np.array([at]), np.array([value]), 0.36, colour=colour, width=0, fill=0.6, legend=legend
        ),
        Segments(starts, ends, width=1.6, legend="95% interval"),
    ]


def _plus_or_minus(observed: Observed, sign: str = "") -> str:
    value, low, high = observed
    return f"{_fixed(value, sign)} ± {np.ceil(500 * (high - low)) / 1000:.3f}"


def bias_verdict(state: State, methods: list[Method]) -> Verdict:
    biases = (
        f"{name} {tint(_fixed(method.bias[0], '+'), 'best')}"
        for name, method in zip(_NAMES, methods, strict=True)
    )
    true = methods[0].true
    return Verdict(
        Markup(f"Bias: {', '.join(biases)}."),
        Markup(
            f"That is the estimate less the true error of the fit to all {state.repeated_size} "
            f"points ({_plus_or_minus(observed_mean(true))}), on average over {len(true):,} "
            "samples."
        ),
        "accent",
    )


def bias_chart(state: State, methods: list[Method]) -> ChartSpec:
    ends, n = np.array([(0, *method.bias) for method in methods]), state.repeated_size
    floor, reach = ends.min(), max(np.ptp(ends), 0.02)
    picture: Picture = [Region(shapes.horizontal(0), colour="bad", legend="no bias")]
    for at, (name, method) in enumerate(zip(_NAMES, methods, strict=True)):
        picture += [
            *_bar(at, method.bias, "best"),
            Text((at, ends[at].max()), _plus_or_minus(method.bias, "+"), (0, 8)),
            Text((at, floor - 0.03 * reach), name, (0, -1), True),
            Text(
                (at, floor - 0.12 * reach),
                f"trains on {n - n // method.folds}",
                (0, -1),
                colour="muted",
            ),
        ]
    up = Axis("estimate − true error", floor - 0.25 * reach, floor + 1.3 * reach)
    return ChartSpec(Axis("", -0.55, 2.55, "bare"), up, picture, "top")


def overlap_verdict(state: State, methods: list[Method]) -> Verdict:
    n, tenfold = state.repeated_size, methods[1]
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


def overlap_strip(state: State) -> ChartSpec:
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
    return ChartSpec(Axis("", -0.24, 1.02, "bare"), Axis("", 0, 4.6, "bare"), picture, "top")


def overlap_chart(methods: list[Method]) -> ChartSpec:
    top = max(0.01, *(max(method.spread[2], method.naive_spread[2]) for method in methods))
    picture: Picture = []
    for at, (name, method) in enumerate(zip(_NAMES, methods, strict=True)):
        pair: tuple[tuple[float, Observed, Colour, str], ...] = (
            (at - 0.2, method.naive_spread, "muted", "naive"),
            (at + 0.2, method.spread, "best", "real"),
        )
        for place, observed, colour, legend in pair:
            picture += _bar(place, observed, colour, legend)
            picture.append(Text((place, observed[2]), _fixed(observed[0]), (0, 5)))
        picture.append(Text((at, 0), name, (0, -5), True))
    up = Axis("standard error", -0.18 * top, 1.45 * top)
    return ChartSpec(Axis("", -0.55, 2.55, "bare"), up, picture, "top")
