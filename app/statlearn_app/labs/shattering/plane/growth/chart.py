"""Counts of labellings against the number of points. Heights are log₁₀."""

import math

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Curve, Picture, Region, Rings, Text, vertical
from statlearn_app.labs.shattering.classes.base import ShownClass
from statlearn_app.labs.shattering.common.log_curve import log_curve
from statlearn_app.text.markup import Colour
from statlearn_core.theory.growth import log10_sauer_power, sauer_sum

_CLASS_COLOURS: tuple[Colour, ...] = ("weight", "focus")


def growth_chart(counts: dict[ShownClass, list[int]]) -> ChartSpec:
    """The first class is the one under study, and gets its bounds."""
    first = next(iter(counts))
    vc_dim = first.maths.vc_dim
    most = max(2 * (vc_dim or 3) + 3, *map(len, counts.values()))
    sizes = range(1, most + 1)
    picture: Picture = [
        Curve(
            log_curve(lambda n: 1 << n, sizes), colour="ink", width=1.5, legend="2ⁿ", name="total"
        )
    ]
    top = most * math.log10(2)
    if vc_dim is not None:
        power = [(n, log10_sauer_power(n, vc_dim)) for n in range(vc_dim, most + 1)]
        sauer = log_curve(lambda n: sauer_sum(n, vc_dim), sizes)
        top = power[-1][1]
        picture += [
            Region(vertical(vc_dim + 1), colour="bad", width=1),
            Text((vc_dim + 1, 1.12 * top), f"break point {vc_dim + 1}", (6, -6), colour="bad"),
            Curve(power, colour="warning", dash="dotted", legend="(en/d)ᵈ"),
            Curve(sauer, colour="best", width=4, legend="Sauer's sum", name="sauer"),
        ]
    for (shown, own), colour in zip(counts.items(), _CLASS_COLOURS, strict=False):
        second = shown is not first
        dots = np.column_stack([np.arange(1, len(own) + 1), np.log10(own)])
        legend = "second class" if second else "on your points"
        picture.append(Rings(dots, 4 if most <= 30 else 1.5, colour=colour, fill=1, legend=legend))
        if shown.maths.growth(most):
            growth = log_curve(shown.maths.growth, sizes)
            legend, name = ("its growth", "") if second else ("growth", "growth")
            picture.append(Curve(growth, colour=colour, legend=legend, name=name))
        top = max(top, math.log10(max(own, default=1)))
    across = Axis("points n", 0.5, most + 0.5, "whole")
    return ChartSpec(across, Axis("labellings", -0.03 * top, 1.12 * top, "log"), picture)
