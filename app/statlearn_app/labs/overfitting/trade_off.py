"""Bias, variance and learning curves, drawn and told."""

import numpy as np

from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Curve, Picture, Region, Rings, Text
from statlearn_app.labs.overfitting.picture import CURVE_NAMES
from statlearn_app.labs.overfitting.state import MOST_DEGREE, State
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_app.text.numbers import counted, short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.trade_off import Decomposition, LearningCurve

_UNKNOWN = Markup(
    "No sample reveals the curve and the noise behind it. Choose an example, whose source is known."
)
NO_PARTS = Verdict(Markup("Bias and noise cannot be known for these points."), _UNKNOWN, "warning")
NO_LEARNING = Verdict(
    Markup("The learning curves cannot be known for these points."), _UNKNOWN, "warning"
)
PARTS_NOTE = Markup(
    "Bias: the average fit misses the source. Variance: fits differ between samples."
)
LEARNING_NOTE = Markup(
    "Each error is an exact average over the noise, for n evenly spaced x from the example's "
    "source.<br><br>A richer class tends to a limit that is as low or lower, but usually needs "
    "more points to get near it. Raise the degree, then λ."
)


def _parts(parts: Decomposition) -> list[tuple[Floats, Colour, str]]:
    return [
        (parts.bias_squared, "negative", "bias²"),
        (parts.variance, "positive", "variance"),
        (np.full(len(parts.true), parts.noise), "muted", "noise"),
        (parts.true, "bad", "sum"),
    ]


def parts_verdict(state: State, parts: Decomposition) -> Verdict:
    def term(value: float) -> str:
        return short(value, 3) if value > 1e-4 * parts.noise else "0"

    *summands, (sums, sum_colour, _) = _parts(parts)
    terms = (
        tint(f"{name} {term(values[state.degree])}", colour) for values, colour, name in summands
    )
    total = tint(term(sums[state.degree]), sum_colour)
    return Verdict(
        Markup(f"{' + '.join(terms)} ≈ {total}"),
        Markup(
            f"That is the average true error of {state.learner}, if the noise is drawn anew at "
            f"these x. The sum is least at degree {parts.true.argmin()}."
        ),
        "accent",
    )


def parts_chart(state: State, parts: Decomposition) -> ChartSpec:
    bottom, top = np.log10(parts.noise) - 1.9, np.log10(parts.true[0]) + 1
    picture: Picture = [Region(shapes.vertical(state.degree), colour="weight", width=1.5)]
    for values, colour, name in _parts(parts):
        points = np.column_stack([np.arange(len(values)), logs(values).clip(bottom - 5, top + 5)])
        width = 3 if name == "sum" else 2
        legend = "" if name == "noise" else name
        named = {"negative": "bias", "positive": "variance"}.get(colour, "")
        picture.append(Curve(points, colour=colour, width=width, legend=legend, name=named))
        picture.append(Rings(points[state.degree :][:1], 3.5, colour=colour, fill=1))
    picture.append(
        Text(
            (max(len(parts.true) - 1, 4), np.log10(parts.noise)), "noise", (-1, -4), colour="muted"
        )
    )
    across = Axis("degree", -0.6, MOST_DEGREE + 0.6, "whole")
    return ChartSpec(across, Axis("mean squared error", bottom, top, "log"), picture, "top")


def learning_verdict(state: State, curve: LearningCurve) -> Verdict:
    assert state.curve
    noise = state.curve.noise**2
    limit = f"With more examples, {state.learner} tends to {short(curve.limit, 3)}"
    if short(curve.limit, 3) == short(noise, 3):
        limit += (
            ", the noise." if curve.limit <= noise * (1 + 1e-9) else ", nearly all of it noise."
        )
    else:
        limit += (
            f": the noise, {short(noise, 3)}, and {short(curve.limit - noise, 3)} "
            "that no curve of this degree avoids."
        )
    if state.size < curve.sizes[0]:
        needed = Markup(
            f"Degree {state.degree} needs {counted(state.degree + 1, 'point')}, or a penalty."
        )
        return Verdict(needed, Markup(limit), "warning")
    at = curve.sizes.searchsorted(state.size)
    training = tint(f"training {short(curve.training[at], 3)}", "positive")
    true = tint(f"true {short(curve.true[at], 3)}", "bad")
    return Verdict(
        Markup(f"Errors at n = {state.size:,}: {training}, {true}."), Markup(limit), "accent"
    )


def learning_chart(state: State, curve: LearningCurve) -> ChartSpec:
    top = max(3.2 * curve.limit, 1.4 * curve.training.max())
    picture: Picture = [Region(shapes.vertical(np.log10(state.size)), colour="focus", width=1)]
    series: tuple[tuple[Floats, Colour, str], ...]
    series = (curve.training, "positive", "training"), (curve.true, "bad", "true")
    for errors, colour, name in series:
        points = np.column_stack([logs(curve.sizes), errors.clip(0, 100 * top)])
        picture.append(
            Curve(points, colour=colour, width=2.8, legend=name, name=CURVE_NAMES[colour])
        )
        picture.append(Rings(points[curve.sizes == state.size], 5, colour=colour, fill=1))
    picture.append(Region(shapes.horizontal(curve.limit), colour="muted", width=1.2, dash="dashed"))
    picture.append(Text((0, curve.limit), "their limit", (2, 6), colour="muted"))
    up = Axis("expected squared error", -0.03 * top, top)
    return ChartSpec(Axis("examples n", -0.05, 3.1, "log"), up, picture)
