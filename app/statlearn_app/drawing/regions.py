"""A classifier's regions and level curves, traced over what is in view."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from statlearn_app.drawing.shapes import Area, Curve, Picture, Window
from statlearn_core.arrays import Floats

Surface = Callable[[Floats, Floats], Floats]  # scores on a grid, with a row for each y

_CELLS = 9000


def point_by_point(score: Callable[[Floats], Floats]) -> Surface:
    def heights(xs: Floats, ys: Floats) -> Floats:
        grid = np.stack(np.meshgrid(xs, ys), axis=-1)
        return score(grid.reshape(-1, 2)).reshape(grid.shape[:2])

    return heights


def along_the_line(surface: Surface) -> Surface:
    """The scores on the first axis, at every height, so that a number line gets upright bands."""
    return lambda xs, ys: np.repeat(surface(xs, np.zeros(1)), len(ys), axis=0)


def decision_picture(surface: Surface, window: Window, margins: bool) -> Picture:
    """Where the surface is NaN, its sign is unknown, and neither side is drawn."""
    from contourpy import FillType, LineType, contour_generator

    left, right, bottom, top = window
    across = int(np.clip(np.sqrt(_CELLS * (right - left) / (top - bottom)), 20, 400))
    xs, ys = np.linspace(left, right, across), np.linspace(bottom, top, _CELLS // across)
    heights = surface(xs, ys)
    trace: Any = partial(
        contour_generator,
        xs,
        ys,
        line_type=LineType.ChunkCombinedNan,
        fill_type=FillType.OuterOffset,
    )
    tracer = trace(heights)

    def rings(low: float, high: float, traced: Any = tracer) -> list[Floats]:
        outlines, offsets = traced.filled(low, high)
        pairs = zip(outlines, offsets, strict=True)
        return [ring for outline, cuts in pairs for ring in np.split(outline, cuts[1:-1])]

    def level(height: float) -> Floats:
        line = tracer.lines(height)[0][0]
        return np.empty((0, 2)) if line is None else np.asarray(line)

    def sides(start: float, end: float, fill: float) -> Picture:
        return [
            Area(rings(start, end), colour="positive", width=0, fill=fill),
            Area(rings(-end, -start), colour="negative", width=0, fill=fill),
        ]

    # The margin is left pale, so that it shows as a street between the two sides.
    picture: Picture = [
        *([*sides(0, 1, 0.07), *sides(1, np.inf, 0.2)] if margins else sides(0, np.inf, 0.12)),
        Curve(
            level(0), colour="weight", width=2.5, legend="boundary", on_curve=True, name="boundary"
        ),
    ]
    if margins:
        edge = partial(Curve, colour="weight", width=1, dash="dashed", name="margin")
        picture += [edge(level(1), legend="margin’s edge", on_curve=True), edge(level(-1))]
    if (unknown := np.isnan(heights)).any():
        blank = rings(0.01, 2, trace(unknown.astype(float)))
        picture.append(Area(blank, colour="muted", width=0, fill=0.1, legend="too close to tell"))
    return picture
