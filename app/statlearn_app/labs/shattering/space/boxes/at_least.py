"""The 2N points ±eᵢ, with the box for their labels."""

from functools import partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import Markers, Picture, Rings, Text
from statlearn_app.labs.shattering.common.variants import Variant
from statlearn_app.labs.shattering.space import common
from statlearn_app.labs.shattering.space.boxes import lines
from statlearn_app.labs.shattering.space.flipping import HINT, Flipping
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Cell, Markup, Verdict, label_colour, label_sign, tint
from statlearn_app.text.numbers import counted, short, subscript, vector
from statlearn_core.arrays import Floats
from statlearn_core.theory.boxes import Box, box_for

Now = Showing[State, Box]

_HEADERS = ("point", "x", "y", "the box's side")
_PROOF = {
    "Take any labels": Markup(
        "The points eᵢ and −eᵢ are one step along axis i, either way. On every other axis they "
        "are at 0."
    ),
    "Set each side": Markup(
        f"On axis i, end {tint('<b>the box</b>', 'weight')} at 1.5 if eᵢ is +, and otherwise at "
        "0.5. Do the same for −eᵢ, at −1.5 or −0.5."
    ),
    "Check each point": Markup(
        "Every interval holds 0, so only a point's own side can shut it out. "
        "<b>So these 2N points are shattered.</b>"
    ),
}
_MOST_SPELLED = 5


def _points(state: State) -> Flipping:
    return Flipping(state, 2 * state.dimension)


def _place(at: int) -> tuple[int, int]:
    """A point's axis, and its coordinate there."""
    return at // 2, 1 if at % 2 else -1


def _name(at: int) -> str:
    axis, x = _place(at)
    return f"{'−' if x < 0 else ''}e{subscript(axis + 1)}"


def _verdict(state: State, box: Box | None) -> Verdict:
    if box is None:
        return Verdict(Markup("Finding the box…"), is_pending=True)
    points, sides = _points(state), lines.written([(float(a), float(b)) for a, b in box])
    return Verdict(
        Markup(f"In {counted(len(box), 'dimension')}, boxes shatter these {points.count} points."),
        Markup(
            f"For this labelling, take {tint(sides, 'weight')}, and likewise for all "
            f"{points.total}. So the VC dimension is at least 2N&nbsp;=&nbsp;{points.count}."
        ),
        "good",
    )


def _axes(state: State) -> range:
    return lines.axes_around(_points(state).ringed // 2, state.dimension)


def _chart(state: State, box: Box | None) -> ChartSpec:
    points, axes = _points(state), _axes(state)
    shown = range(2 * axes.start, 2 * axes.stop)
    xy = np.array([(x, -axis) for axis, x in map(_place, shown)], dtype=float)
    picture: Picture = [lines.bar(axis, *map(float, box[axis])) for axis in axes] if box else []
    if state.dimension > 1:
        picture += [
            Rings([(0, -axis) for axis in axes], 4, colour="muted", fill=1),
            Text((0, -axes[0]), "all the other points", (0, 16), colour="muted"),
        ]
    picture += [
        Markers(xy, np.array(points.labels)[shown], 9),
        Rings(xy[[points.ringed - shown.start]], 15, colour="focus", for_the_mouse=True),
        *(Text(place, _name(at), (17, 9), bold=True) for place, at in zip(xy, shown, strict=True)),
    ]
    return lines.chart(axes, state.dimension, (-1.8, 1.8), picture)


def _row(state: State, box: Box | None, at: int) -> list[Cell]:
    (axis, x), label = _place(at), _points(state).labels[at]
    coordinate = f"x{subscript(axis + 1)}"
    point = f"{coordinate} = {short(x)}, the rest 0"
    if state.dimension <= _MOST_SPELLED:
        point = vector([x if other == axis else 0 for other in range(state.dimension)])
    side = f"{coordinate} {'≤' if x > 0 else '≥'} {short(box[axis][x > 0])}" if box else ""
    return [
        Cell(_name(at)),
        Cell(point),
        Cell(f"{label_sign(label)}1", label_colour(label)),
        Cell(side, "weight"),
    ]


def _handling(state: State) -> common.Handling:
    def nearest(place: Floats, _frame: Frame) -> int:
        return 2 * lines.axis_at(place[1], _axes(state)) + int(place[0] > 0)

    return common.Handling(nearest, _points(state).ring_and_flip)


def _picture(now: Now) -> ui.Part:
    return common.points_picture(now, _chart(now.state, now.result), _handling(now.state), _PROOF)


def _side(now: Now) -> ui.Part:
    points, cells = _points(now.state), partial(_row, now.state, now.result)
    rows = ui.Rows(_HEADERS, points.count, cells, points.ringed, {0: 3.6, 2: 2.2, 3: 8})
    table = common.points_table(rows, _handling(now.state))
    return ui.column(ui.form("space_class", "dimension"), points.button(), (table, 1))


VARIANT = Variant[Box](
    question=Markup("Can axis-aligned boxes in N dimensions shatter 2N points?"),
    inputs=lambda state: _points(state).labels,
    solve=lambda state: box_for(_points(state).labels),
    verdict=_verdict,
    picture=_picture,
    side=_side,
    hint=HINT,
    step=lambda state, count: _points(state).step(count),
)
