"""How far cross-validation can be trusted: three ways to do it, repeated on many samples."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Ties
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Area, Picture, Segments, Text
from statlearn_app.labs.overfitting.common import sides, ties
from statlearn_app.labs.overfitting.common.charts import ESTIMATE, SAMPLING, TRUE
from statlearn_app.labs.overfitting.common.numbers import Columns, numbers_export
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_core.experiments.repeated_validation import Method, Observed, observed_mean, repeat

Methods = list[Method]
Now = Showing[State, Methods]

_NAMES = "2-fold", "10-fold", "leave-one-out"
_HEADERS = "2_fold", "10_fold", "leave_one_out"
_NOTES = (
    Markup("Each sample is noisy labels on a line, and the learner fits at most k intervals."),
    sides.term(
        "Bias", TRUE.colour, "is the mean estimate less the mean true error. Each ± is at 95%."
    ),
    sides.term("The real spread", ESTIMATE.colour, "is the estimate's standard deviation."),
    sides.term(
        "The folds suggest",
        "muted",
        "s/√m, where s is the standard deviation of the m folds' errors. That standard error "
        "takes the rounds to be independent, but they share data.",
    ),
)


def _inputs(state: State) -> object:
    return state.union, state.seed, state.repeated_size, state.k


def _analyse(state: State, _previous: Methods | None) -> Iterator[Methods]:
    return repeat(state.union, state.repeated_size, state.k, state.seed)


def _three_places(value: float, sign: str = "") -> str:
    return format(value, f"{sign}z.3f").replace("-", "−")


def _plus_or_minus(observed: Observed, sign: str = "") -> str:
    value, low, high = observed
    return f"{_three_places(value, sign)} ± {np.ceil(500 * (high - low)) / 1000:.3f}"


def _verdict(now: Now) -> Verdict:
    """It claims a difference only where the 95% intervals show one."""
    if now.result is None:
        return SAMPLING
    n, tenfold = now.state.repeated_size, now.result[1]
    bias, bias_low, bias_high = tenfold.bias
    real, real_low, real_high = tenfold.spread
    naive, naive_low, naive_high = tenfold.naive_spread
    if bias_low <= 0 <= bias_high:
        level = "is right on average"
    else:
        level = f"runs {'a little ' if abs(bias) < real / 4 else ''}{'high' if bias > 0 else 'low'}"
    if naive and (real_low > naive_high or real_high < naive_low):
        spread, times = "more than" if real > naive else "less than", f"{real / naive:.2f} times"
    else:
        spread, times = "as", "about"
    return Verdict(
        Markup(f"10-fold {level}, and varies {spread} its folds suggest."),
        Markup(
            f"Each round trains on only {n - n // 10} of the {n} points, and the bias is "
            f"{tint(_three_places(bias, '+'), TRUE.colour)}. Any two rounds share {n - 2 * n // 10} "
            f"of them, and the estimate varies {times} as much as it would if they were independent."
        ),
        "accent",
    )


def _histogram(method: Method, n: int, floor: float, scale: float) -> Area:
    """An estimate is a count of errors over n, so each possible value has a bar."""
    counts = np.bincount(np.rint(method.estimates * n).astype(int))
    bars = [
        np.column_stack([(errors + np.array([-1, -1, 1, 1]) * 0.43) / n, [0, count, count, 0]])
        for errors, count in enumerate(counts.tolist())
        if count
    ]
    rings = [bar * (1, scale) + (0, floor) for bar in bars]
    return Area(rings, colour=ESTIMATE.colour, width=0, fill=0.4)


def _row(name: str, method: Method, n: int, floor: float, scale: float, left: float) -> Picture:
    """One method's estimates, with its words on the left and its two spreads below."""
    mean, true = method.estimates.mean(), method.true.mean()
    picture: Picture = [
        _histogram(method, n, floor, scale),
        Text((left, floor + 0.42), name, (8, 0), True),
        Text(
            (left, floor + 0.25),
            f"trains on {n - n // method.folds} of {n}",
            (8, 0),
            colour="muted",
        ),
        Text(
            (left, floor + 0.08), f"bias {_plus_or_minus(method.bias, '+')}", (8, 0), colour="bad"
        ),
        Segments([(mean, floor - 0.26)], [(mean, floor + 0.56)], colour=ESTIMATE.colour),
        Segments([(true, floor + 0.56)], [(mean, floor + 0.56)], colour=TRUE.colour, width=5),
    ]
    spreads: tuple[tuple[str, Observed, Colour, float], ...] = (
        ("real spread", method.spread, ESTIMATE.colour, floor - 0.1),
        ("folds suggest", method.naive_spread, "muted", floor - 0.26),
    )
    for words, spread, colour, height in spreads:
        ends = [(mean - spread[0], height), (mean + spread[0], height)]
        picture += [
            Segments(ends[:1], ends[1:], colour=colour, width=4),
            Text((left, height), f"{words} {_plus_or_minus(spread)}", (8, 0), colour=colour),
        ]
    return picture


def _chart(state: State, methods: Methods) -> ChartSpec:
    n, true = state.repeated_size, observed_mean(methods[0].true)
    largest = max(np.quantile(method.estimates, 0.999) for method in methods)
    right = max(np.ceil(10 * largest), 2) / 10
    left = -0.42 * right
    tallest = max(
        np.unique(np.rint(one.estimates * n), return_counts=True)[1].max() for one in methods
    )
    picture: Picture = []
    for at, (name, method) in enumerate(zip(_NAMES, methods, strict=True)):
        picture += _row(name, method, n, 2.4 - at, 0.5 / tallest, left)
    picture += [
        Segments([(true[0], 0)], [(true[0], 3.06)], colour=TRUE.colour),
        Text((true[0], 3.06), f"mean true error {_plus_or_minus(true)}", (0, 6), colour="bad"),
    ]
    title = f"cross-validation's estimate, on each of {len(methods[0].true):,} samples"
    return ChartSpec(Axis(title, left, 1.03 * right), Axis("", 0, 3.28, "bare"), picture)


def _picture(now: Now) -> ui.Part:
    return ui.Chart("Estimates", _chart(now.state, now.result) if now.result else None)


def _side(_now: Now) -> ui.Part:
    form = ui.form(sides.line_with_seed("repeated_size"), "k", "intervals", "noise")
    return sides.side(form, *_NOTES)


def _columns(_state: State, methods: Methods) -> Columns:
    true = methods[0].true
    columns: dict[str, ArrayLike] = {"sample": np.arange(len(true)) + 1, "true_error": true}
    for name, method in zip(_HEADERS, methods, strict=True):
        columns[f"estimate_{name}"] = method.estimates
        columns[f"naive_standard_error_{name}"] = np.sqrt(method.naive_variances)
    return columns


PAGE = Page[State, Methods](
    title="Trusting validation",
    question=Markup("How far can cross-validation's estimate of the error be trusted?"),
    keywords=(
        "bias of cross-validation",
        "variance of cross-validation",
        "standard error",
        "error bars",
        "dependent folds",
        "how many folds",
        "pessimistic estimate",
    ),
    taught_in="How far to trust cross-validation",
    where={"page": "validation", "validation_topic": "bias"},
    also_where=[{"page": "validation", "validation_topic": "overlap"}],
    inputs=_inputs,
    analyse=_analyse,
    verdict=_verdict,
    picture=_picture,
    side=_side,
    exports=[numbers_export(_columns)],
    ties=Ties(ties.UNION_SETTINGS),
    code=["cross_validation"],
)
