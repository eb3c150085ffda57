"""The sample with its intervals, and the errors and the bound against k."""

import numpy as np

from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Curve, Markers, Picture, Region, Rings, Segments, Text
from statlearn_app.labs.overfitting.common.charts import CURVE_NAMES
from statlearn_app.labs.overfitting.srm.choice.narration import METHOD_COLOURS
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Colour
from statlearn_core.arrays import Floats
from statlearn_core.theory.structural_risk import MOST_INTERVALS, SRM_BOUNDS, Study

_MOST_SHOWN = 600
_TOP = 1.25


def sample_strip(state: State, study: Study) -> ChartSpec:
    step = len(study.x) // _MOST_SHOWN + 1
    x, labels = study.x[::step], study.labels[::step]
    jitter = np.arange(len(x)) * 0.618 % 1 * 0.7
    picture: Picture = [Markers(np.column_stack([x, 2.9 + labels * 0.5 + jitter]), labels, 2.2)]
    unions: tuple[tuple[Floats, Colour, str, float], ...] = (
        (study.target, "ink", "truth", 1.6),
        (study.unions[state.k - 1], "focus", f"k = {state.k}", 0.6),
    )
    for ends, colour, name, height in unions:
        places = np.column_stack([ends, np.full(len(ends), height)])
        picture += [
            Segments(places[::2], places[1::2], colour=colour, width=5),
            Text((0, height), name, (-8, 0), colour=colour),
        ]
    picture.append(Text((0, 3.25), "sample" if step == 1 else "a part", (-8, 0), colour="muted"))
    return ChartSpec(Axis("", -0.12, 1.01), Axis("", 0, 4.4, "bare"), picture)


def risk_chart(state: State, study: Study) -> ChartSpec:
    ks = np.arange(1, MOST_INTERVALS + 1)
    top = min(_TOP, 1.45 * max(study.guaranteed.max(), study.true.max()))
    vacuous = ([(1, 0, 0.5 - k), (-1, 0, k + 0.5)] for k in ks[study.guaranteed >= 1].tolist())
    picture: Picture = [
        Region(strip, colour="warning", width=0, fill=0.14, legend="vacuous") for strip in vacuous
    ]
    picture.append(Region(shapes.vertical(state.k), colour="focus", width=1))
    series: tuple[tuple[Floats, Colour, str], ...] = (
        (study.training, "positive", "training error"),
        (study.confidence, "warning", SRM_BOUNDS[state.bound].symbol),
        (study.guaranteed, "weight", "their sum"),
        (study.validation, "best", "cross-validated"),
        (study.true, "bad", "true error"),
    )
    for errors, colour, name in series:
        width = 1.2 if colour in ("warning", "best") else 2.8
        picture.append(
            Curve(
                np.column_stack([ks, errors]),
                colour=colour,
                width=width,
                legend=name,
                name=CURVE_NAMES[colour],
            )
        )
    heights = {"ERM": study.training, "SRM": study.guaranteed, "CV": study.validation}
    for method, k in study.choices.items():
        if k:
            at, colour = (k, heights[method][k - 1]), METHOD_COLOURS[method]
            offset = (0, 12) if method == "SRM" else (-8, -10) if method == "CV" else (0, -12)
            picture += [
                Rings([at], 6, colour=colour, fill=1),
                Text(at, method, offset, True, colour=colour),
            ]
    across = Axis("intervals k", 0.5, MOST_INTERVALS + 0.5, "whole")
    return ChartSpec(across, Axis("error", -0.08 * top, top), picture)
