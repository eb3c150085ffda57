"""The origin and the unit vectors, with the hyperplane for their labels."""

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import (
    Markers,
    Picture,
    Region,
    Rings,
    Text,
    horizontal,
    marker_radius,
    shaded_sides,
)
from statlearn_app.labs.shattering.model import State
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Cell, Markup, Verdict, label_colour, label_sign, tint
from statlearn_app.text.numbers import counted, factor, short, subscript, superscript, vector
from statlearn_core.theory.radon import hyperplane_for

HEADERS = ("point", "x", "label y", "score w·x + b")
PROOF = Markup(
    "<p><b>1.</b> Take any labels: y₀ for the origin, and yᵢ for each unit vector eᵢ.</p>"
    f"<p><b>2.</b> Set {tint('<b>b = y₀</b>', 'weight')} "
    f"and {tint('<b>wᵢ = yᵢ − y₀</b>', 'weight')}.</p>"
    "<p><b>3.</b> The origin scores b = y₀, and eᵢ scores wᵢ&nbsp;+&nbsp;b&nbsp;=&nbsp;yᵢ. "
    "Every point gets its label.</p>"
    "<p><b>So the VC dimension is at least N&nbsp;+&nbsp;1.</b></p>"
)
_MOST_SPELLED, _MOST_NAMED = 8, 12


def name(at: int) -> str:
    return f"e{subscript(at)}" if at else "origin"


def verdict(state: State) -> Verdict:
    w, b = hyperplane_for(state.simplex_labels)
    count, at = len(w) + 1, state.ringed_point
    weights = f"w = {vector(w)}"
    if len(w) > 2 * _MOST_SPELLED:
        weights = f"w = {vector(w[:_MOST_SPELLED], goes_on=True)}"
        if at > _MOST_SPELLED:
            weights += f", with w{subscript(at)} = {short(w[at - 1])},"
    every = f"{2**count:,}" if count <= 20 else f"2{superscript(count)}"
    return Verdict(
        Markup(f"In {counted(len(w), 'dimension')}, these {count} points are shattered."),
        Markup(
            f"For this labelling, take {tint(f'{weights} and b = {short(b)}', 'weight')}. "
            f"The same recipe gives a w and b for each of the {every} labellings."
        ),
        "good",
    )


def _scores(state: State) -> list[int]:
    w, b = hyperplane_for(state.simplex_labels)
    return [weight + b for weight in (0, *w)]


def chart(state: State) -> ChartSpec:
    """A true view of R^N from the side, in which the hyperplane is a line."""
    xy = np.array(list(enumerate(_scores(state))), dtype=float)
    radius, room = marker_radius(3 * len(xy) - 30), max(0.6, len(xy) / 20)
    named = range(len(xy)) if len(xy) <= _MOST_NAMED else [state.ringed_point]
    picture: Picture = [
        *shaded_sides((0, 1, 0), 0.08),
        Region(horizontal(0), colour="weight", width=3),
        Text((-room, 0), "the hyperplane w·x + b = 0, seen edge on", (8, 5), colour="weight"),
        Markers(xy, np.array(state.simplex_labels), radius),
        Rings(xy[[state.ringed_point]], radius + 6, colour="focus", for_the_mouse=True),
        *(Text(xy[at], name(at), (0, (radius + 9) * xy[at, 1]), bold=True) for at in named),
    ]
    across = Axis("", -room, len(xy) - 1 + room, "bare")
    return ChartSpec(across, Axis("score w·x + b", -1.9, 1.9, "whole"), picture)


def row(state: State, at: int) -> list[Cell]:
    label, (w, b) = state.simplex_labels[at], hyperplane_for(state.simplex_labels)
    x = vector([int(place == at) for place in range(1, len(w) + 1)])
    if len(w) > _MOST_SPELLED:
        x = f"x{subscript(at)} = 1, the rest 0" if at else "all 0"
    total = f"w{subscript(at)} + b = {short(w[at - 1])} + {factor(b)}" if at else "b"
    return [
        Cell(name(at)),
        Cell(x),
        Cell(f"{label_sign(label)}1", label_colour(label)),
        Cell(f"{total} = {short(_scores(state)[at])}", "weight"),
    ]


def csv(state: State) -> bytes:
    labels, (w, b) = state.simplex_labels, hyperplane_for(state.simplex_labels)
    names = ["origin", *(f"e{at}" for at in range(1, len(labels)))]
    rows = zip(names, labels, ("", *w), [b] * len(labels), _scores(state), strict=True)
    return as_csv([("point", "label", "w", "b", "score"), *rows])
