"""The coins of one trial, and the chances that the first and the best are off by more than ε."""

import math

import numpy as np
from numpy.typing import ArrayLike

from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec, logs
from statlearn_app.drawing.shapes import Bars, Curve, Picture, Region, Rings, Segments, Text
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import Colour
from statlearn_app.text.numbers import short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.coins import Coins, Tosses

COLOURS: tuple[Colour, Colour] = ("positive", "negative")


def _reach(game: Coins) -> float:
    """An ε past which hardly any coin goes."""
    return min(0.5, math.sqrt(math.log(2000 * game.coins) / (2 * game.flips)))


def frequencies(game: Coins, last: Tosses) -> Picture:
    """The frequencies of heads, across the unit square."""
    values, counts = np.unique(last.heads, return_counts=True)
    reach, (first, lowest) = _reach(game), last.row

    def across(heads: ArrayLike) -> Floats:
        return (np.asarray(heads, dtype=np.float64) / game.flips - 0.5) / (2 * reach) + 0.5

    heights = np.maximum(0.7 * counts / counts.max(), 0.008)
    breadth = max(0.8 / game.flips / (2 * reach), 0.006)
    picture: Picture = [
        Bars(across(values), heights, min(breadth, 0.15), colour="muted", width=0, fill=0.45),
        Segments([(0, 0)], [(1, 0)], colour="muted", width=1),
        *(
            Text((at, 0), short(0.5 + (2 * at - 1) * reach, 2), (0, -8), colour="muted")
            for at in (0, 0.5, 1)
        ),
    ]
    for heads, colour, name, top in zip(
        (first, lowest), COLOURS, ("first", "best"), (0.78, 0.9), strict=True
    ):
        x = float(across(heads))
        picture += [
            Segments([(x, 0)], [(x, top)], colour=colour),
            Text((x, top), name, (0, 5), colour=colour),
        ]
    return picture


def chances(state: State, game: Coins, rows: Floats) -> ChartSpec:
    reach = max(_reach(game), state.deviation)
    fine, coarse = (np.linspace(0, reach, count).round(6) for count in (150, 20))
    exact, bounds = (
        np.array([f(e) for e in fine.tolist()]) for f in (game.exact_tails, game.bounds)
    )
    picture: Picture = [
        Region(shapes.horizontal(0), colour="warning", width=0, fill=0.1),
        Region(shapes.vertical(state.deviation), colour="focus", width=1),
    ]
    for column, (colour, name) in enumerate(
        zip(COLOURS, ("Hoeffding", "union bound"), strict=True)
    ):
        coin = ("first", "best")[column]
        seen = [game.deviates(rows[:, column], e).mean() for e in coarse.tolist()]
        bound = np.column_stack([fine, logs(bounds[:, column])])
        picture += [
            Curve(bound, colour=colour, dash="dashed", legend=name, name=coin),
            Curve(
                np.column_stack([fine, logs(exact[:, column])]), colour=colour, width=1.5, name=coin
            ),
            Rings(np.column_stack([coarse, logs(seen)]), 3, colour=colour, fill=1),
        ]
    picture += [
        Segments([], [], width=1.5, legend="exact"),
        Rings([], 3, fill=1, legend="observed"),
    ]
    up = Axis("chance of being off by over ε", -3.4, math.log10(2 * game.coins) + 0.3, "log")
    return ChartSpec(Axis("ε", 0, reach * 1.03), up, picture)
