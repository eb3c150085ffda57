"""The run between the proof's floor and ceiling, on axes that give the run a good share."""

import math
from fractions import Fraction

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Curve, Picture, Polygon, Rings, Text
from statlearn_app.text.markup import Colour
from statlearn_app.text.numbers import upper_equals
from statlearn_core.arrays import Floats
from statlearn_core.learners.novikoff_proof import Squeeze

_MOST_RUNS = 4  # the axis is at most about so many times as long as the run
_LEAST_DECADES = 2  # that a logarithmic axis may be cut to
_MOST_DOTTED = 40  # updates


def is_linear(squeeze: Squeeze) -> bool:
    is_near = squeeze.meeting <= math.log10(_MOST_RUNS * squeeze.updates[-1])
    return is_near and abs(squeeze.gain + squeeze.meeting) < 100


def chart(squeeze: Squeeze, bound: Fraction, updates: int) -> ChartSpec:
    """A distant meeting gets logarithmic axes, and one that is distant even there is cut off."""
    run, linear = np.log10(squeeze.updates), is_linear(squeeze)
    end = min(squeeze.meeting, max(_MOST_RUNS * run[-1], _LEAST_DECADES))

    def places(ks: Floats, heights: Floats) -> Floats:
        both = np.column_stack([ks, heights])
        return np.vstack([(0, 0), 10**both]) if linear else both

    ks = end + 2 * np.log10(np.linspace(0.01, 1, 60)) if linear else np.linspace(0, end, 61)
    floor, ceiling = places(ks, squeeze.floor(ks)), places(ks, squeeze.ceiling(ks))
    picture: Picture = [
        Polygon(np.vstack([floor, ceiling[::-1]]), colour="accent", width=0, fill=0.07),
        Curve(ceiling, colour="weight", width=1.5, dash="dashed", legend="ceiling", on_curve=True),
        Curve(floor, colour="best", width=1.5, dash="dashed", legend="floor", on_curve=True),
    ]
    now = int(np.searchsorted(squeeze.updates, updates))
    curves: list[tuple[Floats, Colour, str]] = [
        (squeeze.length, "weight", "length ‖ŵ‖"),
        (squeeze.along, "best", "progress ŵ·ŵ*"),
    ]
    for heights, colour, name in curves:
        points = places(run, heights)
        picture.append(Curve(points, colour=colour, width=2.5, legend=name, on_curve=True))
        if len(run) <= _MOST_DOTTED:
            picture.append(Rings(points[int(linear) :], 2, colour=colour, fill=1))
        if updates:
            picture.append(Rings([points[now + linear]], 5, colour=colour, fill=1))
    right, top = ceiling[-1]
    if end == squeeze.meeting:
        picture += [
            Rings([ceiling[-1]], 6),
            Text(ceiling[-1], f"k {upper_equals(bound)}", (-8, 8), True),
        ]
    else:
        picture.append(Text(ceiling[-1], f"they meet at k {upper_equals(bound)} →", (-8, 8), True))
    if linear:
        axes = Axis("updates k", 0, 1.05 * right, "whole"), Axis("", 0, 1.2 * top)
    else:
        across, up = max(right, 0.5), max(top - squeeze.gain, 0.5)
        axes = (
            Axis("updates k, on logarithmic axes", -0.03 * across, 1.05 * across, "log"),
            Axis("", squeeze.gain - 0.05 * up, top + 0.2 * up, "log"),
        )
    return ChartSpec(*axes, picture)
