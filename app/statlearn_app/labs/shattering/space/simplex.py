"""The origin and the unit vectors, with the hyperplane for their labels."""

from functools import partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import (
    Markers,
    Picture,
    Region,
    Rings,
    Segments,
    Text,
    horizontal,
    marker_radius,
    shaded_sides,
)
from statlearn_app.labs.shattering.common.variants import Variant
from statlearn_app.labs.shattering.space import common
from statlearn_app.labs.shattering.space.flipping import HINT, Flipping
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Cell, Markup, Verdict, label_colour, label_sign, tint
from statlearn_app.text.numbers import counted, factor, short, subscript, vector
from statlearn_core.arrays import Floats
from statlearn_core.theory.radon import hyperplane_for

Now = Showing[State, int]

_HEADERS = ("point", "x", "y", "score w·x + b")
_PROOF = {
    "Take any labels": Markup(
        "The origin gets y₀. Each unit vector eᵢ, which is one step along axis i, gets yᵢ. "
        "A label is +1 or −1."
    ),
    "Set w and b": Markup(
        f"Take the bias {tint('<b>b&nbsp;=&nbsp;y₀</b>', 'weight')}, and for each axis the weight "
        f"{tint('<b>wᵢ&nbsp;=&nbsp;yᵢ&nbsp;−&nbsp;y₀</b>', 'weight')}."
    ),
    "Check scores": Markup(
        "The origin scores b&nbsp;=&nbsp;y₀, and eᵢ scores wᵢ&nbsp;+&nbsp;b&nbsp;=&nbsp;yᵢ. "
        "<b>So these N&nbsp;+&nbsp;1 points are shattered.</b>"
    ),
}
_MOST_SPELLED, _MOST_NAMED = 8, 12


def _points(state: State) -> Flipping:
    return Flipping(state, state.dimension + 1)


def _name(at: int) -> str:
    return f"e{subscript(at)}" if at else "origin"


def _verdict(state: State) -> Verdict:
    w, b = hyperplane_for(_points(state).labels)
    count, at = len(w) + 1, _points(state).ringed
    weights = f"w = {vector(w)}"
    if len(w) > 2 * _MOST_SPELLED:
        weights = f"w = {vector(w[:_MOST_SPELLED], goes_on=True)}"
        if at > _MOST_SPELLED:
            weights += f", with w{subscript(at)} = {short(w[at - 1])},"
    return Verdict(
        Markup(f"In {counted(len(w), 'dimension')}, these {count} points are shattered."),
        Markup(
            f"For this labelling, take {tint(f'{weights} and b = {short(b)}', 'weight')}. "
            f"The same recipe gives a w and b for each of the {_points(state).total} labellings."
        ),
        "good",
    )


def _scores(state: State) -> list[int]:
    w, b = hyperplane_for(_points(state).labels)
    return [weight + b for weight in (0, *w)]


def _chart(state: State) -> ChartSpec:
    """Each point's score as a stem, which rises or falls from the hyperplane's score of 0."""
    xy = np.array(list(enumerate(_scores(state))), dtype=float)
    radius, room = marker_radius(3 * len(xy) - 30), max(0.6, len(xy) / 20)
    named = range(len(xy)) if len(xy) <= _MOST_NAMED else [_points(state).ringed]
    picture: Picture = [
        *shaded_sides((0, 1, 0), 0.08),
        Region(horizontal(0), colour="weight", width=3),
        *(
            Segments(ends * (1, 0), ends, colour=label_colour(label), width=radius / 2)
            for label in (1, -1)
            if len(ends := xy[xy[:, 1] == label])
        ),
        Markers(xy, np.array(_points(state).labels), radius),
        Rings(xy[[_points(state).ringed]], radius + 6, colour="focus", for_the_mouse=True),
        *(Text(xy[at], _name(at), (0, (radius + 9) * xy[at, 1]), bold=True) for at in named),
    ]
    across = Axis(
        "one bar for each point; the hyperplane is where the score is 0",
        -room,
        len(xy) - 1 + room,
        "bare",
    )
    return ChartSpec(across, Axis("score w·x + b", -1.9, 1.9, "whole"), picture)


def _row(state: State, at: int) -> list[Cell]:
    label, (w, b) = _points(state).labels[at], hyperplane_for(_points(state).labels)
    x = vector([int(place == at) for place in range(1, len(w) + 1)])
    if len(w) > _MOST_SPELLED:
        x = f"x{subscript(at)} = 1, the rest 0" if at else "all 0"
    total = f"w{subscript(at)} + b = {short(w[at - 1])} + {factor(b)}" if at else "b"
    return [
        Cell(_name(at)),
        Cell(x),
        Cell(f"{label_sign(label)}1", label_colour(label)),
        Cell(f"{total} = {short(_scores(state)[at])}", "weight"),
    ]


def csv(state: State) -> bytes:
    labels, (w, b) = _points(state).labels, hyperplane_for(_points(state).labels)
    names = ["origin", *(f"e{at}" for at in range(1, len(labels)))]
    rows = zip(names, labels, ("", *w), [b] * len(labels), _scores(state), strict=True)
    return as_csv([("point", "label", "w", "b", "score"), *rows])


def _handling(state: State) -> common.Handling:
    def nearest(place: Floats, _frame: Frame) -> int:
        return min(max(round(float(place[0])), 0), state.dimension)

    return common.Handling(nearest, _points(state).ring_and_flip)


def _picture(now: Now) -> ui.Part:
    return common.points_picture(now, _chart(now.state), _handling(now.state), _PROOF)


def _side(now: Now) -> ui.Part:
    state = now.state
    widths = {0: 3.6, 2: 2.2, 3: 11.5}
    rows = ui.Rows(
        _HEADERS, state.dimension + 1, partial(_row, state), _points(state).ringed, widths
    )
    table = common.points_table(rows, _handling(state))
    return ui.column(ui.form("space_class", "dimension"), _points(state).button(), (table, 1))


VARIANT = Variant[int](
    question=Markup("Can hyperplanes in N dimensions shatter N + 1 points?"),
    inputs=lambda state: state.dimension,
    solve=lambda state: state.dimension + 1,
    verdict=lambda state, _vc_dim: _verdict(state),
    picture=_picture,
    side=_side,
    hint=HINT,
    step=lambda state, count: _points(state).step(count),
)
