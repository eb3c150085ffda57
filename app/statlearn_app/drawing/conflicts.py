"""Why no line separates some points: the words and the drawing that several labs share."""

from fractions import Fraction

import numpy as np

from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture, Polygon, Rings
from statlearn_app.text.markup import label_colour, label_sign, listing
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.hypotheses.base import Witness
from statlearn_core.hypotheses.conflicts import by_label
from statlearn_core.hypotheses.regions import ConvexPolygon


def joined(points: PointSet, part: tuple[int, ...]) -> str:
    """A segment or a polygon by its corners, such as AC."""
    names = [points.tinted_name(index) for index in part]
    return ("–" if points.name(0) != "A" else "").join(names)


def named(points: PointSet, part: tuple[int, ...]) -> str:
    return listing([points.tinted_name(index) for index in part])


def through(witness: Witness) -> str:
    """Words to follow "line" or "separable", where the witness rules out only some lines."""
    return " through the origin" if witness.kind == "origin_in_hull" else ""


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
    few, many = sorted(by_label(indices, points.labels), key=len)
    if len(indices) == 1:
        return f"{who} is the origin, which lies on every such line"
    if not few:
        where = "between" if len(many) == 2 else "inside the hull of"
        sign = label_sign(points.labels[many[0]])
        return (
            f"the origin lies {where} {who}, which are {'both' if len(many) == 2 else 'all'} {sign}"
        )
    if len(many) == 1:
        return f"{who} have different labels and lie on one ray from the origin"
    own, other = (label_sign(points.labels[part[0]]) for part in (few, many))
    middle, arms = f"{named(points, few)} ({own})", f"{named(points, many)} ({other})"
    return f"seen from the origin, {middle} lies between {arms}"


def draw(points: PointSet, witness: Witness) -> Picture:
    if witness.kind == "origin_in_hull":
        return _draw_origin(points, witness.indices)
    picture: Picture = [
        Polygon(
            points.xy[list(part)], colour=label_colour(points.labels[part[0]]), width=3, fill=0.14
        )
        for part in witness.parts
        if len(part) > 1
    ]
    if witness.kind == "crossing":
        crossing = _crossing(points.xy[[index for part in witness.parts for index in part]])
        return [*picture, Rings([crossing], 5, colour="bad", fill=1)]
    return [*picture, Rings(points.xy[list(witness.parts[0])], 16, colour="bad", width=3)]


def _crossing(corners: Floats) -> Floats:
    # In fractions, because the two segments may be parallel to within a float's precision.
    a, b, c, d = ([decimal_value(value) for value in corner] for corner in corners)

    def height(point: list[Fraction]) -> Fraction:
        return (d[0] - c[0]) * (point[1] - c[1]) - (d[1] - c[1]) * (point[0] - c[0])

    share = float(height(a) / (height(a) - height(b)))
    crossing: Floats = corners[0] + share * (corners[1] - corners[0])
    return crossing


def _draw_origin(points: PointSet, indices: tuple[int, ...]) -> Picture:
    few, many = sorted(by_label(indices, points.labels), key=len)
    colour, origin = label_colour(points.labels[many[0]]), np.zeros((1, 2))
    if not few:
        hull = ConvexPolygon.around(points.xy[list(many)]).corners
        return [
            Polygon(hull, colour=colour, width=3, fill=0.14),
            Rings(origin, 5, colour="bad", fill=1),
        ]
    # The angle at the origin, drawn out past the point that it holds.
    arms = points.xy[list(many)] / np.hypot(*points.xy[list(many)].T)[:, None]
    reach = np.hypot(*points.xy[list(indices)].T).max() * 1e3
    return [
        Polygon(np.vstack([origin, arms * reach]), colour=colour, width=3, fill=0.14),
        Rings(points.xy[list(few)], 16, colour="bad", width=3),
    ]
