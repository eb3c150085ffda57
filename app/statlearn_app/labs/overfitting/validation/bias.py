"""How far cross-validation's estimate lies from the true error, on average."""

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Picture, Region, Text
from statlearn_app.labs.overfitting.common.charts import SAMPLING
from statlearn_app.labs.overfitting.state import State
from statlearn_app.labs.overfitting.validation import repeating
from statlearn_app.labs.overfitting.validation.repeating import (
    NAMES,
    Methods,
    Now,
    bar,
    three_places,
)
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_core.experiments.repeated_validation import Observed, observed_mean

_NOTE = Markup(
    "A fold is tested on a fit to the other folds. So on average cross-validation "
    "gives the true error of training on <b>fewer points</b> than you have."
)


def _plus_or_minus(observed: Observed, sign: str = "") -> str:
    value, low, high = observed
    return f"{three_places(value, sign)} ± {np.ceil(500 * (high - low)) / 1000:.3f}"


def _verdict(now: Now) -> Verdict:
    state, methods = now.state, now.result
    if methods is None:
        return SAMPLING
    biases = (
        f"{name} {tint(three_places(method.bias[0], '+'), 'best')}"
        for name, method in zip(NAMES, methods, strict=True)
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


def _chart(state: State, methods: Methods) -> ChartSpec:
    ends, n = np.array([(0, *method.bias) for method in methods]), state.repeated_size
    floor, reach = ends.min(), max(np.ptp(ends), 0.02)
    picture: Picture = [Region(shapes.horizontal(0), colour="bad", legend="no bias")]
    for at, (name, method) in enumerate(zip(NAMES, methods, strict=True)):
        picture += [
            *bar(at, method.bias, "best"),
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
    return ChartSpec(Axis("", -0.55, 2.55, "bare"), up, picture)


def _picture(now: Now) -> ui.Part:
    return ui.Chart("Its bias", _chart(now.state, now.result) if now.result else None)


PAGE = repeating.page("Its bias", "bias", _verdict, _picture, _NOTE)
