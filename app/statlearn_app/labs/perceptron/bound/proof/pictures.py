"""The picture of each step. w* points to the right, and the unit is the radius R.

`done` is how far the step's move has got, from 0 to 1.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from statlearn_app.drawing.charts import Axis, ChartSpec, diagram
from statlearn_app.drawing.points import MOST_LETTERED, PointSet
from statlearn_app.drawing.shapes import (
    Arrow,
    Circle,
    Curve,
    Markers,
    Picture,
    Polygon,
    Region,
    Rings,
    Segments,
    Text,
    horizontal,
    marker_radius,
    vertical,
)
from statlearn_app.labs.perceptron.bound.proof.analysis import Case
from statlearn_app.labs.perceptron.bound.proof.lift import lift
from statlearn_app.labs.perceptron.bound.proof.steps import Step
from statlearn_app.labs.perceptron.bound.proof.symbols import symbols_of
from statlearn_app.text.numbers import equals, upper_equals
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import log10, square_root

_ORIGIN = (0.0, 0.0)
_MOST_CIRCLES = 12
_MOST_RUNS = 12  # the cosine's chart is linear while the bound is at most so many times the run


def _gamma(case: Case) -> float:
    return square_root(1 / case.bound)


def _tip(case: Case, k: int) -> Floats:
    return np.array(case.vectors.weights(k).place(case.vectors.radius_squared))


def _trail(case: Case, before: float = math.inf) -> Floats:
    """The places of w after fewer updates than `before`."""
    unit = case.vectors.radius_squared
    return np.array([w.place(unit) for k, w in case.trail.items() if k < before])


def _moving(step: Step, done: float) -> tuple[Floats, float]:
    """w and k, on their way through the last update."""
    old, new = _tip(step.case, step.k - 1), _tip(step.case, step.k)
    return old + done * (new - old), step.k - 1 + done


def _arc(radius: float, start: float, end: float) -> Floats:
    angles = np.linspace(start, end, 49)
    arc: Floats = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return arc


def _cap(wall: float, radius: float) -> Floats:
    """What is beyond the wall and within the radius."""
    widest = math.acos(min(wall / radius, 1)) if radius else 0
    return _arc(radius, -widest, widest)


def _ground(case: Case, right: float) -> Picture:
    """The origin, and the direction of w*, whose arrow stands at `right`."""
    label = symbols_of(case).best
    return [
        Region(horizontal(0), colour="best", width=1),
        Arrow((right, 0), (2 * right, 0), label, 34, colour="best", width=3, name="best_direction"),
        Rings([_ORIGIN], 3, fill=1),
    ]


def _framed(picture: Picture, *places: ArrayLike) -> ChartSpec:
    """With the origin in sight, and room on the right for the arrow of w*."""
    xy = np.vstack([_ORIGIN, *(np.reshape(one, (-1, 2)) for one in places)])
    low, high = xy.min(axis=0), xy.max(axis=0)
    size = float((high - low).max()) or 1
    left, right = np.array([0.06, 0.06]) * size, np.array([0.26, 0.06]) * size
    return diagram(picture, low - left, high + right)


def _weights(case: Case, tip: Floats, trail: Floats) -> Picture:
    return [
        Curve(np.vstack([trail, tip]), colour="focus", width=1.5, name="trail"),
        Rings(trail[1:], 2.5, colour="focus", fill=1, name="trail"),
        Arrow(_ORIGIN, tip, colour="weight", width=3.5, name="w"),
        Text(
            tip, symbols_of(case).w, (8, 8 if tip[1] >= 0 else -8), True, colour="weight", name="w"
        ),
    ]


def _wall(at: float, label: str) -> Region:
    return Region(vertical(at), dash="dashed", width=1.5, legend=label, on_curve=True, name="floor")


def _circle(radius: float, label: str, name: str) -> Picture:
    rim = -radius * np.array([math.cos(0.45), -math.sin(0.45)])
    return [
        Circle(_ORIGIN, radius, colour="warning", name=name),
        Text(rim, label, (-6, 6), True, colour="warning", goes_with=name),
    ]


def _examples(points: PointSet, case: Case, mirrored: float) -> Picture:
    """The − points have gone that share of the way to their mirror images."""
    named, xy, is_minus = symbols_of(case), case.vectors.examples, points.labels < 0
    places = xy * np.where(is_minus, 1 - 2 * mirrored, 1)[:, None]
    radius, gamma, shapes = marker_radius(len(xy)), _gamma(case), _ground(case, 1.08)
    if mirrored and len(xy) <= MOST_LETTERED and not case.is_lifted:
        shapes += [
            Segments(xy[is_minus], places[is_minus], colour="negative", width=1, dash="dotted"),
            Markers(xy[is_minus], points.labels[is_minus], 0.7 * radius, hollow=True),
        ]
    shapes += [
        *_circle(1, named.radius, "radius"),
        Segments([_ORIGIN], [(gamma, 0)], colour="best", width=5, name="margin"),
        Text((gamma / 2, 0), named.margin, (0, 6), True, colour="best", goes_with="margin"),
        Markers(places, points.labels, radius, name="examples"),
    ]
    names: dict[tuple[float, ...], list[str]] = {}  # flattening can bring lifted points together
    for index, at in enumerate(places if len(xy) <= MOST_LETTERED else ()):
        names.setdefault(tuple(at.round(6).tolist()), []).append(points.name(index))
    tags = (Text(at, ", ".join(here), (11, 9), goes_with="examples") for at, here in names.items())
    return [*shapes, *tags]


def _best(points: PointSet, step: Step, _done: float) -> ChartSpec:
    gamma = _gamma(step.case)
    picture: Picture = [
        Region([(1, 0, gamma), (-1, 0, gamma)], colour="best", width=0, fill=0.1, name="margin"),
        Region(vertical(0), colour="best", width=1.5, dash="dashed", name="best"),
        *_examples(points, step.case, 0),
    ]
    return _framed(picture, [(-1, -1), (1, 1)])


def _mirror(points: PointSet, step: Step, done: float) -> ChartSpec:
    cap = _cap(_gamma(step.case), 1)
    picture: Picture = [
        Polygon(cap, colour="focus", width=1, fill=0.1, legend="where every z lies", name="z"),
        *_examples(points, step.case, 1 if step.case.is_lifted else done),
    ]
    return _framed(picture, [(-1, -1), (1, 1)])


def _shadow_of(tip: Floats) -> Picture:
    return [
        Segments([tip], [(tip[0], 0)], colour="muted", width=1.3, dash="dotted"),
        Segments([_ORIGIN], [(tip[0], 0)], colour="best", width=7, legend="shadow", name="shadow"),
    ]


def _gain(_points: PointSet, step: Step, done: float) -> ChartSpec:
    case, named, (tip, _) = step.case, symbols_of(step.case), _moving(step, done)
    old, new = _tip(case, step.k - 1), _tip(case, step.k)
    size = max(float(np.abs([old, new]).max()), 0.1)
    below = min(old[1], new[1], 0) - 0.12 * size
    ends = [(old[0], below), (old[0] + _gamma(case), below)]
    picture: Picture = [
        *_ground(case, new[0] + 0.15 * size),
        Segments(
            np.array([old, ends[1]]),
            [ends[0], (ends[1][0], 0)],
            colour="muted",
            width=1,
            dash="dotted",
        ),
        *_shadow_of(tip),
        Segments([(old[0], 0)], [(tip[0], 0)], colour="focus", width=7, legend="gain", name="gain"),
        Segments(ends[:1], ends[1:], colour="best", width=3, name="margin"),
        Text(np.mean(ends, axis=0), named.margin, (0, -6), True, colour="best", goes_with="margin"),
        *_update(case, old, tip),
    ]
    return _framed(picture, old, new, ends, (new[0] + 0.15 * size, 0))


def _update(case: Case, old: Floats, tip: Floats) -> Picture:
    """The triangle of w, z and w + z, with its names outside it."""
    w, turns_left = symbols_of(case).w, bool(old[0] * tip[1] >= old[1] * tip[0])
    return [
        Arrow(_ORIGIN, old, w, label_right=turns_left, colour="weight", name="old_w"),
        Arrow(_ORIGIN, tip, f"{w} + z", None, not turns_left, colour="weight", width=3.5, name="w"),
        Arrow(old, tip, "z", label_right=turns_left, colour="focus", width=3, name="z"),
    ]


def _shadow(_points: PointSet, step: Step, done: float) -> ChartSpec:
    case, (tip, k), whole = step.case, _moving(step, done), _trail(step.case)
    trail, right = _trail(case, step.k), whole[-1, 0] + 0.05 * float(np.abs(whole).max())
    picture: Picture = [
        *_ground(case, right),
        Segments(trail, trail * (1, 0), colour="muted", width=1, dash="dotted"),
        *_shadow_of(tip),
        _wall(k * _gamma(case), f"k{symbols_of(case).margin}"),
        *_weights(case, tip, trail),
    ]
    return _framed(picture, whole, _tip(case, step.k), (right, 0))


def _obtuse(_points: PointSet, step: Step, done: float) -> ChartSpec:
    """In the plane of w and z, with w to the right."""
    vectors, named = step.case.vectors, symbols_of(step.case)
    unit, before = vectors.radius_squared, vectors.weights(step.k - 1).length_squared
    back_squared = vectors.score(step.k) ** 2 / before if before else before
    up_squared = max(vectors.added(step.k).length_squared - back_squared, 0 * unit)
    z = np.array([-square_root(back_squared / unit), square_root(up_squared / unit)])
    old, angle = np.array([square_root(before / unit), 0]), math.atan2(z[1], z[0])
    corner, reach = old + np.array([0, 1]), math.hypot(old[0], 1)
    half = old + _arc(1, math.pi / 2, 3 * math.pi / 2)
    legend = f"where {named.w} + z can land"
    picture: Picture = [
        Polygon(half, colour="focus", width=0, fill=0.1, legend=legend, name="reach"),
        Circle(_ORIGIN, reach, colour="warning", width=1.5, name="ceiling"),
        Curve(
            np.array([_ORIGIN, corner, old]),
            colour="warning",
            width=1.5,
            dash="dashed",
            name="ceiling",
        ),
        Text((old + corner) / 2, named.radius, (6, 0), True, colour="warning", goes_with="ceiling"),
        Text(corner, "the longest it can get", (6, 6), colour="warning", goes_with="ceiling"),
        Rings([_ORIGIN], 3, fill=1),
    ]
    if before:
        mark = old + _arc(0.16, 0, angle)
        picture += [
            Segments([old], [old + np.array([0.3, 0])], colour="muted", width=1.3, dash="dotted"),
            Polygon(np.vstack([old, mark]), colour="bad", width=1.5, fill=0.2, name="angle"),
            Text(
                mark[12],
                f"{math.degrees(angle):.0f}°",
                (6, 4),
                True,
                colour="bad",
                goes_with="angle",
            ),
        ]
    picture += _update(step.case, old, old + done * z)
    return _framed(picture, corner, (old[0] - 1, -0.3), (reach, 0))


def _length(_points: PointSet, step: Step, done: float) -> ChartSpec:
    case, (tip, k), most = step.case, _moving(step, done), math.sqrt(step.case.vectors.updates)
    earlier = range(0, step.k, -(-case.vectors.updates // _MOST_CIRCLES))
    picture: Picture = [
        *_ground(case, 1.04 * most),
        *(Circle(_ORIGIN, math.sqrt(j), colour="warning", width=1, dash="dotted") for j in earlier),
        *_circle(math.sqrt(k), f"√k·{symbols_of(case).radius}", "ceiling"),
        *_weights(case, tip, _trail(case, step.k)),
    ]
    return _framed(picture, _trail(case), [(-most, -0.6 * most), (most, 0.6 * most)])


def _cosine(_points: PointSet, step: Step, done: float) -> ChartSpec:
    case, (tip, k), most = step.case, _moving(step, done), math.sqrt(step.case.vectors.updates)
    named, cap = symbols_of(case), _cap(k * _gamma(case), math.sqrt(k))
    mark = _arc(0.7 * math.hypot(*tip), 0, math.atan2(tip[1], tip[0]))
    legend = f"where {named.w} must be"
    picture: Picture = [
        Polygon(cap, colour="accent", width=0, fill=0.16, legend=legend, name="room"),
        *_ground(case, 1.04 * most),
        *_circle(math.sqrt(k), f"√k·{named.radius}", "ceiling"),
        _wall(k * _gamma(case), f"k{named.margin}"),
        Curve([cap[0], _ORIGIN, cap[-1]], colour="accent", legend="widest angle", name="widest"),
        Polygon(np.vstack([_ORIGIN, mark]), colour="weight", width=1, fill=0.2, name="angle"),
        Text(mark[24], "θ", (6, 0), True, colour="weight", goes_with="angle"),
        *_weights(case, tip, np.empty((0, 2))),
    ]
    return _framed(picture, _trail(case), [(-most, -0.7 * most), (most, 0.7 * most)])


def _limit(_points: PointSet, step: Step, done: float) -> ChartSpec:
    """The unit is the length at which line and circle part, so that k/bound is the line's place."""
    case, named, bound = step.case, symbols_of(step.case), step.case.bound
    picture = _ground(case, 1.1)
    counts = sorted({math.floor(bound * tenths / 10) for tenths in (1, 3, 6, 9)} - {0})
    for k in counts:
        if (share := float(k / bound)) <= done:
            cap = _cap(share, math.sqrt(share))
            picture += [
                Polygon(cap, colour="accent", width=1, fill=0.12, name="room"),
                Text(cap[-1], f"k {equals(k)}", (0, 7), colour="accent", goes_with="room"),
            ]
    legend = f"where {named.w} must be after k updates"
    picture += [
        Polygon(
            _cap(done, math.sqrt(done)), colour="accent", fill=0.12, legend=legend, goes_with="room"
        ),
        Circle(_ORIGIN, math.sqrt(done), colour="warning", name="ceiling"),
        _wall(done, f"k{named.margin}"),
        Rings([(1, 0)], 5, colour="accent", fill=1, name="limit"),
        Text(
            (1, 0), f"k {upper_equals(bound)}", (8, -10), True, colour="accent", goes_with="limit"
        ),
    ]
    trail = _trail(case) * _gamma(case)
    return _framed([*picture, *_weights(case, trail[-1], trail[:-1])], [(0, -0.55), (1.1, 0.55)])


def _bound(_points: PointSet, step: Step, _done: float) -> ChartSpec:
    """The cosine along the run, above the curve that reaches 1 at the bound."""
    case, named, end = step.case, symbols_of(step.case), log10(step.case.bound)
    is_linear = case.bound <= _MOST_RUNS * max(step.k, 5)
    run = np.reshape(
        [(k, square_root(w.cosine_squared)) for k, w in case.trail.items() if k], (-1, 2)
    )
    if is_linear:
        right, shares = float(case.bound), np.linspace(0, 1, 80)
        least = np.column_stack([right * shares**2, shares])
        across = Axis("updates k", 0, 1.1 * right, "whole")
    else:
        right, ks = end, np.linspace(0, end, 200)
        least, run[:, 0] = np.column_stack([ks, 10 ** ((ks - end) / 2)]), np.log10(run[:, 0])
        across = Axis("updates k, on a logarithmic axis", -0.02 * end, 1.1 * end, "log")
    floor = f"√k·{named.margin}/{named.radius}"
    picture: Picture = [
        Region(horizontal(1), colour="bad", width=1.5, fill=0.08, name="one"),
        Text((0, 1), "no cosine passes 1", (6, 8), colour="bad", goes_with="one"),
        Polygon(np.vstack([least, (0, 1)]), colour="accent", width=0, fill=0.1, name="room"),
        Curve(least, colour="accent", legend=floor, on_curve=True, name="widest"),
        Curve(run, colour="weight", width=2.5, legend="cos θ", on_curve=True, name="angle"),
        Rings(run, 2.5, colour="weight", fill=1, goes_with="angle"),
        Rings([(right, 1)], 6, colour="accent", fill=1, name="limit"),
        Text(
            (right, 1),
            f"k {upper_equals(case.bound)}",
            (-4, 9),
            True,
            colour="accent",
            goes_with="limit",
        ),
    ]
    return ChartSpec(across, Axis("", 0, 1.18), picture)


_PAINTERS: dict[str, Callable[[PointSet, Step, float], ChartSpec]] = {
    "best": _best,
    "mirror": _mirror,
    "gain": _gain,
    "shadow": _shadow,
    "obtuse": _obtuse,
    "length": _length,
    "cosine": _cosine,
    "limit": _limit,
    "lift": lift,
    "lifted": _mirror,
    "bound": _bound,
}


def picture_of(points: PointSet, step: Step, done: float) -> ChartSpec:
    return _PAINTERS[step.name](points, step, done)
