"""Why no line separates some points: the words and the drawing that several labs share."""

from fractions import Fraction

import numpy as np

from statlearn_app.values.points import PointSet
from statlearn_app.values.shapes import Picture, Polygon, Rings, Segments, Text
from statlearn_app.values.text import label_colour, label_sign, listing
from statlearn_core._arrays import Floats
from statlearn_core.exact import decimal_value
from statlearn_core.hypotheses.base import Witness


def joined(points: PointSet, part: tuple[int, ...]) -> str:
    """A segment or a polygon by its corners, such as AC."""
    names = [points.tinted_name(index) for index in part]
    return ("–" if points.name(0) != "A" else "").join(names)


def named(points: PointSet, part: tuple[int, ...]) -> str:
    return listing([points.tinted_name(index) for index in part])


def describe(points: PointSet, witness: Witness) -> str:
    """A clause that can follow "because"."""
    if witness.kind == "origin_in_hull":
        return _describe_origin(points, witness.indices)
    few, many = witness.parts
    own, other = (label_sign(points.labels[part[0]]) for part in (few, many))
    match witness.kind:
        case "same_place":
            return f"{named(points, witness.indices)} are at one place but have different labels"
        case "between":
            return f"{named(points, few)} ({own}) lies between {named(points, many)} ({other})"
        case "inside":
            triangle = joined(points, many)
            return f"{named(points, few)} ({own}) lies in the triangle {triangle} ({other})"
        case _:
            return (
                f"the segment {joined(points, few)} ({own}) crosses "
                f"the segment {joined(points, many)} ({other})"
            )


def _describe_origin(points: PointSet, indices: tuple[int, ...]) -> str:
    who = named(points, indices)
    if len(indices) == 1:
        return f"{who} is the origin, which lies on every such line"
    if len(indices) == 3:
        return f"the origin lies in the triangle of the vectors y·x of {who}"
    if points.labels[indices[0]] == points.labels[indices[1]]:
        return f"{who} share a label, and the origin lies between them"
    return f"{who} have different labels and lie on one ray from the origin"


def draw(points: PointSet, witness: Witness) -> Picture:
    if witness.kind == "origin_in_hull":
        return _draw_origin(points, list(witness.indices))
    picture: Picture = [
        Polygon(
            points.xy[list(part)], colour=label_colour(points.labels[part[0]]), width=3, fill=0.14
        )
        for part in witness.parts
        if len(part) > 1
    ]
    if witness.kind == "crossing":
        crossing = _crossing(points.xy[[index for part in witness.parts for index in part]])
        return [*picture, Rings([crossing], 7, colour="bad", width=3)]
    return [*picture, Rings(points.xy[list(witness.parts[0])], 16, colour="bad", width=3)]


def _crossing(corners: Floats) -> Floats:
    # In fractions, because the two segments may be parallel to within a float's precision.
    a, b, c, d = ([decimal_value(value) for value in corner] for corner in corners)

    def height(point: list[Fraction]) -> Fraction:
        return (d[0] - c[0]) * (point[1] - c[1]) - (d[1] - c[1]) * (point[0] - c[0])

    share = float(height(a) / (height(a) - height(b)))
    crossing: Floats = corners[0] + share * (corners[1] - corners[0])
    return crossing


def _draw_origin(points: PointSet, indices: list[int]) -> Picture:
    places, labels = points.xy[indices], points.labels[indices]
    signed, mirrored = places * labels[:, None], labels < 0
    return [
        Segments(places[mirrored], signed[mirrored], colour="negative", dash="dotted"),
        Polygon(signed, colour="bad", width=3, fill=0.1),
        Rings(signed[mirrored], 5, colour="negative"),
        *(Text(-points.xy[i], f"−{points.name(i)}") for i in indices if points.labels[i] < 0),
        Rings(np.zeros((1, 2)), 7, colour="bad", width=3),
    ]
