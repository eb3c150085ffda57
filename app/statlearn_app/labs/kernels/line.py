"""Points on a line. They are stored in the plane, with x₂ = 0, so that every learner takes them."""

from dataclasses import replace

import msgspec

from statlearn_app.drawing.points import Caption, PointSet

_USUAL, _ON_THE_LINE = Caption().axes, ("x", "x₂")


def onto_the_line(points: PointSet) -> PointSet:
    """With their first coordinate, which is then called x unless a file named it."""
    if points.dimension == 2 and points.xy[:, 1].any():
        points = points.with_features(1)
    axes = (points.caption.axes[0], _USUAL[1])
    caption = msgspec.structs.replace(points.caption, axes=_ON_THE_LINE if axes == _USUAL else axes)
    return replace(points.in_the_plane, caption=caption)


def off_the_line(points: PointSet) -> PointSet:
    if points.caption.axes != _ON_THE_LINE:
        return points
    return replace(points, caption=msgspec.structs.replace(points.caption, axes=_USUAL, source=""))
